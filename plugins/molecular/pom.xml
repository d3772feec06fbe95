<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 http://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.mote</groupId>
    <artifactId>mote-plugins</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>mote-molecular</artifactId>
  <name>molecular</name>
  <description>Lennard-Jones, metals, thermostats, a minimiser, and measures of structure and diffusion.</description>
</project>
