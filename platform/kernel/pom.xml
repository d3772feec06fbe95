<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 http://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.mote</groupId>
    <artifactId>mote</artifactId>
    <version>0.1.0</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>mote-kernel</artifactId>
  <description>The IR of particle callbacks, its passes, and the scalar and vector code generators.</description>

  <properties>
    <test.jit.level>4</test.jit.level>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.mote</groupId>
      <artifactId>mote-api</artifactId>
      <version>${project.version}</version>
    </dependency>
  </dependencies>
</project>
