package dev.kith.storage;

import dev.kith.storage.api.EventSummary;
import dev.kith.storage.api.IngestSummary;
import dev.kith.storage.format.EventFormat;
import dev.kith.storage.format.Manifest;
import dev.kith.storage.format.VerifiedBuffer;
import dev.kith.storage.task.Workers;
import java.lang.foreign.Arena;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * An open store. Its columns are mapped under one shared arena, so nothing that it hands out may be
 * used after {@link #close}.
 *
 * <p>Opening catches a missing, truncated or swapped file. Every value is verified before it is
 * returned; a job that reads most of them is faster if it calls {@link #verify} first.
 */
public final class Store implements AutoCloseable {
  private final Path directory;
  private final Manifest manifest;
  private final Arena arena;
  private final StoreColumns columns;
  private final Graph graph;
  private final Directions directions;
  private final Events events;
  private final @Nullable Groups groups;
  private final Ids ids;
  private final Interactions interactions;
  private final List<Attribute> attributes;

  private Store(Path directory, Manifest manifest, Arena arena, @Nullable ZoneId zone) {
    this.directory = directory;
    this.manifest = manifest;
    this.arena = arena;
    this.columns = new StoreColumns(directory, manifest, arena);
    this.graph = new Graph(columns.map(Manifest.OFFSETS), columns.map(Manifest.TARGETS));
    this.directions =
        new Directions(
            manifest.files().containsKey(Manifest.DIRECTIONS)
                ? columns.map(Manifest.DIRECTIONS)
                : VerifiedBuffer.EMPTY);
    this.ids = new Ids(columns.map(Manifest.INTEGER_IDS), texts(Manifest.TEXT_IDS));
    this.interactions = new Interactions(columns.map(Manifest.COUNTS), manifest.counts());
    this.events = mapEvents(zone);
    this.groups =
        manifest.files().containsKey(Manifest.GROUPS)
            ? new Groups(
                columns.map(Manifest.GROUP_OFFSETS),
                columns.map(Manifest.GROUPS),
                texts(Manifest.GROUP_NAMES))
            : null;
    this.attributes =
        IntStream.range(0, manifest.attributes().size()).mapToObj(this::attribute).toList();
  }

  public static Store open(Path directory) {
    return open(directory, null);
  }

  /** Opens a store with its events told {@linkplain Events#in in a zone}, or in their own. */
  @SuppressWarnings("MustBeClosedChecker") // The store owns the arena.
  public static Store open(Path directory, @Nullable ZoneId zone) {
    Manifest manifest = Manifest.read(directory);
    Arena arena = Arena.ofShared();
    try {
      return new Store(directory, manifest, arena, zone);
    } catch (RuntimeException e) {
      arena.close();
      throw e;
    }
  }

  public Path directory() {
    return directory;
  }

  /**
   * A hash of the content alone, in hex: the same network gives the same one however it was saved.
   */
  public String fingerprint() {
    return manifest.fingerprint();
  }

  public int people() {
    return graph.people();
  }

  public long edges() {
    return graph.arcs() / 2;
  }

  /** The size of all columns, on disk and when mapped. */
  public long bytes() {
    return manifest.files().values().stream().mapToLong(Manifest.Entry::bytes).sum();
  }

  public IngestSummary summary() {
    return manifest.summary();
  }

  public Graph graph() {
    return graph;
  }

  public Directions directions() {
    return directions;
  }

  public Ids ids() {
    return ids;
  }

  public Interactions interactions() {
    return interactions;
  }

  /** The events, of which there may be none. */
  public Events events() {
    return events;
  }

  /** Null if it was built without any. */
  public @Nullable Groups groups() {
    return groups;
  }

  /** The attributes, sorted by name. */
  public List<Attribute> attributes() {
    return attributes;
  }

  /** Verifies every column against its checksum, at the speed at which it can be read. */
  public void verify(Workers workers) {
    columns.verifyAll(workers, bytes());
  }

  /**
   * Throws if an ingest has replaced the store's content since it was opened. A job must not
   * publish anything after that, because the new store may exclude some of its nodes.
   */
  public void requireCurrent() {
    columns.requireCurrent();
  }

  private Events mapEvents(@Nullable ZoneId zone) {
    EventSummary summary = manifest.summary().events();
    if (summary == null) {
      return Events.none(graph);
    }
    Events stored =
        new Events(
            graph, columns.map(EventFormat.OFFSETS), columns.map(EventFormat.EVENTS), summary);
    return zone == null ? stored : stored.in(zone);
  }

  private Attribute attribute(int index) {
    Manifest.AttributeColumn column = manifest.attributes().get(index);
    String file = Manifest.attributeFile(index);
    return column.numeric()
        ? new Attribute.Numeric(column.name(), columns.map(file))
        : new Attribute.Text(column.name(), columns.map(file), texts(file));
  }

  private Texts texts(String list) {
    return new Texts(columns.map(Manifest.textsFile(list)), columns.map(Manifest.endsFile(list)));
  }

  @Override
  public void close() {
    arena.close();
  }
}
