package dev.kith.storage.format;

/**
 * How events lie in a store. An event is its <em>moment</em>, which is twice its time in
 * milliseconds plus 1 if the edge's greater person was the source, and then its amount as a double.
 */
public final class EventFormat {
  /** For each arc and one more, the number of its first event, as 8 bytes. */
  public static final String OFFSETS = "event-offsets";

  /** The events of each edge, under the arc from its lesser person, in order of time. */
  public static final String EVENTS = "events";

  public static final int BYTES = Long.BYTES + Double.BYTES;

  private EventFormat() {}

  public static long moment(long time, boolean fromLesser) {
    return time << 1 | (fromLesser ? 0 : 1);
  }

  public static long time(long moment) {
    return moment >> 1;
  }

  public static boolean fromLesser(long moment) {
    return (moment & 1) == 0;
  }
}
