<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
    xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.kith</groupId>
    <artifactId>kith-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>kith-cli</artifactId>
  <description>The kith command.</description>

  <properties>
    <module.name>dev.kith.cli</module.name>
    <maven.javadoc.skip>true</maven.javadoc.skip>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.kith</groupId>
      <artifactId>kith-engine</artifactId>
    </dependency>
    <dependency>
      <groupId>com.google.code.gson</groupId>
      <artifactId>gson</artifactId>
    </dependency>
    <dependency>
      <groupId>info.picocli</groupId>
      <artifactId>picocli</artifactId>
    </dependency>
    <dependency>
      <groupId>net.openhft</groupId>
      <artifactId>chronicle-map</artifactId>
      <scope>runtime</scope>
    </dependency>
    <dependency>
      <groupId>ml.dmlc</groupId>
      <artifactId>xgboost4j_2.12</artifactId>
      <scope>runtime</scope>
    </dependency>
    <dependency>
      <groupId>com.esotericsoftware</groupId>
      <artifactId>kryo</artifactId>
      <scope>runtime</scope>
    </dependency>
    <dependency>
      <groupId>commons-logging</groupId>
      <artifactId>commons-logging</artifactId>
      <scope>runtime</scope>
    </dependency>
    <!-- Chronicle Map logs through SLF4J, which would complain of having no logger. -->
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-nop</artifactId>
      <version>2.0.20</version>
      <scope>runtime</scope>
    </dependency>
    <dependency>
      <groupId>com.tngtech.archunit</groupId>
      <artifactId>archunit</artifactId>
      <version>1.5.1</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <!-- One jar with everything, which the launcher runs. -->
      <plugin>
        <artifactId>maven-shade-plugin</artifactId>
        <executions>
          <execution>
            <goals>
              <goal>shade</goal>
            </goals>
            <configuration>
              <outputFile>${project.build.directory}/kith.jar</outputFile>
              <filters combine.children="append">
                <filter>
                  <artifact>org.mvnpm:echarts</artifact>
                  <includes>
                    <include>**/dist/echarts.min.js</include>
                    <include>**/LICENSE*</include>
                    <include>**/NOTICE</include>
                    <include>**/pom.properties</include>
                  </includes>
                </filter>
              </filters>
              <transformers>
                <transformer implementation="org.apache.maven.plugins.shade.resource.ServicesResourceTransformer"/>
                <transformer implementation="org.apache.maven.plugins.shade.resource.ManifestResourceTransformer">
                  <mainClass>dev.kith.cli.Main</mainClass>
                  <manifestEntries>
                    <Implementation-Version>${project.version}</Implementation-Version>
                    <Enable-Native-Access>ALL-UNNAMED</Enable-Native-Access>
                    <!-- For Chronicle Map, which holds the ids that do not fit the heap. -->
                    <Add-Opens>java.base/java.lang java.base/java.lang.reflect java.base/sun.nio.ch java.base/jdk.internal.ref jdk.compiler/com.sun.tools.javac.file</Add-Opens>
                  </manifestEntries>
                </transformer>
              </transformers>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <!-- Its tests go through the launcher, and so wait for that jar. -->
      <plugin>
        <artifactId>maven-failsafe-plugin</artifactId>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <!-- The packages: target/kith-VERSION-PLATFORM.tar.gz and target/kith-VERSION-portable.zip. -->
    <profile>
      <id>dist</id>
      <properties>
        <dist>${project.build.directory}/dist</dist>
      </properties>
      <build>
        <plugins>
          <plugin>
            <groupId>kr.motd.maven</groupId>
            <artifactId>os-maven-plugin</artifactId>
            <version>1.7.1</version>
            <executions>
              <execution>
                <phase>initialize</phase>
                <goals>
                  <goal>detect</goal>
                </goals>
              </execution>
            </executions>
          </plugin>
          <!-- jlink wants a new folder. -->
          <plugin>
            <artifactId>maven-clean-plugin</artifactId>
            <version>3.5.0</version>
            <executions>
              <execution>
                <id>clear-dist</id>
                <phase>initialize</phase>
                <goals>
                  <goal>clean</goal>
                </goals>
                <configuration>
                  <excludeDefaultDirectories>true</excludeDefaultDirectories>
                  <filesets>
                    <fileset>
                      <directory>${dist}</directory>
                    </fileset>
                  </filesets>
                </configuration>
              </execution>
            </executions>
          </plugin>
          <plugin>
            <groupId>org.codehaus.mojo</groupId>
            <artifactId>exec-maven-plugin</artifactId>
            <version>3.8.1</version>
            <executions>
              <execution>
                <id>runtime</id>
                <phase>prepare-package</phase>
                <goals>
                  <goal>exec</goal>
                </goals>
                <configuration>
                  <executable>${java.home}/bin/jlink</executable>
                  <!-- Beyond what jdeps finds: users' encodings, and the compiler for Chronicle Map. -->
                  <commandlineArgs>
                    --add-modules java.desktop,java.naming,java.sql,jdk.charsets,jdk.compiler,jdk.incubator.vector,jdk.jfr,jdk.management,jdk.unsupported,jdk.zipfs
                    --no-header-files --no-man-pages --generate-cds-archive --output "${dist}/runtime"
                  </commandlineArgs>
                </configuration>
              </execution>
              <execution>
                <id>manual</id>
                <phase>prepare-package</phase>
                <goals>
                  <goal>exec</goal>
                </goals>
                <configuration>
                  <executable>${java.home}/bin/java</executable>
                  <commandlineArgs>-cp %classpath dev.kith.cli.Manual "${dist}/share"</commandlineArgs>
                </configuration>
              </execution>
            </executions>
          </plugin>
          <!-- Third-party notices: the list, and the licence files that each jar brings. -->
          <plugin>
            <groupId>org.codehaus.mojo</groupId>
            <artifactId>license-maven-plugin</artifactId>
            <version>2.11.1</version>
            <executions>
              <execution>
                <phase>prepare-package</phase>
                <goals>
                  <goal>add-third-party</goal>
                </goals>
                <configuration>
                  <excludedScopes>test</excludedScopes>
                  <excludedGroups>dev.kith</excludedGroups>
                  <outputDirectory>${dist}/licenses</outputDirectory>
                </configuration>
              </execution>
            </executions>
          </plugin>
          <plugin>
            <artifactId>maven-dependency-plugin</artifactId>
            <version>3.11.0</version>
            <executions>
              <execution>
                <phase>prepare-package</phase>
                <goals>
                  <goal>unpack-dependencies</goal>
                </goals>
                <configuration>
                  <includeScope>runtime</includeScope>
                  <excludeGroupIds>dev.kith</excludeGroupIds>
                  <includes>**/LICENSE*,**/NOTICE*</includes>
                  <useSubDirectoryPerArtifact>true</useSubDirectoryPerArtifact>
                  <outputDirectory>${dist}/licenses</outputDirectory>
                  <markersDirectory>${dist}/markers</markersDirectory>
                </configuration>
              </execution>
            </executions>
          </plugin>
          <plugin>
            <artifactId>maven-assembly-plugin</artifactId>
            <version>3.8.0</version>
            <executions>
              <execution>
                <phase>package</phase>
                <goals>
                  <goal>single</goal>
                </goals>
                <configuration>
                  <finalName>kith-${project.version}</finalName>
                  <attach>false</attach>
                  <tarLongFileMode>posix</tarLongFileMode>
                  <descriptors>
                    <descriptor>src/dist/platform.xml</descriptor>
                    <descriptor>src/dist/portable.xml</descriptor>
                  </descriptors>
                </configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
