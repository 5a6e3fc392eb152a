package dev.kith.features;

import dev.kith.ego.EgoNetwork;
import dev.kith.events.Log;
import dev.kith.events.Sequence;
import dev.kith.models.Casm;
import dev.kith.models.Network;
import it.unimi.dsi.fastutil.ints.Int2IntMap;
import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import java.util.List;

/** The mean vector of the amounts of a tie's latest events, and that of their dates. */
public final class MeanEvent implements FeatureGroup {
  private final EgoNetwork network;
  private final Sequence sequence;
  private final Network amounts;
  private final Network dates;
  private final Int2IntMap tokenOfDay = new Int2IntOpenHashMap();
  private final int[] tokens = new int[EventSteps.MOST];
  private final float[] sum = new float[Casm.EMBEDDING];

  /** The networks are linear, and hold the vectors. The first of the days is date 1. */
  public MeanEvent(Ego ego, Log log, Network amounts, Network dates, List<Integer> days) {
    network = ego.network();
    sequence = log.newSequence();
    this.amounts = amounts;
    this.dates = dates;
    days.forEach(day -> tokenOfDay.put((int) day, tokenOfDay.size() + 1));
  }

  @Override
  public int width() {
    return 2 * Casm.EMBEDDING;
  }

  @Override
  public List<Clue> clues() {
    return List.of(new Clue(Clue.SEQUENCE, width()));
  }

  @Override
  public void prepare() {}

  @Override
  public void write(int member, FeatureRow row) {
    sequence.read(network.ego(), network.firstArc() + member, EventSteps.MOST);
    for (int step = 0; step < sequence.size(); step++) {
      tokens[step] = sequence.amount(step);
    }
    putMean(amounts, row);
    for (int step = 0; step < sequence.size(); step++) {
      tokens[step] = tokenOfDay.get(sequence.day(step));
    }
    putMean(dates, row);
  }

  private void putMean(Network vectors, FeatureRow row) {
    vectors.sumRows(tokens, sequence.size(), sum);
    row.putScaled(sum, 0, sum.length, 1f / Math.max(1, sequence.size()));
  }
}
