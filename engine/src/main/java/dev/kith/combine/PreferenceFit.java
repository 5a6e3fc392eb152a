package dev.kith.combine;

import it.unimi.dsi.fastutil.floats.FloatArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Finds the {@link Preference preferences} with the best macro-F1 on held-out edges.
 *
 * <p>Giving one more edge a type raises that type's F1 by 2 (p - F1 / 2) / (edges of the type +
 * edges given it). That is a weight and a threshold, which in turn change the F1, so they are found
 * by iteration. Calibrated probabilities stand in for the labels: the same in expectation, and far
 * less noisy where a type has few labels.
 */
final class PreferenceFit {
  private static final int ROUNDS = 12;

  private final int types;
  private final FloatArrayList probabilities = new FloatArrayList();
  private final FloatArrayList importances = new FloatArrayList();
  private final double[] totals;

  PreferenceFit(int types) {
    this.types = types;
    totals = new double[types];
  }

  void add(float[] byType, float importance) {
    probabilities.addElements(probabilities.size(), byType);
    importances.add(importance);
    for (int type = 0; type < types; type++) {
      totals[type] += importance * byType[type];
    }
  }

  List<Preference> fit() {
    Preference[] current = new Preference[types];
    Arrays.fill(current, Preference.NEUTRAL);
    Preference[] best = current;
    double bestScore = 0;
    for (int round = 0; round < ROUNDS; round++) {
      Preference[] margins = margins(current);
      // A threshold is half an F1, so their sum orders the rounds as macro-F1 does.
      double score = Arrays.stream(margins).mapToDouble(Preference::threshold).sum();
      // Of rounds that decide these edges alike, the last is nearest the margins for any others.
      if (score >= bestScore) {
        bestScore = score;
        best = current;
      }
      current = round == 0 ? margins : halfway(current, margins);
    }
    return List.of(best);
  }

  /** What one more edge is worth to each type, once these preferences have decided all edges. */
  private Preference[] margins(Preference[] preferences) {
    double[] hits = new double[types];
    double[] mentions = Arrays.stream(totals).map(total -> total + 1).toArray();
    for (int edge = 0; edge < importances.size(); edge++) {
      int type = Preference.choose(preferences, probabilities.elements(), edge * types);
      hits[type] += importances.getFloat(edge) * probabilities.getFloat(edge * types + type);
      mentions[type] += importances.getFloat(edge);
    }
    Preference[] margins = new Preference[types];
    Arrays.setAll(
        margins,
        type ->
            new Preference(
                (float) (importances.size() / mentions[type]),
                (float) (hits[type] / mentions[type])));
    return margins;
  }

  private static Preference[] halfway(Preference[] from, Preference[] to) {
    Preference[] between = new Preference[from.length];
    Arrays.setAll(
        between,
        i ->
            new Preference(
                (from[i].weight() + to[i].weight()) / 2,
                (from[i].threshold() + to[i].threshold()) / 2));
    return between;
  }
}
