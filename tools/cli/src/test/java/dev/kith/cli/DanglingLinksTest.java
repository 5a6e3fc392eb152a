package dev.kith.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

@DisabledOnOs(OS.WINDOWS)
class DanglingLinksTest {
  @TempDir Path directory;

  @BeforeEach
  void writeEdges() throws IOException {
    Files.writeString(
        Files.createDirectory(directory.resolve("edges")).resolve("part.csv"),
        "source,target\n1,2\n2,3\n3,1\n4\n");
  }

  private Path createLink(String name, String target) throws IOException {
    return Files.createSymbolicLink(directory.resolve(name), Path.of(target));
  }

  private Outcome runLinks(String options) {
    return Outcome.of(
        directory,
        "links --edges ./edges --bad-rows ./bad.csv --method jaccard --top 1 " + options);
  }

  @Test
  void writesEveryOutputThroughItsLink() throws IOException {
    String[] names = {"out.csv", "bad.csv", "links.model", "summary.json"};
    for (String name : names) {
      createLink(name, "target-" + name);
    }
    runLinks("--out ./out.csv --save-model ./links.model --summary ./summary.json").succeeded();
    for (String name : names) {
      assertThat(directory.resolve(name)).isSymbolicLink();
      assertThat(directory.resolve("target-" + name)).isNotEmptyFile();
    }
  }

  @Test
  void rejectsALinkIntoAnInputDirectory() throws IOException {
    createLink("out.csv", "edges/new.csv");
    runLinks("--out ./out.csv").failed(Failures.USAGE, "input folder");
    assertThat(directory.resolve("edges/new.csv")).doesNotExist();
  }

  @Test
  void rejectsALinkToAnotherOutputOrIntoTheStore() throws IOException {
    createLink("out.csv", "links.model");
    runLinks("--out ./out.csv --save-model ./links.model").failed(Failures.USAGE, "Two results");
    createLink("inside.csv", "store/new.csv");
    runLinks("--out ./inside.csv --store ./store").failed(Failures.USAGE, "outside the store");
  }

  @Test
  void rejectsASummaryThatLinksToAnotherOutput() throws IOException {
    createLink("summary.json", "out.csv");
    runLinks("--out ./out.csv --summary ./summary.json").failed(Failures.USAGE, "would replace");
  }
}
