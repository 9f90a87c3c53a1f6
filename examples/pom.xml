<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0"
    xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
    xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.twofold</groupId>
    <artifactId>twofold-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>examples</artifactId>
  <description>Example projections.</description>

  <dependencies>
    <dependency>
      <groupId>dev.twofold</groupId>
      <artifactId>framework-runtime</artifactId>
    </dependency>
    <!-- Only so that this repository builds the processor first. Your project needs just the path below. -->
    <dependency>
      <groupId>dev.twofold</groupId>
      <artifactId>framework-processor</artifactId>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>dev.twofold</groupId>
      <artifactId>framework-runtime</artifactId>
      <type>test-jar</type>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>dev.twofold</groupId>
      <artifactId>framework-testing</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>dev.twofold</groupId>
      <artifactId>conformance</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <configuration>
          <annotationProcessorPaths combine.children="append">
            <path>
              <groupId>dev.twofold</groupId>
              <artifactId>framework-processor</artifactId>
              <version>${project.version}</version>
            </path>
          </annotationProcessorPaths>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
