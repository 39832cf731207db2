<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <groupId>com.example</groupId>
  <artifactId>shop</artifactId>
  <version>1.0-SNAPSHOT</version>
  <name>Example: notebooks in a Maven build</name>

  <properties>
    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
    <maven.compiler.release>17</maven.compiler.release>
  </properties>

  <dependencies>
    <dependency>
      <groupId>org.junit.jupiter</groupId>
      <artifactId>junit-jupiter</artifactId>
      <version>6.1.3</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-resources-plugin</artifactId>
        <version>3.5.0</version>
      </plugin>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <version>3.16.0</version>
      </plugin>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <version>3.6.1</version>
        <configuration>
          <!-- Puts the tests' own names in the report, in place of numbers. -->
          <statelessTestsetReporter
              implementation="org.apache.maven.plugin.surefire.extensions.junit5.JUnit5Xml30StatelessReporter">
            <usePhrasedTestCaseMethodName>true</usePhrasedTestCaseMethodName>
          </statelessTestsetReporter>
        </configuration>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <!-- "litmus bridge", in this folder, writes the jar. -->
    <profile>
      <id>notebooks</id>
      <activation><file><exists>.litmus/litmus-bridge.jar</exists></file></activation>
      <properties><litmus.jar>${project.basedir}/.litmus/litmus-bridge.jar</litmus.jar></properties>
      <dependencies>
        <dependency>
          <groupId>litmus</groupId><artifactId>litmus-bridge</artifactId><version>1</version>
          <scope>system</scope><systemPath>${litmus.jar}</systemPath>
        </dependency>
      </dependencies>
    </profile>
  </profiles>
</project>
