package dev.kith.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import java.nio.file.Files;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@DisabledOnOs(OS.WINDOWS)
class LauncherIT extends Shell {
  @Test
  void edgesPipeIntoAStoreWithAnyNameInAnyLocale() throws Exception {
    Outcome outcome =
        shell(
            """
            export LC_ALL=C; store=$'caf\\303\\251 *'
            ./kith generate --edges 5k --out - -q | ./kith ingest --edges - --store "$store" -q &&
              ./kith info --store "$store" --json && rm -r "$store"
            """);
    assertThat(outcome.json().get("edges").getAsInt()).isEqualTo(5000);
    assertThat(outcome.err()).isEmpty();
  }

  @Test
  void aClosedPipeIsQuiet() throws Exception {
    assertThat(shell("./kith generate --edges 1M --interactions 0 --out - | head -1"))
        .isEqualTo(new Outcome(141, "source,target\n", ""));
  }

  @Test
  void aUsersJvmFlagsWin() throws Exception {
    String out =
        shell("KITH_JAVA_OPTS='-XX:+UseG1GC -Xmx64m -Xlog:gc+init' ./kith --version")
            .succeeded()
            .out();
    assertThat(out).contains("Heap Max Capacity: 64M", "Heap Region Size", "kith ");
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  void heapAndThreadsFollowTheLimitsOfTheProcess() throws Exception {
    // MaxRAM stands in for a container's limit, which the JVM reads into the same place.
    JsonObject estimate =
        shell(
                """
                first=$(taskset -pc $$ | grep -oE ': [0-9]+' | tr -d ': ')
                KITH_JAVA_OPTS=-XX:MaxRAM=2g taskset -c $first ./kith estimate --edges 1M --json
                """)
            .json();
    assertThat(estimate.get("threads").getAsInt()).isEqualTo(1);
    assertThat(estimate.get("heapLimitBytes").getAsLong()).isBetween(800L << 20, 1L << 30);
  }

  @Test
  void aWorkerOutOfMemoryGivesAdvice() throws Exception {
    shell("KITH_JAVA_OPTS=-Xmx16m ./kith generate --people 4000 --degree 400 --out net")
        .failed(4, "-Xmx");
    assertThat(entries("net")).isZero();
  }

  @ParameterizedTest
  @CsvSource({
    "generate --edges 10B --tables truth --out out",
    // Standard input stays open and silent, so no thread is looking at the listener.
    "communities --edges - --out out/c.csv"
  })
  void aSignalStopsTheJobAndLeavesNothing(String arguments) throws Exception {
    assertThat(entries("out")).isZero();
    Process process = start("exec ./kith " + arguments);
    try {
      while (process.isAlive() && entries("out") == 0) {
        Thread.sleep(Duration.ofMillis(20));
      }
      process.toHandle().destroy();
      outcome(process).failed(143, "Cancelled.");
      assertThat(entries("out")).isZero();
    } finally {
      process.destroyForcibly();
    }
  }

  /**
   * In a copy of the layout, where Maven is a script that counts its runs and copies the real jar.
   */
  @Test
  void buildsOnceWhenStaleAndOnlyThen() throws Exception {
    Files.copy(ROOT.resolve("tools/cli/target/kith.jar"), folder.resolve("real.jar"));
    Outcome outcome =
        shell(
            """
            set -e
            mkdir -p copy/engine/src/main copy/tools/cli/target bin
            cp kith copy/kith
            touch -t 200001010000 copy/engine/src/main
            printf '#!/bin/sh\\necho >>builds; echo noise; cp real.jar copy/tools/cli/target/kith.jar\\n' >bin/mvn
            chmod +x bin/mvn
            PATH=$PWD/bin:$PATH
            copy/kith --help >first & copy/kith --help >second; wait
            copy/kith --help >third
            cmp first second; cmp first third; head -1 first; wc -l <builds
            touch copy/engine/src/main/New.java
            printf '#!/bin/sh\\necho Compilation failure; exit 1\\n' >bin/mvn
            copy/kith --help || echo exit $?
            """);
    assertThat(outcome.succeeded().out().lines().map(String::strip))
        .containsExactly("Usage: kith COMMAND [OPTIONS]", "1", "exit 1");
    assertThat(outcome.err())
        .contains("Compilation failure", "The build failed.")
        .doesNotContain("noise");
  }
}
