package dev.kith.storage;

import dev.kith.storage.api.BadInputException;
import dev.kith.storage.api.EventSummary;
import dev.kith.storage.api.ReadOptions;
import dev.kith.storage.format.EventFormat;
import dev.kith.storage.format.VerifiedBuffer;
import java.time.ZoneId;

/**
 * The payments, gifts or calls on each edge, in order of time: 16 bytes an event and 8 an arc, off
 * the heap. An edge's events lie under the arc from its lesser person, and the other arc has none,
 * so a loop over all arcs meets each event once. Thread-safe.
 */
public final class Events {
  /** The interaction column that holds each pair's number of events. */
  public static final String COLUMN = "events";

  private final Graph graph;
  private final VerifiedBuffer offsets;
  private final VerifiedBuffer events;
  private final EventSummary summary;
  private final ZoneId zone;

  Events(Graph graph, VerifiedBuffer offsets, VerifiedBuffer events, EventSummary summary) {
    this(graph, offsets, events, summary, ZoneId.of(summary.zone()));
  }

  private Events(
      Graph graph,
      VerifiedBuffer offsets,
      VerifiedBuffer events,
      EventSummary summary,
      ZoneId zone) {
    this.graph = graph;
    this.offsets = offsets;
    this.events = events;
    this.summary = summary;
    this.zone = zone;
  }

  /** Those of a store that has none. */
  static Events none(Graph graph) {
    EventSummary nothing = new EventSummary(0, 0, 0, 0, ReadOptions.UTC.getId(), false);
    return new Events(graph, VerifiedBuffer.EMPTY, VerifiedBuffer.EMPTY, nothing);
  }

  /** The same instants, told in another zone. Refuses times that depend on the zone of ingest. */
  public Events in(ZoneId other) {
    if (summary.localTimes() && !other.getRules().equals(zone.getRules())) {
      throw new BadInputException(
          "The store's events have times without an offset, which were read in the zone %s, and this job needs them in %s. Ingest them again with --zone %2$s."
              .formatted(zone, other));
    }
    return new Events(graph, offsets, events, summary, other);
  }

  public boolean isEmpty() {
    return size() == 0;
  }

  public long size() {
    return summary.count();
  }

  /** The zone in which days and hours are told. */
  public ZoneId zone() {
    return zone;
  }

  /** The first event's time, in milliseconds since 1970. */
  public long earliest() {
    return summary.earliest();
  }

  public long latest() {
    return summary.latest();
  }

  /** The arc that holds the events of one of a person's arcs: that arc itself, or its reverse. */
  public long edge(int person, long arc) {
    int friend = graph.target(arc);
    return person < friend ? arc : graph.findArc(friend, person);
  }

  /** The number of an {@link #edge}'s first event. For the number of arcs it is {@link #size}. */
  public long first(long edge) {
    return isEmpty() ? 0 : offsets.getLongAtIndex(edge);
  }

  public int count(long edge) {
    return (int) (first(edge + 1) - first(edge));
  }

  /** Milliseconds since 1970. */
  public long time(long event) {
    return EventFormat.time(moment(event));
  }

  /** Whether the edge's lesser person was the source. */
  public boolean fromLesser(long event) {
    return EventFormat.fromLesser(moment(event));
  }

  /** NaN if it is missing. Two amounts are equal as doubles if they are equal as decimals. */
  public double amount(long event) {
    return Double.longBitsToDouble(events.getLong(event * EventFormat.BYTES + Long.BYTES));
  }

  private long moment(long event) {
    return events.getLong(event * EventFormat.BYTES);
  }
}
