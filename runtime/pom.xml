<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 http://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>litmus</groupId>
    <artifactId>litmus-parent</artifactId>
    <version>0.2.0</version>
  </parent>

  <artifactId>litmus-runtime</artifactId>
  <name>Litmus runtime</name>
  <description>The test library, which runs beside the user's code</description>

  <properties>
    <!-- For the tests of litmus.internal.heap. In a worker, the agent opens these. -->
    <test.opens>--add-opens java.base/java.lang=ALL-UNNAMED --add-opens java.base/java.util=ALL-UNNAMED --add-opens java.base/java.util.concurrent=ALL-UNNAMED</test.opens>
  </properties>

  <dependencies>
    <dependency>
      <groupId>io.github.java-diff-utils</groupId>
      <artifactId>java-diff-utils</artifactId>
      <version>4.18</version>
    </dependency>
    <!-- The user brings these, and only the packages junit and platform use them. -->
    <dependency>
      <groupId>org.junit.jupiter</groupId>
      <artifactId>junit-jupiter-api</artifactId>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.junit.platform</groupId>
      <artifactId>junit-platform-launcher</artifactId>
      <scope>provided</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <configuration>
          <!-- Through javax.tools, javac would warn of sun.misc.Signal in spite of -XDignore.symbol.file. -->
          <forceLegacyJavacApi>true</forceLegacyJavacApi>
        </configuration>
      </plugin>
      <!-- Relocated, so that the runtime puts no library on the user's class path. -->
      <plugin>
        <artifactId>maven-shade-plugin</artifactId>
        <executions>
          <execution>
            <phase>package</phase>
            <goals>
              <goal>shade</goal>
            </goals>
            <configuration>
              <dependencyReducedPomLocation>${project.build.directory}/reduced-pom.xml</dependencyReducedPomLocation>
              <relocations>
                <relocation>
                  <pattern>com.github.difflib</pattern>
                  <shadedPattern>litmus.shaded.difflib</shadedPattern>
                </relocation>
              </relocations>
              <filters>
                <filter>
                  <artifact>io.github.java-diff-utils:*</artifact>
                  <includes>
                    <include>com/**</include>
                  </includes>
                </filter>
              </filters>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <!-- Sources and Javadoc, for "mvn verify" and "mvn install". A first build, or one chosen test, does not wait for them. -->
    <profile>
      <id>documented</id>
      <activation>
        <property>
          <name>!it.test</name>
        </property>
      </activation>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-source-plugin</artifactId>
            <executions>
              <execution>
                <phase>verify</phase>
                <goals>
                  <goal>jar-no-fork</goal>
                </goals>
              </execution>
            </executions>
          </plugin>
          <plugin>
            <artifactId>maven-javadoc-plugin</artifactId>
            <configuration>
              <doclint>all,-missing</doclint>
              <additionalOptions>${javac.exports}</additionalOptions>
              <detectOfflineLinks>false</detectOfflineLinks>
              <quiet>true</quiet>
            </configuration>
            <executions>
              <execution>
                <phase>verify</phase>
                <goals>
                  <goal>jar</goal>
                </goals>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
