package dev.kith.cli;

import static java.nio.file.StandardOpenOption.APPEND;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A store of format 1 that excluded the ids 5 and 43 has no digests, and still restores nobody. */
class ReleasedExclusionsTest {
  private static final String INGEST =
      "ingest --edges ./tables/edges.csv --nodes ./tables/nodes.csv --store ./released/excluded";
  private static final String ORIGINAL_LIST = " --exclude ./tables/exclude.txt";

  @TempDir Path directory;

  private Outcome runKith(String commandLine) {
    return Outcome.of(directory, commandLine);
  }

  private void addNewNode() throws IOException {
    Files.writeString(directory.resolve("tables/edges.csv"), "31,900,0,0,0\n", APPEND);
  }

  @BeforeEach
  void copyFixtures() throws IOException {
    ReleaseFixtures.copyTo(directory);
    Files.writeString(directory.resolve("other.txt"), "7\n");
    Files.writeString(directory.resolve("cumulative.txt"), "5\n43\n7\n");
  }

  @Test
  void rejectsAnyNewNodeWhileTheOriginalListIsUnknown() throws IOException {
    runKith(INGEST).failed(3, "no record of the ids");
    runKith(INGEST + " --exclude ./other.txt").failed(3, "no record of the ids");
    runKith("info --store ./released/excluded --verify" + ORIGINAL_LIST).succeeded();
    runKith(INGEST + " --exclude ./cumulative.txt").succeeded();
    addNewNode();
    runKith(INGEST + " --exclude ./cumulative.txt").failed(3, "no record of the ids");
  }

  @Test
  void theOriginalInputsAddTheDigests() throws IOException {
    runKith(INGEST + ORIGINAL_LIST).succeeded();
    addNewNode();
    runKith(INGEST + " --exclude ./other.txt").failed(3, "would restore 2");
    runKith(INGEST + " --exclude ./cumulative.txt").succeeded();
  }

  @Test
  void aCorruptManifestDoesNotRestoreAnyone() throws IOException {
    Path manifest = directory.resolve("released/excluded/manifest.json");
    Files.writeString(manifest, Files.readString(manifest).substring(1));
    runKith(INGEST).failed(3, "no record of the ids");
    assertThat(manifest).exists();
  }
}
