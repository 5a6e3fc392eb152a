package dev.kith.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.concurrent.FutureTask;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class WorkCommandTest {
  @TempDir Path directory;

  private Outcome run(String commandLine) {
    return Outcome.of(directory, commandLine);
  }

  @BeforeEach
  void cacheADivisionOutsideTheStore() throws IOException {
    Files.writeString(directory.resolve("edges.csv"), "1,2\n2,3\n3,1\n");
    run("communities --edges ./edges.csv --store ./store --work ./cache --out -").succeeded();
  }

  private JsonObject listOnlyEntry(String location) {
    String json = run("work --json --summary ./summary.json " + location).succeeded().out();
    JsonArray entries = JsonParser.parseString(json).getAsJsonArray();
    assertThat(entries).hasSize(1);
    return entries.get(0).getAsJsonObject();
  }

  private Path findSegment() throws IOException {
    try (Stream<Path> files =
        Files.list(Path.of(listOnlyEntry("--store ./store").get("path").getAsString()))) {
      return files.findFirst().orElseThrow();
    }
  }

  @Test
  void listsTheSameWorkByStoreAndByDirectory() throws IOException {
    JsonObject entry = listOnlyEntry("--store ./store");
    assertThat(listOnlyEntry("--work ./cache").get("bytes")).isEqualTo(entry.get("bytes"));
    assertThat(entry.get("kind").getAsString()).isEqualTo("division-auto");
    assertThat(entry.get("bytes").getAsLong()).isEqualTo(Files.size(findSegment()));
    assertThat(Instant.parse(entry.get("lastUsed").getAsString())).isAfter(Instant.EPOCH);
    assertThat(run("work --store ./store").succeeded().out())
        .contains("division-auto", "In all: 1 entry");
  }

  @Test
  void verificationNamesCorruptWorkAndRemovalClearsIt() throws IOException {
    Path segment = findSegment();
    byte[] bytes = Files.readAllBytes(segment);
    bytes[0] ^= 1;
    Files.write(segment, bytes);
    run("info --store ./store --verify").failed(3, segment.toString(), "kith work --remove");

    assertThat(run("work --store ./store --remove").succeeded().err()).contains("Removed 1 entry");
    assertThat(directory.resolve("cache")).isEmptyDirectory();
    run("info --store ./store --verify").succeeded();
  }

  @Test
  void removalSparesOtherFilesWhateverTheirName() throws IOException {
    Path manifest = Files.writeString(directory.resolve("cache/manifest.json"), "{}");
    run("work --work ./cache --remove").succeeded();
    assertThat(directory.resolve("cache").toFile().listFiles()).containsExactly(manifest.toFile());
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  @Timeout(60)
  void theSummaryOfAnOvertakenJobNamesNobody() throws Exception {
    Files.writeString(directory.resolve("named.csv"), "ann,bob\nbob,carol\ncarol,ann\n");
    Files.writeString(directory.resolve("exclude.txt"), "carol\n");
    run("ingest --edges ./named.csv --store ./store").succeeded();
    Path pipe = directory.resolve("people");
    assertThat(new ProcessBuilder("mkfifo", pipe.toString()).start().waitFor()).isZero();
    FutureTask<Outcome> job =
        new FutureTask<>(() ->
            run("communities --store ./store --people ./people --out - --summary ./summary.json"));
    Thread.ofPlatform().daemon().start(job);
    // Opening the pipe blocks until the job has opened the store and reads its list.
    try (Writer people = Files.newBufferedWriter(pipe)) {
      run("ingest --edges ./named.csv --exclude ./exclude.txt --store ./store").succeeded();
      people.write("ann\n");
    }
    assertThat(job.get().exitCode()).isEqualTo(4);
    assertThat(job.get().out()).doesNotContain("carol");
    assertThat(directory.resolve("summary.json"))
        .content()
        .contains("replaced")
        .doesNotContain("carol");
  }

  @Test
  void rejectsWrongUsage() {
    run("work").failed(2, "--store DIR or --work DIR");
    run("work --store ./store --force").failed(2, "--remove");
    run("work --store ./absent").failed(3, "absent");
  }
}
