package dev.kith.types;

import static dev.kith.labels.LabelIndex.ABSENT;
import static dev.kith.labels.Taxonomy.NONE;

import dev.kith.combine.EdgeScores;
import dev.kith.combine.Verdict;
import dev.kith.divide.Scratch;
import dev.kith.labels.LabelIndex;
import dev.kith.labels.Taxonomy;
import org.jspecify.annotations.Nullable;

/**
 * The predictions for one ego's ties, by member. A labelled tie has its label, with certainty.
 * Types are numbered as in {@link Basis#types}. A worker owns it.
 */
public final class TypedTies {
  private final EdgeScores edges;
  private final LabelIndex labels;
  private final Verdict verdict;
  private final int types;
  private final double minConfidence;
  private int slot;
  private int[] chosen = new int[0];
  private int[] answers = new int[0];
  private float[] probabilities = new float[0];

  TypedTies(EdgeScores edges, LabelIndex labels, Verdict verdict, int types, double minConfidence) {
    this.edges = edges;
    this.labels = labels;
    this.verdict = verdict;
    this.types = types;
    this.minConfidence = minConfidence;
  }

  public void moveTo(int ego) {
    edges.moveTo(ego, true);
    slot = labels.slot(ego);
    chosen = Scratch.fit(chosen, size());
    answers = Scratch.fit(answers, size());
    probabilities = Scratch.zeros(probabilities, Math.multiplyExact(size(), types));
    for (int member = 0; member < size(); member++) {
      int label = labels.find(slot, friend(member));
      if (label == ABSENT) {
        verdict.decide(edges.of(member));
        chosen[member] = verdict.type();
        answers[member] = verdict.answer();
        float[] byType = verdict.probabilities();
        System.arraycopy(byType, 0, probabilities, member * types, byType.length);
      } else {
        chosen[member] = labels.labels().type(label);
        answers[member] = chosen[member];
        probabilities[member * types + chosen[member]] = 1;
      }
    }
  }

  /** The number of friends. */
  public int size() {
    return edges.end();
  }

  /** The number of types. */
  public int types() {
    return types;
  }

  /** The person who is this member. */
  public int friend(int member) {
    return edges.friend(member);
  }

  /** The tie's type, or {@link Taxonomy#NONE} if it is too doubtful to have one. */
  public int type(int member) {
    return confidence(member) >= minConfidence ? answers[member] : NONE;
  }

  /** The type that the tie would have if no confidence were too low. */
  public int choice(int member) {
    return chosen[member];
  }

  /** The subtype's name as in the tie's row of predictions, which decides the tie again. */
  public @Nullable String subtype(int member) {
    int type = type(member);
    int label = labels.find(slot, friend(member));
    int subtype = label == ABSENT ? NONE : labels.labels().subtype(label);
    if (subtype == NONE && type != NONE && type < verdict.probabilities().length) {
      verdict.decide(edges.of(member));
      subtype = verdict.subtype(type);
      if (subtype != NONE
          && confidence(member) * verdict.shareOfType(type, subtype) < minConfidence) {
        return null;
      }
    }
    return subtype == NONE ? null : labels.labels().taxonomy().subtypes(type).get(subtype);
  }

  public float confidence(int member) {
    return probability(member, chosen[member]);
  }

  public float probability(int member, int type) {
    return probabilities[member * types + type];
  }

  /** Whether the type is a label, and no prediction. */
  public boolean given(int member) {
    return labels.find(slot, friend(member)) != ABSENT;
  }
}
