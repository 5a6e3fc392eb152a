package dev.kith.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Files;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;

/** The examples that users copy. */
@DisabledOnOs(OS.WINDOWS)
class ExamplesIT extends Shell {
  private static final Pattern JAVA = Pattern.compile("(?s)```java\n(.*?)```");

  /** The first block is the main job, and the others go on inside it. */
  @Test
  void theApiPageRunsWithNoJvmFlags() throws Exception {
    String page = Files.readString(ROOT.resolve("docs/api.md"));
    List<String> blocks = JAVA.matcher(page).results().map(block -> block.group(1)).toList();
    String job = blocks.getFirst();
    Files.writeString(
        folder.resolve("Example.java"),
        "import module java.base; import dev.kith.*; import dev.kith.api.*; import dev.kith.storage.api.*;\n"
            + "void main() {\n"
            + job.substring(0, job.lastIndexOf('}'))
            + String.join("", blocks.subList(1, blocks.size()))
            + "}}");
    Outcome outcome =
        shell(
            """
            ./kith generate --edges 1500 --degree 12 --survey 0.5 --out . -q &&
              head -3 truth.csv >pairs.csv && echo 1 >seeds.txt &&
              "$JAVA_HOME/bin/java" -cp "$(dirname "$(readlink kith)")/tools/cli/target/kith.jar" Example.java
            """);
    assertThat(outcome.succeeded().err()).containsOnlyOnce("--add-modules jdk.incubator.vector");
    assertThat(Files.readAllLines(folder.resolve("predictions.csv"))).hasSize(1501);
    assertThat(Files.readAllLines(folder.resolve("links.csv"))).hasSize(3);
    assertThat(folder.resolve("report.html")).isNotEmptyFile();
  }

  @Test
  void dataFramesGoThroughKithAndBack() throws Exception {
    String python = System.getProperty("kith.python", "python3");
    assumeTrue(
        !python.equals("python3") || shell("python3 -c 'import pandas, pyarrow'").exitCode() == 0,
        "python3 lacks pandas or pyarrow; name another with -Dkith.python");
    Outcome outcome =
        shell(
            "KITH=$PWD/kith '%s' -B -m unittest discover '%s'"
                .formatted(python, ROOT.resolve("tools/python")));
    assertThat(outcome.succeeded().err()).contains("Ran 1 test");
  }
}
