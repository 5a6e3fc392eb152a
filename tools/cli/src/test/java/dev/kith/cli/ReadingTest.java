package dev.kith.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ReadingTest {
  @TempDir Path folder;

  private Outcome kith(String commandLine) {
    return Outcome.of(folder, commandLine);
  }

  @BeforeEach
  void writeTables() throws IOException {
    Files.writeString(
        folder.resolve("log.txt"),
        """
        wann:wer:wen:dauer:betrag
        03/04/2019:Zoë:bob:1,500:5
        04/04/2019:bob:Zoë:2:5
        05/04/2019:bob:cy:1:5
        05/04/2019:bob:di:1:5
        05/04/2019:bob
        05/05/2019:cy:Zoë:1:5
        """,
        ISO_8859_1);
    Files.writeString(folder.resolve("out.txt"), "di\n");
    Files.writeString(folder.resolve("edges.csv"), "source,target\nbob,di\nbob,cy\n");
  }

  @Test
  void optionsReachTheReaderAndTheAccountSaysWhatHappened() {
    String account =
        kith("ingest --edges ./log.txt --store ./store --encoding windows-1252 --separator : --decimal comma"
                + " --source-column wer --target-column 3 --time-column wann --time-format dd/MM/yyyy"
                + " --from 2019-04-01 --until 2019-05-01T00:00Z --columns dauer,rows --min-count 2 --exclude ./out.txt --bad-rows ./bad.csv")
            .succeeded()
            .err();
    assertThat(account)
        .contains(
            "3 people and 1 edge",
            "6 rows, separated by ':', with a header",
            "source = wer; target = wen; time = wann; count = dauer; ignored = betrag",
            "bad rows, set aside: 1",
            "repeated pairs, added up: 1",
            "highest degrees: 1 (id Zoë), 1 (id bob)",
            "out.txt, 1 row",
            "id = column1",
            "people excluded: 1",
            "--until, dropped: 1",
            "--min-count, dropped: 1");
    assertThat(folder.resolve("bad.csv")).content().contains("05/04/2019:bob");
  }

  @Test
  void aStoreThatHoldsSomeoneWhoOptedOutIsRefused() {
    kith("ingest --edges ./edges.csv --store ./store").succeeded();
    String communities = "communities --store ./store --exclude ./out.txt --out ./c.parquet";
    kith(communities).failed(3, "still holds", "Ingest again");
    kith("ingest --edges ./edges.csv --store ./store --exclude ./out.txt").succeeded();
    kith(communities).succeeded();
  }

  @ParameterizedTest
  @CsvSource({
    "--edges ./edges.csv --encoding klingon, --encoding",
    "--edges ./edges.csv --separator two, --separator",
    "--edges ./edges.csv --decimal x, --decimal",
    "--edges ./edges.csv --from 03/04/2019, --from",
    "--edges ./edges.csv --time-format %Y, --time-format",
    "--edges ./edges.csv --time-format d/M/y-hh:mm, 12-hour",
    "--edges ./edges.csv --max-degree 0, --max-degree",
    "--edges ./edges.csv --bad-rows ./c.csv, c.csv",
    "--store ./store --min-count 2, --edges"
  })
  void wrongOptionsAreWrongUsage(String options, String named) {
    kith("communities --out ./c.csv " + options).failed(2, named);
  }
}
