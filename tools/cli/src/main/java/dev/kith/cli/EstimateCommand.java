package dev.kith.cli;

import static java.util.Objects.requireNonNullElse;

import dev.kith.Kith;
import dev.kith.SocialGraph;
import dev.kith.api.Divider;
import dev.kith.api.JobSize;
import dev.kith.api.Method;
import dev.kith.api.Needs;
import dev.kith.api.TrainOptions;
import dev.kith.storage.api.UsageException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
    name = "estimate",
    customSynopsis = "kith estimate (--edges N | --store DIR | --edges FILE...) [OPTIONS]",
    description = {
      "Say how much memory, disk and time a run would take.",
      "--edges, --interactions and --labels take a count in place of files."
    },
    footer = {
      "  kith estimate --edges 1B --people 25M --interactions 2 --threads 64",
      "  kith estimate --store store --labels labels.csv --json"
    })
final class EstimateCommand extends GraphJob {
  @Spec CommandSpec spec;

  @Option(
      names = "--people",
      paramLabel = "N",
      converter = Values.Count.class,
      description = "How many people, with --edges N. Default: one for 40 edges.")
  @Nullable Long people;

  @Option(
      names = "--labels",
      paramLabel = "N|FILE",
      description = "The labels, or their number. Default: 100k.")
  @Nullable Path labels;

  @Option(
      names = "--types",
      paramLabel = "N",
      description =
          "How many types, or subtypes if there are any. Default: those of the labels, or 4.")
  @Nullable Integer types;

  @Option(names = "--method", paramLabel = "METHOD", description = TrainingOptions.METHODS)
  Method method = TrainOptions.DEFAULTS.method();

  @Option(
      names = "--divider",
      paramLabel = "DIVIDER",
      description = TrainingOptions.DIVIDERS + " Default: ${DEFAULT-VALUE}.")
  Divider divider = TrainOptions.DEFAULTS.divider();

  @Option(names = "--json", description = "Write JSON.")
  boolean json;

  @Mixin FileOptions.WithTemp files;

  EstimateCommand(Terminal terminal) {
    super(terminal);
  }

  @Override
  public void run() {
    TrainOptions options = TrainOptions.DEFAULTS.withMethod(method).withDivider(divider);
    new ApplicableOptions(spec, List.of(options)).requireDivider();
    try (Kith kith = Kith.start(files.apply(settings(), store, null))) {
      Long edges = countIn(inputs.edges);
      Needs needs =
          edges == null ? ofGraph(kith, options) : kith.estimate(ofCounts(edges), options);
      terminal.result(json ? Text.json(needs) : describe(needs));
    }
  }

  private JobSize ofCounts(long edges) {
    Long interactions = countIn(inputs.interactions);
    if (store != null
        || inputs.nodes != null
        || labelFile() != null
        || (interactions == null && !inputs.interactions.isEmpty())) {
      throw new UsageException("With a count of edges, give the rest as counts too, not as files.");
    }
    JobSize size = people == null ? JobSize.ofEdges(edges) : JobSize.of(people, edges);
    return withLabelCounts(
        interactions == null
            ? size
            : size.withInteractions(Math.clamp(interactions, 0, Integer.MAX_VALUE)));
  }

  private Needs ofGraph(Kith kith, TrainOptions options) {
    if (people != null || !hasGraph()) {
      throw new UsageException(
          "Give the size as --edges N [--people N], or the graph as --store DIR or --edges FILE.");
    }
    Path labelFile = labelFile();
    check(Stream.of(labelFile), null);
    try (SocialGraph graph = openSilently(kith)) {
      JobSize size =
          withLabelCounts(
              labelFile == null
                  ? graph.size()
                  : graph.size(graph.readLabels(labelFile, reading.options())));
      return graph.estimate(size.types(), size.labels(), options);
    }
  }

  private JobSize withLabelCounts(JobSize size) {
    Long count = labels == null ? null : countIn(List.of(labels));
    return size.withTypes(requireNonNullElse(types, size.types()))
        .withLabels(requireNonNullElse(count, size.labels()));
  }

  private @Nullable Path labelFile() {
    return labels == null || countIn(List.of(labels)) != null ? null : labels;
  }

  /** The count that an option's one value stands for, unless a file has that name. */
  private static @Nullable Long countIn(List<Path> values) {
    return values.size() == 1 && !Files.exists(values.getFirst())
        ? Values.count(values.getFirst().toString())
        : null;
  }

  private static String describe(Needs needs) {
    JobSize size = needs.size();
    TextTable table = new TextTable();
    table.add("heap (-Xmx)", Text.bytes(needs.heapBytes()));
    table.add("  allowed here", Text.bytes(needs.heapLimitBytes()));
    table.add("mapped memory", Text.bytes(needs.mappedBytes()));
    table.add("disk, at the peak", Text.bytes(needs.diskBytes()));
    table.add("  store", Text.bytes(needs.storeBytes()));
    table.add("  work", Text.bytes(needs.workBytes()));
    table.add("  predictions as CSV", Text.bytes(needs.outputBytes()));
    table.add("  spills, gone after ingest", Text.bytes(needs.spillBytes()));
    table.add("CPU time", Text.duration(Duration.ofSeconds(needs.cpuSeconds())));
    table.add(
        "  on " + Text.count(needs.threads(), "thread", "threads"),
        Text.duration(Duration.ofSeconds(needs.seconds())));
    return Text.format(
        "For %,d people and %,d edges with %s,\nand %s of %s, a run takes about:\n%s\nTime is a rough guide: it depends on the processor and on how clustered the graph is.",
        size.people(),
        size.edges(),
        Text.count(size.interactions(), "interaction column", "interaction columns"),
        Text.count(size.labels(), "label", "labels"),
        Text.count(size.types(), "type", "types"),
        table);
  }
}
