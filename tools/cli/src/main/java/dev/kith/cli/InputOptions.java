package dev.kith.cli;

import dev.kith.storage.api.Filters;
import dev.kith.storage.api.Inputs;
import dev.kith.storage.api.ReadOptions;
import dev.kith.storage.api.UsageException;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Option;
import picocli.CommandLine.TypeConversionException;

/** The tables that make up a graph. */
@Section(Section.Heading.GRAPH)
final class InputOptions {
  @Option(
      names = "--edges",
      paramLabel = "FILE...",
      arity = "1..*",
      hideParamSyntax = true,
      description =
          "Who is tied to whom: source,target, then any counts of interactions. Files, folders of parts, or - for standard input.")
  List<Path> edges = new ArrayList<>();

  @Option(
      names = "--events",
      paramLabel = "FILE...",
      arity = "1..*",
      hideParamSyntax = true,
      description =
          "Payments, gifts or calls: source,target,time,amount. Without --edges, they make the graph.")
  List<Path> events = new ArrayList<>();

  @Option(
      names = "--directed",
      description = "A tie leads from source to target. This matters to links; types ignore it.")
  boolean directed;

  @Option(
      names = "--nodes",
      paramLabel = "FILE",
      description = "People's attributes: id, then numbers or text.")
  @Nullable Path nodes;

  @Option(
      names = "--groups",
      paramLabel = "FILE",
      description = "Chat groups: group,person, and optionally name.")
  @Nullable Path groups;

  @Option(
      names = "--interactions",
      paramLabel = "FILE...",
      arity = "1..*",
      hideParamSyntax = true,
      description = "More counts for those ties, in columns or as source,target,kind[,count].")
  List<Path> interactions = new ArrayList<>();

  @Option(
      names = "--columns",
      paramLabel = "NAME",
      split = ",",
      description = "The count columns or kinds to keep, or none. Default: all.")
  @Nullable List<String> columns;

  @Option(
      names = "--attributes",
      paramLabel = "NAME",
      split = ",",
      description = "The columns of nodes to keep, or none. Default: all.")
  @Nullable List<String> attributes;

  @Option(
      names = "--categories",
      paramLabel = "NAME",
      split = ",",
      description = "Columns of nodes that are text though they hold numbers.")
  List<String> categories = new ArrayList<>();

  @Option(
      names = "--min-count",
      paramLabel = "N",
      description = "Drop pairs whose counts, or rows of a log, add up to less.")
  double minCount = Filters.NONE.minCount();

  @Option(
      names = "--max-degree",
      paramLabel = "N",
      description = "Drop the ties of anyone with more friends.")
  int maxDegree = Filters.NONE.maxDegree();

  @Option(
      names = "--from",
      paramLabel = "TIME",
      converter = Time.class,
      description =
          "Keep rows of a log from this time on, such as 2019-02-14 or 2019-02-14T09:30+08:00.")
  @Nullable String from;

  @Option(
      names = "--until",
      paramLabel = "TIME",
      converter = Time.class,
      description = "Keep rows of a log before this time.")
  @Nullable String until;

  @Option(
      names = "--readmit",
      paramLabel = "FILE",
      description = "People who have withdrawn their opt-out, whom the store may hold again.")
  @Nullable Path readmit;

  /** Whether the user gave any of these options. */
  boolean given() {
    return !edges.isEmpty()
        || !events.isEmpty()
        || !interactions.isEmpty()
        || nodes != null
        || groups != null
        || readmit != null
        || directed
        || !filters(ReadOptions.UTC).equals(Filters.NONE);
  }

  Inputs inputs(ReadOptions reading) {
    if (edges.isEmpty() && events.isEmpty() && given()) {
      throw new UsageException(
          "Nodes, groups, interactions, direction, filters and --readmit apply as a store is built, so they need --edges or --events too.");
    }
    return Inputs.of(edges, events)
        .withFilters(filters(reading.zoneOrUtc()))
        .withInteractions(interactions)
        .withNodes(nodes)
        .withGroups(groups)
        .withDirected(directed)
        .withReadmit(readmit)
        .withReadOptions(reading);
  }

  private Filters filters(ZoneId zone) {
    return new Filters(
        chosen(columns),
        chosen(attributes),
        categories,
        minCount,
        maxDegree,
        time(from, zone),
        time(until, zone));
  }

  private static @Nullable Instant time(@Nullable String text, ZoneId zone) {
    return text == null ? null : Filters.time(text, zone);
  }

  private static @Nullable List<String> chosen(@Nullable List<String> names) {
    return List.of("none").equals(names) ? List.of() : names;
  }

  /** Checks a time, which is read later, when the zone is known. */
  static final class Time implements ITypeConverter<String> {
    @Override
    public String convert(String text) {
      try {
        Filters.time(text, ReadOptions.UTC);
        return text;
      } catch (UsageException e) {
        throw new TypeConversionException(e.getMessage());
      }
    }
  }
}
