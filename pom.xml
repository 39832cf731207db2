<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 http://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <groupId>litmus</groupId>
  <artifactId>litmus-parent</artifactId>
  <version>0.2.0</version>
  <packaging>pom</packaging>
  <name>Litmus</name>
  <description>A literate testing kernel for Java</description>

  <licenses>
    <license>
      <name>MIT</name>
    </license>
  </licenses>

  <modules>
    <module>runtime</module>
    <module>engine</module>
    <module>formats</module>
    <module>magics</module>
    <module>export</module>
    <module>runner</module>
    <module>teaching</module>
    <module>kernel</module>
  </modules>

  <properties>
    <test.opens/>
    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
    <!-- Not "release": it cannot be combined with the exports that the javac plugin needs. -->
    <maven.compiler.source>17</maven.compiler.source>
    <maven.compiler.target>17</maven.compiler.target>
    <jacoco.version>0.8.16</jacoco.version>
    <!-- Test classes run two at a time, each lane in a JVM of its own. -->
    <forkCount>2</forkCount>
    <!-- The profile "coverage" sets this. -->
    <coverage.options/>
    <javac.exports>
      --add-exports=jdk.compiler/com.sun.tools.javac.api=ALL-UNNAMED
      --add-exports=jdk.compiler/com.sun.tools.javac.code=ALL-UNNAMED
      --add-exports=jdk.compiler/com.sun.tools.javac.comp=ALL-UNNAMED
      --add-exports=jdk.compiler/com.sun.tools.javac.main=ALL-UNNAMED
      --add-exports=jdk.compiler/com.sun.tools.javac.tree=ALL-UNNAMED
      --add-exports=jdk.compiler/com.sun.tools.javac.util=ALL-UNNAMED
    </javac.exports>
    <host.options>${javac.exports} --add-opens=jdk.jshell/jdk.jshell=ALL-UNNAMED</host.options>
    <!-- ASTHelpersSuggestions is advice for Error Prone's own plugins, which ours is not. -->
    <errorprone.checks>-XepDisableWarningsInGeneratedCode -Xep:StringSplitter:OFF -Xep:ASTHelpersSuggestions:OFF</errorprone.checks>
  </properties>

  <dependencyManagement>
    <dependencies>
      <dependency>
        <groupId>org.junit</groupId>
        <artifactId>junit-bom</artifactId>
        <version>6.1.3</version>
        <type>pom</type>
        <scope>import</scope>
      </dependency>
    </dependencies>
  </dependencyManagement>

  <dependencies>
    <dependency>
      <groupId>org.jspecify</groupId>
      <artifactId>jspecify</artifactId>
      <version>1.0.1</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.junit.jupiter</groupId>
      <artifactId>junit-jupiter</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.assertj</groupId>
      <artifactId>assertj-core</artifactId>
      <version>3.27.7</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <pluginManagement>
      <plugins>
        <plugin>
          <artifactId>maven-resources-plugin</artifactId>
          <version>3.5.0</version>
        </plugin>
        <plugin>
          <artifactId>maven-jar-plugin</artifactId>
          <version>3.5.1</version>
        </plugin>
        <plugin>
          <artifactId>maven-shade-plugin</artifactId>
          <version>3.6.2</version>
        </plugin>
        <plugin>
          <artifactId>maven-assembly-plugin</artifactId>
          <version>3.8.0</version>
        </plugin>
        <plugin>
          <artifactId>maven-dependency-plugin</artifactId>
          <version>3.11.0</version>
        </plugin>
        <plugin>
          <artifactId>maven-source-plugin</artifactId>
          <version>3.4.0</version>
        </plugin>
        <plugin>
          <artifactId>maven-javadoc-plugin</artifactId>
          <version>3.12.0</version>
        </plugin>
        <plugin>
          <artifactId>maven-install-plugin</artifactId>
          <version>3.2.0</version>
        </plugin>
        <plugin>
          <artifactId>maven-failsafe-plugin</artifactId>
          <version>3.6.1</version>
        </plugin>
      </plugins>
    </pluginManagement>
    <plugins>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <version>3.16.0</version>
        <configuration>
          <compilerArgs>
            <arg>--add-exports=jdk.compiler/com.sun.tools.javac.api=ALL-UNNAMED</arg>
            <arg>--add-exports=jdk.compiler/com.sun.tools.javac.code=ALL-UNNAMED</arg>
            <arg>--add-exports=jdk.compiler/com.sun.tools.javac.comp=ALL-UNNAMED</arg>
            <arg>--add-exports=jdk.compiler/com.sun.tools.javac.main=ALL-UNNAMED</arg>
            <arg>--add-exports=jdk.compiler/com.sun.tools.javac.tree=ALL-UNNAMED</arg>
            <arg>--add-exports=jdk.compiler/com.sun.tools.javac.util=ALL-UNNAMED</arg>
            <arg>-Xlint:-options</arg>
            <!-- Allows sun.misc.Signal, which the JDK exports and has no replacement for. -->
            <arg>-XDignore.symbol.file</arg>
            <!-- Each indy concatenation costs a cold JVM about a millisecond to link. -->
            <arg>-XDstringConcat=inline</arg>
          </compilerArgs>
          <!-- Any path will do: it keeps javac from looking for plugins among the classes it has yet to compile. -->
          <annotationProcessorPaths>
            <path>
              <groupId>org.jspecify</groupId>
              <artifactId>jspecify</artifactId>
              <version>1.0.1</version>
            </path>
          </annotationProcessorPaths>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <version>3.6.1</version>
        <configuration>
          <argLine>${host.options} ${test.opens} -XX:TieredStopAtLevel=1 -XX:+UseSerialGC -Xss8m ${coverage.options}</argLine>
          <!-- A unit test's worker ends too soon for the optimising compiler. The tests of the package have the default. -->
          <environmentVariables>
            <LITMUS_JVM_OPTS>-XX:TieredStopAtLevel=1</LITMUS_JVM_OPTS>
          </environmentVariables>
          <failIfNoSpecifiedTests>false</failIfNoSpecifiedTests>
        </configuration>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <!-- JaCoCo, in the unit tests and the JVMs that they start: "mvn test -Pcoverage", and then ".ci/coverage". -->
    <profile>
      <id>coverage</id>
      <properties>
        <!-- As seen from a module. Every JVM adds to the one file, under a lock. -->
        <coverage.folder>${project.basedir}/../target/coverage</coverage.folder>
        <coverage.agent>-javaagent:${coverage.folder}/org.jacoco.agent-runtime.jar=destfile=${coverage.folder}/jacoco.exec,includes=litmus.*,excludes=litmus.shaded.*,inclnolocationclasses=true</coverage.agent>
        <coverage.options>"${coverage.agent}" "-Dlitmus.coverageAgent=${coverage.agent}"</coverage.options>
      </properties>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-dependency-plugin</artifactId>
            <inherited>false</inherited>
            <executions>
              <execution>
                <id>jacoco</id>
                <phase>initialize</phase>
                <goals>
                  <goal>copy</goal>
                </goals>
                <configuration>
                  <outputDirectory>${project.build.directory}/coverage</outputDirectory>
                  <stripVersion>true</stripVersion>
                  <artifactItems>
                    <artifactItem>
                      <groupId>org.jacoco</groupId>
                      <artifactId>org.jacoco.agent</artifactId>
                      <version>${jacoco.version}</version>
                      <classifier>runtime</classifier>
                    </artifactItem>
                    <artifactItem>
                      <groupId>org.jacoco</groupId>
                      <artifactId>org.jacoco.cli</artifactId>
                      <version>${jacoco.version}</version>
                      <classifier>nodeps</classifier>
                    </artifactItem>
                  </artifactItems>
                </configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
    <!-- The formatter, Error Prone and NullAway: "mvn verify -Plint". -->
    <profile>
      <id>lint</id>
      <build>
        <plugins>
          <plugin>
            <groupId>com.diffplug.spotless</groupId>
            <artifactId>spotless-maven-plugin</artifactId>
            <version>3.11.0</version>
            <configuration>
              <java>
                <palantirJavaFormat>
                  <version>2.103.0</version>
                </palantirJavaFormat>
              </java>
            </configuration>
            <executions>
              <execution>
                <phase>validate</phase>
                <goals>
                  <goal>check</goal>
                </goals>
              </execution>
            </executions>
          </plugin>
          <plugin>
            <artifactId>maven-compiler-plugin</artifactId>
            <configuration>
              <failOnWarning>true</failOnWarning>
              <!-- Through the newer API, javac warns of sun.misc.Signal whatever its options say. -->
              <forceLegacyJavacApi>true</forceLegacyJavacApi>
              <compilerArgs combine.children="append">
                <arg>-XDcompilePolicy=simple</arg>
                <arg>--should-stop=ifError=FLOW</arg>
              </compilerArgs>
              <annotationProcessorPaths>
                <path>
                  <groupId>com.google.errorprone</groupId>
                  <artifactId>error_prone_core</artifactId>
                  <version>2.42.0</version>
                </path>
                <path>
                  <groupId>com.uber.nullaway</groupId>
                  <artifactId>nullaway</artifactId>
                  <version>0.14.4</version>
                </path>
              </annotationProcessorPaths>
            </configuration>
            <executions>
              <execution>
                <id>default-compile</id>
                <configuration>
                  <compilerArgs combine.children="append">
                    <arg>-Xplugin:ErrorProne ${errorprone.checks} -XepOpt:NullAway:AnnotatedPackages=litmus</arg>
                  </compilerArgs>
                </configuration>
              </execution>
              <execution>
                <id>default-testCompile</id>
                <configuration>
                  <compilerArgs combine.children="append">
                    <arg>-Xplugin:ErrorProne ${errorprone.checks} -Xep:NullAway:OFF -XepOpt:NullAway:AnnotatedPackages=litmus</arg>
                  </compilerArgs>
                </configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
