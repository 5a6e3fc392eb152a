package dev.kith.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;

/** The programs of the released docs/api.md compile and run against today's API. */
@DisabledOnOs(OS.WINDOWS)
class ReleasedApiIT extends Shell {
  @Test
  void runsTheReleasedPrograms() throws Exception {
    ReleaseFixtures.copyTo(folder);
    Outcome outcome =
        shell(
            """
            cp Example.java.txt tables/Example.java && cd tables &&
              "$JAVA_HOME/bin/java" --add-modules jdk.incubator.vector -cp '%s' Example.java
            """
                .formatted(ROOT.resolve("tools/cli/target/kith.jar")));
    assertThat(outcome.succeeded().out()).startsWith("2\n").contains("Reason[", "Member[");
    assertThat(Files.readAllLines(folder.resolve("tables/predictions.csv"))).hasSize(401);
    assertThat(Files.readAllLines(folder.resolve("tables/links.csv"))).hasSize(80);
    assertThat(folder.resolve("tables/ties.model")).isNotEmptyFile();
    assertThat(folder.resolve("tables/report.html")).isNotEmptyFile();
  }
}
