package dev.kith.combine;

/** How much a balanced decision wants a type: {@code weight * (probability - threshold)}. */
public record Preference(float weight, float threshold) {
  static final Preference NEUTRAL = new Preference(1, 0);

  /**
   * A type this many times less likely than another is never chosen. Macro-F1 alone would hand
   * every doubtful edge to a type that is never right, since that costs it nothing.
   */
  private static final float LONGEST_ODDS = 30;

  /** The most wanted type, given a probability for each from {@code offset} on. */
  static int choose(Preference[] preferences, float[] probabilities, int offset) {
    float likeliest = 0;
    for (int type = 0; type < preferences.length; type++) {
      likeliest = Math.max(likeliest, probabilities[offset + type]);
    }
    int best = 0;
    float most = Float.NEGATIVE_INFINITY;
    for (int type = 0; type < preferences.length; type++) {
      float want =
          preferences[type].weight * (probabilities[offset + type] - preferences[type].threshold);
      if (want > most && LONGEST_ODDS * probabilities[offset + type] >= likeliest) {
        most = want;
        best = type;
      }
    }
    return best;
  }
}
