<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.es2doris</groupId>
    <artifactId>tycho-parent</artifactId>
    <version>${revision}</version>
    <relativePath>../../tycho/pom.xml</relativePath>
  </parent>

  <artifactId>org.jkiss.dbeaver.tasks.ui</artifactId>
  <packaging>eclipse-plugin</packaging>
  <name>Signatures of DBeaver's tasks.ui bundle</name>
</project>
