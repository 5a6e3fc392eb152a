package dev.kith.storage.ingest;

import dev.kith.storage.Groups;
import dev.kith.storage.Store;
import dev.kith.storage.api.BadInputException;
import dev.kith.storage.api.EventSummary;
import dev.kith.storage.api.IngestSummary;
import dev.kith.storage.api.Inputs;
import dev.kith.storage.api.ReadOptions;
import dev.kith.storage.api.Role;
import dev.kith.storage.api.Sharing;
import dev.kith.storage.api.TableSummary;
import dev.kith.storage.api.UsageException;
import dev.kith.storage.cell.BadRow;
import dev.kith.storage.file.AtomicFile;
import dev.kith.storage.file.TempFolder;
import dev.kith.storage.format.ExclusionDigests;
import dev.kith.storage.format.Manifest;
import dev.kith.storage.format.StoreFolder;
import dev.kith.storage.read.OptOuts;
import dev.kith.storage.read.Shape;
import dev.kith.storage.read.Table;
import dev.kith.storage.task.Workers;
import java.lang.foreign.Arena;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Builds a store from tables. The heap that it takes grows with the people, not with the edges. */
public final class Ingest {
  private final Inputs inputs;
  private final Path scratch;
  private final StoreFolder store;
  private final Workers workers;
  private final ExclusionHistory history;
  private final OptOuts optOuts;
  private final IdTable ids;
  private final PairRows pairs;
  private final EventRows events;
  private final NodeRows nodes;
  private final GroupRows groups;
  private final List<TableSummary> tables = new ArrayList<>();
  private long excludedRows;
  private long nodeRows;
  private int groupColumn = -1;
  private boolean interactionsMatchNobody;

  private Ingest(
      Inputs inputs,
      Path scratch,
      StoreFolder store,
      ExclusionHistory history,
      IdTable ids,
      Workers workers) {
    this.inputs = inputs;
    this.scratch = scratch;
    this.store = store;
    this.workers = workers;
    this.history = history;
    this.optOuts = history.optOuts;
    this.ids = ids;
    this.pairs = new PairRows(scratch, ids, inputs.filters(), workers);
    this.events = new EventRows(scratch, pairs, inputs.filters(), inputs.readOptions(), workers);
    this.groups = new GroupRows(ids, optOuts, workers);
    this.nodes = new NodeRows(scratch, ids, inputs.filters(), workers);
  }

  /**
   * Makes {@code storeDir} hold the store of these inputs. A whole store of the same contents and
   * options is kept as it is. Any other store there is replaced in one step, and its {@code work}
   * folder goes with it unless the network turns out to be the same. A failure changes nothing. An
   * ingest that would restore people whom the store excluded is rejected.
   *
   * @param tempDir where to make a private folder for spills
   */
  public static IngestSummary run(
      Inputs inputs, Path storeDir, Path tempDir, Sharing sharing, Workers workers) {
    return run(inputs, storeDir, tempDir, sharing, workers, Runtime.getRuntime().maxMemory());
  }

  /** The same, with the ids kept as if the heap had this size. */
  static IngestSummary run(
      Inputs inputs,
      Path storeDir,
      Path tempDir,
      Sharing sharing,
      Workers workers,
      long heapBytes) {
    if (inputs.files().stream().filter(AtomicFile::isStandardStream).count() > 1) {
      throw new UsageException("Standard input (-) can stand for only one file.");
    }
    InputsKey key = InputsKey.of(inputs, sharing, workers);
    String keyHash = key == null ? null : key.toHex();
    IngestSummary reused = reuse(storeDir, keyHash, inputs, workers);
    if (reused != null) {
      workers.notice("The store " + storeDir + " already holds these inputs.");
      return reused;
    }
    try (StoreFolder store = StoreFolder.claim(storeDir, sharing);
        ExclusionHistory history = new ExclusionHistory(inputs, key, storeDir, workers);
        TempFolder scratch = TempFolder.create(tempDir);
        IdTable ids = new IdTable(workers.threads(), heapBytes);
        Arena arena = Arena.ofShared()) {
      return new Ingest(inputs, scratch.path(), store, history, ids, workers)
          .build(keyHash, sharing, arena);
    }
  }

  private static @Nullable IngestSummary reuse(
      Path storeDir, @Nullable String key, Inputs inputs, Workers workers) {
    Path badRows = inputs.readOptions().badRows();
    if (!Files.exists(storeDir.resolve(Manifest.FILE))) {
      return null;
    }
    try {
      Manifest manifest = Manifest.read(storeDir);
      if (key == null
          || !key.equals(manifest.inputs())
          || inputs.readmit() != null
          || !hasCurrentDigests(storeDir, manifest)
          || (badRows != null && !Files.exists(badRows))
          || (StoreFolder.hasLeftovers(storeDir, manifest) && Files.isWritable(storeDir))) {
        return null;
      }
      try (Store existing = Store.open(storeDir)) {
        existing.verify(workers);
        return existing.summary();
      }
    } catch (BadInputException e) {
      if (Manifest.isNewer(storeDir)) {
        throw e;
      }
      return null; // A damaged store is built again.
    }
  }

  /** False after a kill between writing the digests and replacing the manifest. */
  private static boolean hasCurrentDigests(Path storeDir, Manifest manifest) {
    return ExclusionDigests.read(storeDir, manifest.exclusionRevision()).getRevision()
        == Objects.requireNonNullElse(manifest.exclusionRevision(), 0);
  }

  private IngestSummary build(@Nullable String key, Sharing sharing, Arena arena) {
    readTables();
    if (ids.isPartlyOffHeap()) {
      workers.notice(
          "The ids did not all fit the heap. With a larger one (-Xmx), ingest is faster.");
    }
    Numbering numbering = new Numbering(ids, scratch, store, arena, workers);
    requireMatches(numbering);
    OddIds.notice(numbering, workers);
    AttributeWriter attributes = new AttributeWriter(numbering, optOuts, store, scratch, workers);
    if (inputs.nodes() != null) {
      attributes.write(nodes);
    }
    Buckets buckets = new Buckets(pairs, numbering, scratch, workers);
    MergedArcs merged = new MergedArcs(buckets, pairs.columns, inputs, scratch, workers);
    GraphWriter graph =
        new GraphWriter(merged, pairs.columns, inputs.filters().maxDegree(), workers);
    if (inputs.groups() != null) {
      graph.countGroups(groups.write(numbering, store, arena), groupColumn);
    }
    graph.write(buckets, store);
    if (graph.arcs == 0) {
      throw noEdges("--min-count or --max-degree dropped them all");
    }
    EventSummary eventSummary = inputs.events().isEmpty() ? null : writeEvents(buckets, numbering);

    IngestSummary summary =
        new IngestSummary(
            tables,
            numbering.size(),
            graph.arcs / 2,
            graph.directedTies,
            pairs.columns.sorted(),
            attributes.attributes.stream().map(Manifest.AttributeColumn::name).toList(),
            inputs.edges().isEmpty() ? 0 : merged.repeats,
            pairs.selfLoops.sum(),
            graph.peopleWithoutTies,
            graph.highestDegrees(numbering),
            nodes.strangers.sum() + pairs.unknownPeople.sum() + groups.strangers,
            merged.nonEdgeRows,
            attributes.conflicts,
            new IngestSummary.Dropped(
                optOuts.getMatchCount(),
                excludedRows,
                pairs.outsidePeriod.sum(),
                merged.weakEdges,
                graph.hubs(),
                graph.hubArcs / 2),
            eventSummary);
    workers.poll();
    store.commit(key, graph.counts, attributes.attributes, summary, history.writeDigests(sharing));
    return summary;
  }

  private EventSummary writeEvents(Buckets buckets, Numbering numbering) {
    EventSummary written =
        new EventWriter(events, buckets, scratch, workers)
            .write(numbering, store, inputs.readOptions().zoneOrUtc());
    if (written.count() == 0) {
      throw new BadInputException(
          "No event is left: none is both on an edge and, if there is a period, between --from and --until. The edges have ids such as "
              + BadRow.quote(numbering.leastId(0, pairs.peopleWithEdges()))
              + ". Check that the tables are of one network and write ids alike, or leave out --events.");
    }
    return written;
  }

  private void readTables() {
    ReadOptions options = inputs.readOptions();
    boolean longEdges = options.columns().containsKey(Role.KIND) && inputs.interactions().isEmpty();
    long edgeRows =
        inputs.edges().isEmpty()
            ? read(Shape.EVENTS_ALONE, inputs.events(), table -> events.read(table, true))
            : read(Shape.EDGES, inputs.edges(), table -> pairs.readEdges(table, longEdges));
    if (pairs.kept.sum() == 0) {
      throw noEdges(
          pairs.outsidePeriod.sum() > 0
              ? "none is between --from and --until"
              : edgeRows > 0
                  ? "every row ties a person to themselves"
                  : excludedRows > 0
                      ? "--exclude dropped them all"
                      : "it is empty but for a header");
    }
    if (inputs.nodes() != null) {
      nodeRows = read(Shape.NODES, List.of(inputs.nodes()), table -> nodes.read(table, workers));
    }
    if (!inputs.interactions().isEmpty()) {
      long rows = read(Shape.INTERACTIONS, inputs.interactions(), pairs::readInteractions);
      interactionsMatchNobody = rows > 0 && pairs.unknownPeople.sum() == rows;
    }
    if (!inputs.edges().isEmpty() && !inputs.events().isEmpty()) {
      read(Shape.EVENTS, inputs.events(), table -> events.read(table, false));
    }
    if (inputs.groups() != null) {
      groupColumn = pairs.columns.numberNew(Groups.COLUMN);
      read(Shape.GROUPS, List.of(inputs.groups()), groups::read);
    }
    pairs.requireOptionsUsed(options);
    TableSummary excludeList = optOuts.getListSummary();
    if (excludeList != null) {
      tables.add(excludeList);
    }
  }

  /** Reads a table, and returns how many of its rows were neither bad nor excluded. */
  private long read(Shape shape, List<Path> paths, Function<Table, TableSummary> reader) {
    Table table = new Table(shape, paths, inputs.readOptions(), workers).without(optOuts);
    if (!shape.makesEdges()) {
      table.about(ids::contains);
    }
    TableSummary summary = reader.apply(table);
    tables.add(summary);
    excludedRows += table.excludedRows();
    return summary.rows() - summary.badRows() - table.excludedRows();
  }

  /**
   * Refuses tables that have nobody in common with the edges, which most likely write ids in
   * another way.
   */
  private void requireMatches(Numbering numbering) {
    String inEdges = numbering.leastId(0, pairs.peopleWithEdges());
    history.requireNoneRestored(numbering);
    optOuts.requireNoMissingIds();
    history.requireMatch(numbering, inEdges);
    optOuts.requireNoLookalikes(
        IntStream.range(0, numbering.size()).mapToObj(numbering::id), workers);
    if (nodeRows > 0 && nodes.strangers.sum() == nodeRows) {
      throw noMatch("nodes", numbering.leastId(pairs.peopleWithEdges(), numbering.size()), inEdges);
    }
    String inGroups = groups.unmatchedId();
    if (inGroups != null) {
      throw noMatch("groups", inGroups, inEdges);
    }
    String unknown = pairs.anUnknownId();
    if (unknown != null && interactionsMatchNobody) {
      throw noMatch("interactions", unknown, inEdges);
    }
  }

  private BadInputException noMatch(String table, String itsId, String inEdges) {
    return new BadInputException(
        "No row of "
            + table
            + " is about the people in the edges. It has ids such as "
            + optOuts.quoteExample(itsId)
            + ", and they have ids such as "
            + BadRow.quote(inEdges)
            + ". Check that the tables are of one network and write ids alike.");
  }

  private BadInputException noEdges(String cause) {
    return new BadInputException(tables.getFirst().file() + " gives no edges: " + cause + ".");
  }
}
