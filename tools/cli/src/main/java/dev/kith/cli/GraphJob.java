package dev.kith.cli;

import dev.kith.Kith;
import dev.kith.LabelSet;
import dev.kith.Model;
import dev.kith.SocialGraph;
import dev.kith.api.PredictSummary;
import dev.kith.api.Validation;
import dev.kith.storage.api.BadInputException;
import dev.kith.storage.api.UsageException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** A command that works on a graph, which is given as tables or as a store. */
@Section(Section.Heading.GRAPH)
abstract class GraphJob extends Job {
  @Mixin InputOptions inputs;
  @Mixin ReadingOptions reading;

  @Option(
      names = "--store",
      converter = Values.Folder.class,
      paramLabel = "DIR",
      description =
          "The store to read; together with tables, the store to build from them and keep.")
  @Nullable Path store;

  GraphJob(Terminal terminal) {
    super(terminal);
  }

  boolean hasGraph() {
    return store != null || inputs.given();
  }

  /** Refuses, before any long work, what would stop the command after it. */
  void check(Stream<@Nullable Path> toRead, @Nullable Path table, @Nullable Path... others) {
    if (!hasGraph()) {
      throw new UsageException("Give the graph, as --edges FILE, --events FILE or --store DIR.");
    }
    List<Path> read =
        new ArrayList<>(inputs.given() ? inputs.inputs(reading.options()).files() : List.of());
    for (Path file : toRead.filter(Objects::nonNull).toList()) {
      if (!Values.isStandardStream(file) && Files.notExists(file)) {
        throw new BadInputException("Cannot read " + file + ": no such file or folder.");
      }
      read.add(file);
    }
    if (read.stream().filter(Values::isStandardStream).count() > 1) {
      throw new UsageException("Standard input (-) can stand for only one file.");
    }
    if (table != null) {
      Kith.checkTableOutput(table, read);
    }
    Set<Path> written = new HashSet<>();
    for (Path file :
        Stream.concat(Stream.of(table, reading.badRows), Arrays.stream(others))
            .filter(Objects::nonNull)
            .toList()) {
      Kith.checkOutput(file, read);
      Path place = Kith.resolveOutput(file);
      if (!written.add(place)) {
        throw new UsageException("Two results cannot both go to " + file + ".");
      }
      if (store != null
          && !Values.isStandardStream(file)
          && place.startsWith(Kith.resolveOutput(store))) {
        throw new UsageException("Cannot write " + file + ": choose a path outside the store.");
      }
    }
  }

  /** The graph, with an account of the tables if there were any to read. */
  SocialGraph openGraph(Kith kith) {
    SocialGraph graph = openSilently(kith);
    if (store != null) {
      summary.watchStore(graph::isCurrent);
    }
    summary.put("graph", graph.info());
    if (inputs.given()) {
      tell(IngestAccount.of(graph.info().summary()));
    }
    return graph;
  }

  /** The same, with times read in the model's zone. */
  SocialGraph openGraph(Kith kith, Model model) {
    String zone = model.info().zone();
    ZoneId asked = reading.options().zone();
    if (zone != null && asked != null && !asked.getRules().equals(ZoneId.of(zone).getRules())) {
      throw new UsageException(
          "The model tells days in the zone "
              + zone
              + ". Leave out --zone, or train a model with it.");
    }
    if (zone != null && !inputs.events.isEmpty()) {
      reading.zone = zone;
    }
    return openGraph(kith);
  }

  SocialGraph openSilently(Kith kith) {
    if (store == null) {
      return kith.ingest(inputs.inputs(reading.options()));
    }
    return inputs.given()
        ? kith.ingest(inputs.inputs(reading.options()), store)
        : kith.open(store, reading.options());
  }

  void tell(PredictSummary predictions, Path out) {
    summary.put("predictions", predictions);
    tell(ResultAccount.of(predictions, out));
  }

  void tell(Validation validation) {
    summary.put("validation", validation);
    tell(ScoreAccount.of(validation));
  }

  /** Whether the command reads the store only around a few nodes. */
  boolean isLocalQuery() {
    return false;
  }

  LabelSet readLabels(SocialGraph graph, Path file) {
    LabelSet labels =
        isLocalQuery()
            ? graph.readQueryLabels(file, reading.options())
            : graph.readLabels(file, reading.options());
    summary.put("labels", labels.summary());
    tell(IngestAccount.of(labels.summary()));
    return labels;
  }
}
