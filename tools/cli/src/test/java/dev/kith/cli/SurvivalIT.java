package dev.kith.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.google.gson.JsonObject;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** What happens to real processes on a bad day. Each must end with an undisturbed run's bytes. */
@DisabledOnOs(OS.WINDOWS)
class SurvivalIT extends Shell {
  @TempDir static Path calm;

  private static String tables() {
    return " --edges '%1$s/edges.csv' --nodes '%1$s/nodes.csv' --labels '%1$s/labels.csv' "
        .formatted(calm);
  }

  private static String predict() {
    return "./kith predict --store store --model '%1$s/model' --labels '%1$s/labels.csv' "
        .formatted(calm);
  }

  @BeforeAll
  static void runUndisturbed() throws Exception {
    SurvivalIT setup = new SurvivalIT();
    setup.folder = calm;
    setup.logs = calm;
    setup.link();
    try {
      setup
          .shell(
              "./kith generate --edges 8k --degree 24 --out . && ./kith run"
                  + tables()
                  + "--store store --model model --out p.csv")
          .succeeded();
    } finally {
      setup.unlink();
    }
  }

  private void copyStoreWithoutWork() throws Exception {
    shell("cp -R '" + calm + "/store' store && rm -r store/work").succeeded();
  }

  private void assertUndisturbed(String result) {
    assertThat(folder.resolve(result)).hasSameBinaryContentAs(calm.resolve("p.csv"));
  }

  private List<String> files() throws IOException {
    try (Stream<Path> files = Files.walk(folder)) {
      return files.map(file -> folder.relativize(file).toString()).toList();
    } catch (UncheckedIOException _) {
      // A file went while it was being looked at.
      return files();
    }
  }

  /** Starts a command, and returns once it has made a new file whose path holds the mark. */
  private Process startUntil(String command, String mark) throws Exception {
    List<String> before = files();
    Process process = start("exec " + command);
    while (process.isAlive()
        && files().stream().noneMatch(file -> file.contains(mark) && !before.contains(file))) {
      Thread.sleep(Duration.ofMillis(5));
    }
    return process;
  }

  @Test
  void killedInEveryStageARunStillEndsWithTheSameBytesAndNoLeftovers() throws Exception {
    String run = "./kith run" + tables() + "--store store --out out/p.csv";
    Files.createDirectory(folder.resolve("out"));
    for (String stage :
        List.of("out/.kith-temp", ".kithwork/division", ".kithwork/model", ".kithwork/scores")) {
      Process process = startUntil(run, stage);
      process.toHandle().destroyForcibly();
      Outcome killed = outcome(process);
      assertThat(killed.exitCode()).as("killed at %s: %s", stage, killed.err()).isEqualTo(137);
      assertThat(folder.resolve("out/p.csv")).doesNotExist();
    }
    shell(run).succeeded();
    assertUndisturbed("out/p.csv");
    assertThat(files()).noneMatch(file -> file.contains(".kith-"));
  }

  @Test
  void aTerminatedPredictionKeepsItsWorkAndTwoCanFinishItAtOnce() throws Exception {
    copyStoreWithoutWork();
    Process process = startUntil(predict() + "--out a.csv", ".kithwork/division");
    process.toHandle().destroy();
    outcome(process).failed(143, "Cancelled.");
    assertThat(files())
        .anyMatch(file -> file.contains(".kithwork/division"))
        .noneMatch(file -> file.contains(".kith-"));

    Process other = start(predict() + "--out b.csv --threads 3");
    shell(predict() + "--out a.csv --threads 1").succeeded();
    outcome(other).succeeded();
    assertUndisturbed("a.csv");
    assertUndisturbed("b.csv");
  }

  /** Fails when a format or a pass changes and the formulas do not. */
  @Test
  void theEstimateMatchesWhatARunLeft() throws IOException {
    JsonObject needs =
        Outcome.of(calm, "estimate --edges 8k --people 667 --interactions 7 --json").json();
    assertThat(needs.get("outputBytes").getAsLong())
        .isCloseTo(Files.size(calm.resolve("p.csv")), withinPercentage(10));
    assertThat(needs.get("storeBytes").getAsLong())
        .isCloseTo(
            Outcome.of(calm, "info --store ./store --json").json().get("bytes").getAsLong(),
            withinPercentage(10));
    try (Stream<Path> work = Files.walk(calm.resolve("store/work"))) {
      long columns =
          work.filter(Files::isRegularFile)
              .filter(file -> !file.toString().contains(".kithwork/model"))
              .mapToLong(file -> file.toFile().length())
              .sum();
      assertThat(needs.get("workBytes").getAsLong()).isCloseTo(columns, withinPercentage(10));
    }
  }

  @Test
  void tooManyLabelsForTheHeapAreRefusedBeforeAnyPass() throws Exception {
    shell("./kith generate --edges 100k --survey 1 --tables edges,labels --out . -q").succeeded();
    shell(
            "KITH_JAVA_OPTS=-Xmx64m ./kith run --edges edges.csv --labels labels.csv --store store --out p.csv")
        .failed(4, "Training on these labels", "-Xmx");
    assertThat(folder.resolve("store/work")).doesNotExist();
  }

  /** A limit on the size of files fails a write as a full disk does, and needs no privilege. */
  @Test
  void aFullDiskLeavesTheOldStoreAndResultWhole() throws Exception {
    copyStoreWithoutWork();
    Files.writeString(folder.resolve("p.csv"), "old");
    shell("ulimit -f 200; " + predict() + "--out p.csv").failed(4, "p.csv", "Free some space");
    shell("ulimit -f 20; ./kith ingest --edges '" + calm + "/edges.csv' --store store")
        .failed(4, "Free some space");
    assertThat(folder.resolve("p.csv")).hasContent("old");
    assertThat(files()).noneMatch(file -> file.contains(".kith-"));
    assertThat(Outcome.of(folder, "info --store ./store --verify").succeeded().out())
        .contains("age, sex");
  }

  @Test
  void aReadOnlyStoreAndNoSystemTempFolderWillDo() throws Exception {
    copyStoreWithoutWork();
    // Root writes anywhere unless it gives that power up.
    String asUser =
        System.getProperty("user.name").equals("root")
            ? "setpriv --bounding-set=-dac_override "
            : "";
    try {
      assumeTrue(
          shell("chmod -R a-w store && " + asUser + "test ! -w store").exitCode() == 0,
          "cannot make a store read-only");
      shell("KITH_JAVA_OPTS=-Djava.io.tmpdir=absent " + asUser + predict() + "--out p.csv.zst")
          .succeeded();
    } finally {
      shell("chmod -R u+w store").succeeded();
    }
    assertThat(folder.resolve("store/work")).doesNotExist();
    String evaluate = "evaluate --json --labels " + calm.resolve("truth.csv") + " --predictions ";
    assertThat(Outcome.of(folder, evaluate + "./p.csv.zst").json())
        .isEqualTo(Outcome.of(calm, evaluate + "./p.csv").json());
  }
}
