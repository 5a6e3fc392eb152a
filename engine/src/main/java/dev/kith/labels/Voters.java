package dev.kith.labels;

/**
 * Labels as a prediction uses them.
 *
 * @param given all of them, which their edges keep
 * @param voting those of them whose types the model knows
 */
public record Voters(LabelIndex given, LabelView voting) {

  /** Numbers the labels by the model's taxonomy, then by any types that only they have. */
  public static Voters of(KnownLabels labels, Taxonomy known) {
    LabelIndex given = new LabelIndex(labels.in(known.plus(labels.taxonomy())));
    return new Voters(given, new LabelView(knownPart(given, known)));
  }

  static LabelIndex knownPart(LabelIndex given, Taxonomy known) {
    return given.labels().taxonomy().channels() == known.channels()
        ? given
        : new LabelIndex(given.labels().in(known));
  }
}
