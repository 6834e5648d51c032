<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.es2doris</groupId>
    <artifactId>parent</artifactId>
    <version>${revision}</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>tycho-parent</artifactId>
  <packaging>pom</packaging>
  <name>es2doris Tycho parent</name>

  <description>Only these modules use Tycho, so that the command line also builds on Maven 3.8.</description>

  <properties>
    <target.file>eclipse.target</target.file>
    <target.ee>JavaSE-17</target.ee>
  </properties>

  <modules>
    <module>../../bundles/io.es2doris.dbeaver</module>
    <module>../../features/io.es2doris.feature</module>
    <module>../updatesite</module>
  </modules>

  <build>
    <plugins>
      <plugin>
        <groupId>org.eclipse.tycho</groupId>
        <artifactId>tycho-maven-plugin</artifactId>
        <version>${tycho.version}</version>
        <extensions>true</extensions>
      </plugin>
      <plugin>
        <groupId>org.eclipse.tycho</groupId>
        <artifactId>target-platform-configuration</artifactId>
        <version>${tycho.version}</version>
        <configuration>
          <target>
            <file>${root}/releng/target-platform/${target.file}</file>
          </target>
          <pomDependencies>consider</pomDependencies>
          <executionEnvironment>${target.ee}</executionEnvironment>
        </configuration>
      </plugin>
      <plugin>
        <groupId>org.eclipse.tycho</groupId>
        <artifactId>tycho-compiler-plugin</artifactId>
        <version>${tycho.version}</version>
        <configuration>
          <useProjectSettings>false</useProjectSettings>
        </configuration>
      </plugin>

      <!-- Manifests and feature.xml say 0.0.0. These two steps put the root pom's version in what is built. -->
      <plugin>
        <groupId>org.eclipse.tycho</groupId>
        <artifactId>tycho-packaging-plugin</artifactId>
        <version>${tycho.version}</version>
        <executions>
          <execution>
            <id>default-validate-version</id>
            <phase>none</phase>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <groupId>org.codehaus.mojo</groupId>
        <artifactId>build-helper-maven-plugin</artifactId>
        <version>3.6.0</version>
        <executions>
          <execution>
            <phase>initialize</phase>
            <goals>
              <goal>regex-property</goal>
            </goals>
            <configuration>
              <name>qualifiedVersion</name>
              <value>${project.version}</value>
              <regex>-SNAPSHOT$</regex>
              <replacement>.${maven.build.timestamp}</replacement>
              <failIfNoMatch>false</failIfNoMatch>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <profile>
      <id>dbeaver-signatures</id>
      <activation>
        <property>
          <name>!dbeaver.home</name>
        </property>
      </activation>
      <modules>
        <module>../dbeaver-api/org.jkiss.dbeaver.model</module>
        <module>../dbeaver-api/org.jkiss.dbeaver.tasks.ui</module>
        <module>../dbeaver-api/org.jkiss.dbeaver.ui</module>
        <module>../../tests/plug-in</module>
      </modules>
    </profile>
    <profile>
      <id>dbeaver-install</id>
      <activation>
        <property>
          <name>dbeaver.home</name>
        </property>
      </activation>
      <properties>
        <target.file>dbeaver.target</target.file>
      </properties>
    </profile>
  </profiles>
</project>
