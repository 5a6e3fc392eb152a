package dev.kith.links;

import dev.kith.api.LinkMethod;
import dev.kith.api.LinkOptions;
import dev.kith.features.FeatureRow;
import dev.kith.job.Job;
import dev.kith.models.Examples;
import dev.kith.storage.task.Phase;
import java.util.stream.IntStream;

/** The pairs of many {@link Round}s, with their features. A place left unfilled has no weight. */
final class LinkExamples implements Examples {
  private static final int MOST_TIES = 50_000;

  /** A small graph has each tie hidden about so many times, each time in other company. */
  private static final int REPEATS = 5;

  private static final int MOST_HIDDEN = 1000;

  /** At most one tie in so many is hidden at once, so that the rest is like the whole graph. */
  private static final int HIDDEN_EVERY = 20;

  final int width;
  final int[] folds;
  final float[] resourceAllocation;
  final float[] degrees;
  private final float[] features;
  private final boolean[] drawn;
  private final boolean[] tied;

  LinkExamples(Job job, LinkGraph graph, LinkOptions options) {
    long edges = job.store().edges();
    int hidden = Math.clamp(edges / HIDDEN_EVERY, 1, MOST_HIDDEN);
    int rounds = (int) (Math.min(MOST_TIES, REPEATS * edges) / hidden);
    int size = 2 * hidden * rounds;
    width = PairFeatures.width(options.method(), graph);
    features = new float[size * width];
    folds = new int[size];
    resourceAllocation = new float[size];
    degrees = new float[size];
    drawn = new boolean[size];
    tied = new boolean[size];
    int[] sources =
        IntStream.range(0, job.graph().people())
            .filter(person -> !graph.isDirected() || graph.outDegree(person) > 0)
            .toArray();
    try (Phase phase = job.workers().phase("Describing hidden ties", size, "pairs")) {
      job.workers()
          .forEach(
              rounds,
              () ->
                  number -> {
                    long seed = job.seed("round " + number);
                    Round round = new Round(graph, hidden, options.negatives(), sources, seed);
                    describe(round, options.method(), 2 * hidden * number);
                    phase.advance(2L * hidden);
                  });
    }
  }

  private void describe(Round round, LinkMethod method, int first) {
    Pair pair = new Pair(round.view);
    PairFeatures writer = PairFeatures.of(method, pair);
    FeatureRow row = new FeatureRow().moveTo(features, first * width);
    for (int i = 0; i < round.size(); i++) {
      pair.moveTo(round.source(i), round.target(i));
      writer.write(row);
      folds[first + i] = round.fold(i);
      resourceAllocation[first + i] = pair.formula(LinkMethod.RESOURCE_ALLOCATION);
      degrees[first + i] = pair.formula(LinkMethod.PREFERENTIAL_ATTACHMENT);
      drawn[first + i] = true;
      tied[first + i] = round.isTie(i);
    }
  }

  /** The examples that are ties, or those that are not. */
  int[] where(boolean isTie) {
    return IntStream.range(0, size()).filter(i -> drawn[i] && tied[i] == isTie).toArray();
  }

  @Override
  public int size() {
    return drawn.length;
  }

  @Override
  public void copyInputs(int example, float[] into, int offset) {
    System.arraycopy(features, example * width, into, offset, width);
  }

  @Override
  public int firstClass(int example) {
    return tied[example] ? 1 : 0;
  }

  @Override
  public float weight(int example) {
    return drawn[example] ? 1 : 0;
  }
}
