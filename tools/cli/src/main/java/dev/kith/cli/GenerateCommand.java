package dev.kith.cli;

import static java.util.Objects.requireNonNullElse;

import dev.kith.Kith;
import dev.kith.api.GenerateOptions;
import dev.kith.api.GenerateOptions.Table;
import dev.kith.api.NetworkSize;
import dev.kith.storage.api.UsageException;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "generate",
    customSynopsis = "kith generate (--edges | --people | --events) N --out DIR [OPTIONS]",
    description = "Make a synthetic network of family, work and school circles.",
    footer = {
      "  kith generate --edges 1M --out network",
      "  kith generate --events 1M --out gifts",
      "  kith generate --edges 1B --out - | kith ingest --edges - --store big",
      "  kith generate --edges 1B --tables labels --survey 0.0005 --out network"
    })
final class GenerateCommand extends Job {
  private static final int EVENTS_AN_EDGE = 8;

  @Option(
      names = "--out",
      required = true,
      paramLabel = "DIR",
      description = "The folder for the tables; - writes the edges to standard output.")
  Path out;

  @Option(
      names = "--edges",
      paramLabel = "N",
      converter = Values.Count.class,
      description = "How many edges, such as 50000, 10M or 1.1B.")
  @Nullable Long edges;

  @Option(
      names = "--people",
      paramLabel = "N",
      converter = Values.Count.class,
      description = "How many people.")
  @Nullable Long people;

  @Option(
      names = {"--degree", "--mean-degree"},
      paramLabel = "D",
      description = "The mean number of friends. Default: 80, or less in a tiny network.")
  @Nullable Double degree;

  @Option(
      names = "--interactions",
      paramLabel = "N",
      description = "How many interaction columns. Default: 7.")
  @Nullable Integer interactions;

  @Option(
      names = "--events",
      paramLabel = "N",
      converter = Values.Count.class,
      description = "Also write so many gifts, at least one on each edge.")
  @Nullable Long events;

  @Option(
      names = "--year",
      paramLabel = "YEAR",
      description = "The year of the gifts. Default: 2024.")
  @Nullable Integer year;

  @Option(
      names = "--survey",
      paramLabel = "SHARE",
      description = "The share of people who label all their ties. Default: 0.03.")
  @Nullable Double surveyShare;

  @Option(names = "--subtypes", description = "Give labels a subtype, often empty, and a reporter.")
  boolean subtypes;

  @Option(names = "--text-ids", description = "Use text as ids, not integers.")
  boolean textIds;

  @Option(names = "--ordered-ids", description = "Give friends close ids. Default: shuffled.")
  boolean orderedIds;

  @Option(
      names = "--tables",
      paramLabel = "TABLE",
      split = ",",
      hideParamSyntax = true,
      description = "Write only these, with commas between: ${COMPLETION-CANDIDATES}.")
  @Nullable Set<GenerateOptions.Table> tables;

  @Mixin FileOptions files;

  @Option(names = "--groups", description = "Also write chat groups, some with telling names.")
  boolean groups;

  GenerateCommand(Terminal terminal) {
    super(terminal);
  }

  @Override
  public void run() {
    if (year != null && events == null) {
      throw new UsageException("--year is that of the gifts, so it needs --events N.");
    }
    GenerateOptions plain = GenerateOptions.to(out, size());
    GenerateOptions usual = events == null ? plain : plain.withEvents(events);
    Set<Table> wanted = new HashSet<>(requireNonNullElse(tables, usual.tables()));
    if (groups) {
      wanted.add(Table.GROUPS);
    }
    GenerateOptions options =
        usual
            .withTables(wanted)
            .withInteractions(requireNonNullElse(interactions, usual.interactions()))
            .withSurveyShare(requireNonNullElse(surveyShare, usual.surveyShare()))
            .withYear(requireNonNullElse(year, usual.year()))
            .withSubtypes(subtypes)
            .withTextIds(textIds)
            .withShuffledIds(!orderedIds);
    try (Kith kith = Kith.start(files.apply(settings()))) {
      tell(ResultAccount.of(options, summary.put("rows", kith.generate(options))));
    }
  }

  private NetworkSize size() {
    Long edges = this.edges;
    if (edges == null && events != null && (people == null || degree == null)) {
      edges = Math.ceilDiv(events, EVENTS_AN_EDGE);
    }
    if (edges != null && people != null) {
      if (degree != null) {
        throw new UsageException("Give at most two of --edges, --people and --degree.");
      }
      return NetworkSize.of(people, edges);
    } else if (edges != null) {
      return degree == null ? NetworkSize.ofEdges(edges) : NetworkSize.ofEdges(edges, degree);
    } else if (people != null) {
      return degree == null ? NetworkSize.ofPeople(people) : NetworkSize.ofPeople(people, degree);
    }
    throw new UsageException("Give the size, as --edges N, --people N or --events N.");
  }
}
