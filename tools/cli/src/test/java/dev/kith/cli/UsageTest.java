package dev.kith.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import picocli.CommandLine;

class UsageTest {
  private static final Terminal SILENT =
      new Terminal(OutputStream.nullOutputStream(), OutputStream.nullOutputStream(), false, 80);

  @TempDir Path folder;

  private static Collection<CommandLine> commands() {
    return Main.parser(SILENT).getSubcommands().values();
  }

  @Test
  void everyCommandHasHelpWhoseExamplesParse() {
    for (CommandLine command : commands()) {
      String name = command.getCommandName();
      String help = Outcome.of(folder, name + " --help").succeeded().out();
      assertThat(help)
          .contains("--threads", "--seed", "--quiet", "Examples:")
          .doesNotContain("${", "null");
      assertThat(help.lines()).allMatch(line -> line.length() <= 80);
      assertThat(Outcome.of(folder, "help " + name).out()).isEqualTo(help);
      String examples = help.substring(help.indexOf("Examples:") + "Examples:".length());
      for (String example : examples.replace("\\\n", "").strip().split("[\n|]", -1)) {
        String[] args = example.strip().substring("kith ".length()).split(" +", -1);
        assertThat(Main.parser(SILENT, args).parseArgs(args).hasSubcommand()).isTrue();
      }
    }
  }

  @Test
  void theDocsNameEveryCommandAndOption() throws IOException {
    Path docs = Path.of(System.getProperty("kith.root"), "docs");
    StringBuilder text = new StringBuilder();
    try (var pages = Files.newDirectoryStream(docs, "*.md")) {
      for (Path page : pages) {
        text.append(Files.readString(page));
      }
    }
    for (CommandLine command : commands()) {
      assertThat(docs.resolve("cli.md"))
          .content()
          .contains("[`" + command.getCommandName() + "`](");
      List<String> missing =
          command.getCommandSpec().optionsMap().keySet().stream()
              .filter(option -> text.indexOf(option) < 0)
              .toList();
      assertThat(missing).as("options that no page of docs/ names").isEmpty();
    }
  }

  @Test
  void versionNamesTheBuild() {
    assertThat(Outcome.of(folder, "--version").succeeded().out())
        .startsWith("kith ")
        .contains("Java ");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          ""                                             | Name a command: demo, run
          trian                                          | Did you mean 'train'?
          run --edges e --lables l --out o               | Did you mean '--labels'?
          run --edges e --labels l --output=o            | Did you mean '--out'?
          --verison                                      | Did you mean '--version'?
          --threads 2 run                                | go after the command
          ingest --store s --edges                       | A value is missing: --edges
          ingest --edges e --store -                     | must be a folder
          run --edges - --labels - --out o               | only one file
          run --edges e --labels - --out o.xlsx          | Kith writes .csv
          run edges.csv                                  | Unexpected 'edges.csv'
          run --edges e --out o                          | --labels
          run --labels l --out o                         | --edges FILE
          run --edges e --labels l --out o --method locec | Did you mean 'locec-cnn'?
          run --edges e --labels l --out o --without vote | Did you mean 'votes'?
          run --edges e --labels l --out o --min-confidence 50 | from 0 to 1
          run --edges e --labels l --out=                | the path is empty
          ingest --edges e --store s --threads 0         | threads
          ingest --edges e --store s --threads two       | 'two' is not a whole number
          predict --store s --model m --out o --labels l --no-labels | not both
          info                                           | --store DIR
          evaluate --labels l                            | --predictions
          evaluate --labels l --predictions p --folds 3  | --folds
          estimate                                       | --edges N
          estimate --edges 1M --labels l.csv             | counts too
          estimate --edges 1M --people 3B                | number of people
          generate --out o                               | --edges N
          generate --out o --edges lots                  | 10M
          generate --out o --edges 1k --degree 80        | too dense
          generate --out - --edges 1k --tables edges,nodes | one table
          """)
  void aMistakeGetsOneMessageAndExitCode2(String commandLine, String advice) {
    Outcome outcome = Outcome.of(folder, commandLine);
    outcome.failed(2, advice);
    assertThat(outcome.err().lines()).hasSizeLessThanOrEqualTo(2);
  }
}
