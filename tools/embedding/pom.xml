<?xml version="1.0" encoding="UTF-8"?>
<!-- A project of its own that embeds Kith. Copy it anywhere, after `mvn install` in Kith's checkout. -->
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <groupId>example</groupId>
  <artifactId>classify</artifactId>
  <version>1</version>

  <properties>
    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
    <maven.compiler.release>25</maven.compiler.release>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.kith</groupId>
      <artifactId>kith-engine</artifactId>
      <version>0.1.0-SNAPSHOT</version>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <!-- mvn compile exec:exec -Dtables=FOLDER -->
      <plugin>
        <groupId>org.codehaus.mojo</groupId>
        <artifactId>exec-maven-plugin</artifactId>
        <version>3.8.1</version>
        <configuration>
          <executable>${java.home}/bin/java</executable>
          <arguments>
            <argument>--add-modules=jdk.incubator.vector</argument>
            <argument>-classpath</argument>
            <classpath/>
            <argument>example.Classify</argument>
            <argument>${tables}</argument>
          </arguments>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
