package dev.kith.features;

import dev.kith.ego.EgoNetwork;
import dev.kith.events.Almanac;
import dev.kith.events.Log;
import dev.kith.events.Sequence;
import dev.kith.events.Tokens;
import dev.kith.models.kernel.Kernels;
import java.util.List;

/** A tie's latest events as {@link dev.kith.models.Casm} reads them, seen from the ego. */
public final class EventSteps implements FeatureGroup {
  public static final int MOST = 50;

  /** Direction, size of the amount, time since the last event, and the hour on a circle. */
  public static final int EXTRAS = 5;

  public static final int WIDTH = 1 + MOST * (2 + EXTRAS);

  private static final float MINUTE = 60_000;

  /** The network does not standardise these, so logarithms are brought to about 1. */
  private static final float LOG_SCALE = 0.25f;

  private static final float[] SINES = new float[Tokens.HOURS];

  static {
    for (int hour = 0; hour < SINES.length; hour++) {
      SINES[hour] = (float) StrictMath.sin(2 * Math.PI * hour / SINES.length);
    }
  }

  private final EgoNetwork network;
  private final Sequence sequence;
  private final Almanac almanac;

  public EventSteps(Ego ego, Log log, Almanac almanac) {
    network = ego.network();
    sequence = log.newSequence();
    this.almanac = almanac;
  }

  @Override
  public int width() {
    return WIDTH;
  }

  @Override
  public List<Clue> clues() {
    return List.of(new Clue(Clue.SEQUENCE, WIDTH));
  }

  @Override
  public void prepare() {}

  @Override
  public void write(int member, FeatureRow row) {
    sequence.read(network.ego(), network.firstArc() + member, MOST);
    row.put(sequence.size());
    for (int step = 0; step < sequence.size(); step++) {
      float amount = (float) Math.abs(sequence.value(step));
      float minutes = (sequence.time(step) - sequence.time(Math.max(0, step - 1))) / MINUTE;
      row.put(sequence.amount(step));
      row.put(almanac.token(sequence.day(step)));
      row.put(sequence.sent(step) ? 1 : -1);
      row.put(Float.isFinite(amount) ? LOG_SCALE * Kernels.log1p(amount) : 0);
      row.put(LOG_SCALE * Kernels.log1p(minutes) - 1);
      row.put(SINES[sequence.hour(step)]);
      row.put(SINES[(sequence.hour(step) + SINES.length / 4) % SINES.length]);
    }
    row.putZeros((MOST - sequence.size()) * (2 + EXTRAS));
  }
}
