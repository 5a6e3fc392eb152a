package dev.kith;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kith.api.Divider;
import dev.kith.api.GenerateOptions;
import dev.kith.api.GenerateOptions.Table;
import dev.kith.api.NetworkSize;
import dev.kith.api.PredictOptions;
import dev.kith.api.Settings;
import dev.kith.api.TrainOptions;
import dev.kith.storage.api.Inputs;
import dev.kith.storage.api.ReadOptions;
import dev.kith.storage.api.ResourceException;
import dev.kith.storage.faults.FaultyDisk;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A prediction whose work and result lie on a disk that fails at each write, sync and rename. */
class DiskFaultsTest {
  private static final String OLD = "an older result";

  @TempDir static Path inputs;
  private static Path labels;
  private static Model model;
  private static String undisturbed;

  @TempDir Path disks;

  @BeforeAll
  static void train() throws IOException {
    GenerateOptions network =
        GenerateOptions.to(inputs, NetworkSize.of(400, 2000)).withInteractions(1);
    labels = network.pathOf(Table.LABELS);
    try (Kith kith = Kith.start(Settings.defaults().withTempDir(inputs))) {
      kith.generate(network);
      try (SocialGraph graph =
          kith.ingest(Inputs.ofEdges(network.pathOf(Table.EDGES)), inputs.resolve("store"))) {
        model =
            graph.train(
                graph.readLabels(labels, ReadOptions.DEFAULTS),
                TrainOptions.DEFAULTS.withDivider(Divider.LOUVAIN).withMatrixRows(2));
      }
    }
    predict(inputs);
    undisturbed = result(inputs);
  }

  private static void predict(Path disk) {
    try (Kith kith =
            Kith.start(Settings.defaults().withThreads(1).withWorkDir(disk.resolve("work")));
        SocialGraph graph = kith.open(inputs.resolve("store"))) {
      graph.predict(
          model,
          graph.readLabels(labels, ReadOptions.DEFAULTS),
          PredictOptions.to(disk.resolve("p.csv")));
    }
  }

  private static String result(Path disk) throws IOException {
    return Files.readString(disk.resolve("p.csv"));
  }

  private Path withOldResult(String name) throws IOException {
    return Files.writeString(Files.createDirectory(disks.resolve(name)).resolve("p.csv"), OLD)
        .getParent();
  }

  private static void assertRecovers(Path disk) throws IOException {
    assertThat(result(disk)).as("%s", disk).isIn(OLD, undisturbed);
    predict(disk);
    assertThat(result(disk)).as("%s, run again", disk).isEqualTo(undisturbed);
  }

  @Test
  void aDiskThatFillsUpAtAnyStep() throws IOException {
    int failures = 0;
    for (int step = 0; ; step++) {
      int first = step;
      Path folder = withOldResult("full-at-" + step);
      FaultyDisk disk = new FaultyDisk(folder);
      disk.failAt(each -> each >= first);
      try {
        predict(disk.root());
        assertThat(result(folder)).isEqualTo(undisturbed);
        break;
      } catch (ResourceException e) {
        assertThat(e).hasMessageContaining("no space left");
        failures++;
      }
      assertThat(folder).isDirectoryNotContaining("glob:**.kith-part*");
      assertRecovers(folder);
    }
    assertThat(failures).isGreaterThan(15);
  }

  @Test
  void aPowerCutAtAnyStep() throws IOException {
    FaultyDisk disk = new FaultyDisk(withOldResult("live"));
    List<Path> remains = new ArrayList<>();
    disk.beforeEachStep(() -> remains.add(cutPower(disk, remains.size(), true)));
    predict(disk.root());
    assertThat(result(cutPower(disk, remains.size(), false)))
        .as("once it has returned")
        .isEqualTo(undisturbed);
    assertThat(remains).hasSizeGreaterThan(15);
    for (Path folder : remains) {
      assertRecovers(folder);
    }
  }

  private Path cutPower(FaultyDisk disk, int step, boolean keepNames) {
    try {
      Path copy = disks.resolve("cut-at-" + step);
      disk.copyAfterPowerCut(copy, keepNames);
      return copy;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
