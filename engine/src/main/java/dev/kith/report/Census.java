package dev.kith.report;

import static dev.kith.labels.Taxonomy.NONE;

import dev.kith.job.Job;
import dev.kith.job.Ranges;
import dev.kith.storage.Graph;
import dev.kith.types.Predictions;
import dev.kith.types.TypedEgo;
import it.unimi.dsi.fastutil.floats.FloatArrayList;
import it.unimi.dsi.fastutil.ints.IntArrayList;

/**
 * The ties and local communities of a sample of egos, as predicted. A tie is counted at its end
 * with fewer friends, so that each has the same chance of being seen and hubs weigh no more.
 */
final class Census {
  private static final float GIVEN = -1;

  private final Graph graph;
  private final EgoSample sample;

  // An ego has a place in these for each friend, and its communities take the first few.
  private final int[] starts;
  private final int[] tieTypes;
  private final float[] tieConfidences;
  private final int[] sizes;
  private final int[] types;

  /** The ties that have a type, by a label or by the model. */
  final TieList typed = new TieList();

  /** The type, or NONE, and the confidence of each tie without a label. */
  final IntArrayList predicted = new IntArrayList();

  final FloatArrayList confidences = new FloatArrayList();
  final IntArrayList communitySizes = new IntArrayList();
  final IntArrayList communityTypes = new IntArrayList();
  private int ties;

  Census(Job job, Predictions predictions, EgoSample sample) {
    this.sample = sample;
    graph = job.graph();
    int[] egos = sample.people();
    starts = new int[egos.length + 1];
    for (int position = 0; position < egos.length; position++) {
      starts[position + 1] = starts[position] + graph.degree(egos[position]);
    }
    tieTypes = new int[starts[egos.length]];
    tieConfidences = new float[tieTypes.length];
    sizes = new int[tieTypes.length];
    types = new int[tieTypes.length];
    job.forEach(
        "Reading the result for the report",
        Ranges.of(graph, egos),
        () -> {
          TypedEgo ego = predictions.newEgo();
          return position -> {
            ego.moveTo(egos[position]);
            note(ego, starts[position]);
          };
        });
    for (int position = 0; position < egos.length; position++) {
      gather(egos[position], starts[position]);
    }
  }

  private void note(TypedEgo ego, int start) {
    for (int member = 0; member < ego.ties().size(); member++) {
      tieTypes[start + member] = ego.ties().type(member);
      tieConfidences[start + member] =
          ego.ties().given(member) ? GIVEN : ego.ties().confidence(member);
    }
    for (int community = 0; community < ego.communities().count(); community++) {
      sizes[start + community] = ego.communities().size(community);
      types[start + community] = ego.type(community);
    }
  }

  private void gather(int ego, int start) {
    int degree = graph.degree(ego);
    for (int member = 0; member < degree; member++) {
      int place = start + member;
      long arc = graph.firstArc(ego) + member;
      int friend = graph.target(arc);
      if (degree < graph.degree(friend) || (degree == graph.degree(friend) && ego < friend)) {
        gatherTie(ego, arc, place);
      }
      if (sizes[place] > 0) {
        communitySizes.add(sizes[place]);
        communityTypes.add(types[place]);
      }
    }
  }

  private void gatherTie(int ego, long arc, int place) {
    ties++;
    if (tieTypes[place] != NONE) {
      typed.add(ego, arc, tieTypes[place]);
    }
    if (tieConfidences[place] != GIVEN) {
      predicted.add(tieTypes[place]);
      confidences.add(tieConfidences[place]);
    }
  }

  /** Those without a type too. */
  int ties() {
    return ties;
  }

  /** What the figures rest on, as a sentence. */
  String coverage() {
    return sample.whole()
        ? "Every tie and local community is counted."
        : "The graph is large, so these figures come from a random sample of %s, with %s and %s."
            .formatted(
                Words.count(sample.people().length, "person", "people"),
                Words.count(ties, "tie", "ties"),
                Words.count(communitySizes.size(), "local community", "local communities"));
  }

  boolean whole() {
    return sample.whole();
  }
}
