<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.es2doris</groupId>
    <artifactId>parent</artifactId>
    <version>${revision}</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>
  <artifactId>integration</artifactId>
  <name>es2doris integration tests</name>
  <description>Tests that need a server. They run in one JVM, so that they share the servers.</description>

  <dependencies>
    <dependency>
      <groupId>io.es2doris</groupId>
      <artifactId>io.es2doris.core</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>io.es2doris</groupId>
      <artifactId>io.es2doris.cli</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>io.es2doris</groupId>
      <artifactId>testkit</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>com.mysql</groupId>
      <artifactId>mysql-connector-j</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.junit.jupiter</groupId>
      <artifactId>junit-jupiter</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>net.jqwik</groupId>
      <artifactId>jqwik</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <configuration>
          <!-- Much of the time goes on waiting for refreshes. Each JVM has servers of its own. -->
          <forkCount>2</forkCount>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <configuration>
          <skipIfEmpty>true</skipIfEmpty>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
