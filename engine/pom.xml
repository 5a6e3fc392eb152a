<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
    xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.kith</groupId>
    <artifactId>kith-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
    <relativePath>../pom.xml</relativePath>
  </parent>

  <artifactId>kith-engine</artifactId>
  <description>The public API and the methods behind it.</description>

  <properties>
    <module.name>dev.kith</module.name>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.kith</groupId>
      <artifactId>kith-storage</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.kith</groupId>
      <artifactId>kith-native-models</artifactId>
    </dependency>
    <dependency>
      <groupId>org.agrona</groupId>
      <artifactId>agrona</artifactId>
    </dependency>
    <dependency>
      <groupId>it.unimi.dsi</groupId>
      <artifactId>fastutil-core</artifactId>
    </dependency>
    <dependency>
      <groupId>org.ojalgo</groupId>
      <artifactId>ojalgo</artifactId>
      <version>57.1.0</version>
    </dependency>
    <!-- Only the methods xgboost and locec-xgb need these. -->
    <dependency>
      <groupId>ml.dmlc</groupId>
      <artifactId>xgboost4j_2.12</artifactId>
      <optional>true</optional>
    </dependency>
    <dependency>
      <groupId>com.esotericsoftware</groupId>
      <artifactId>kryo</artifactId>
      <optional>true</optional>
    </dependency>
    <dependency>
      <groupId>commons-logging</groupId>
      <artifactId>commons-logging</artifactId>
      <optional>true</optional>
    </dependency>
    <!-- The charts of reports. Its bundle holds all that it depends on. -->
    <dependency>
      <groupId>org.mvnpm</groupId>
      <artifactId>echarts</artifactId>
      <version>6.0.0</version>
      <scope>runtime</scope>
      <exclusions>
        <exclusion>
          <groupId>*</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <!-- The Chinese calendar, for the lunar days of events. -->
    <dependency>
      <groupId>cn.6tail</groupId>
      <artifactId>tyme4j</artifactId>
      <version>1.4.9</version>
    </dependency>
    <!-- Drives Chromium. It is told where browser and driver are, so it downloads neither. -->
    <dependency>
      <groupId>org.seleniumhq.selenium</groupId>
      <artifactId>selenium-chrome-driver</artifactId>
      <version>4.55.0</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <profiles>
    <!-- The disk that fails on purpose. It is not built when tests are not compiled. -->
    <profile>
      <id>faults</id>
      <activation>
        <property>
          <name>!maven.test.skip</name>
        </property>
      </activation>
      <dependencies>
        <dependency>
          <groupId>dev.kith</groupId>
          <artifactId>kith-storage</artifactId>
          <version>${project.version}</version>
          <type>test-jar</type>
          <scope>test</scope>
        </dependency>
      </dependencies>
    </profile>
  </profiles>
</project>
