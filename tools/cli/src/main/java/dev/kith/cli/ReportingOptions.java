package dev.kith.cli;

import dev.kith.SocialGraph;
import dev.kith.api.ReportOptions;
import dev.kith.storage.api.ReadOptions;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Whom a report shows. */
final class ReportingOptions {
  @Option(
      names = "--people",
      paramLabel = "FILE",
      description =
          "Up to "
              + ReportOptions.MOST_PEOPLE
              + " ids, one to a line. The report draws their ego networks, and names them and their friends. Default: it names nobody.")
  @Nullable Path people;

  ReportOptions options(Path out, SocialGraph graph, ReadOptions reading) {
    ReportOptions options = ReportOptions.to(out);
    return people == null ? options : options.withPeople(graph.readPeople(people, reading));
  }
}
