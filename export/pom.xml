<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 http://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>litmus</groupId>
    <artifactId>litmus-parent</artifactId>
    <version>0.2.0</version>
  </parent>

  <artifactId>litmus-export</artifactId>
  <name>Litmus export</name>
  <description>From a session's journal to a Maven project</description>

  <dependencies>
    <dependency>
      <groupId>litmus</groupId>
      <artifactId>litmus-magics</artifactId>
      <version>${project.version}</version>
    </dependency>
  </dependencies>
</project>
