package dev.kith.api;

import java.util.Locale;

/** How to train a model of links. */
public record LinkOptions(LinkMethod method, Classifier classifier, Negatives negatives) {
  public static final LinkOptions DEFAULTS =
      new LinkOptions(LinkMethod.KITH, Classifier.MLP, Negatives.RANDOM);

  /** What reads the features. */
  public enum Classifier {
    MLP,
    LOGISTIC
  }

  /** What the pairs are like that will be asked about and are no ties. */
  public enum Negatives {
    /** Any two people. With direction, the source follows someone. */
    RANDOM,
    /** Friends of friends, as suggestions are. */
    TWO_HOP;

    /** The name on the command line. */
    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
  }

  public LinkOptions withMethod(LinkMethod method) {
    return new LinkOptions(method, classifier, negatives);
  }

  public LinkOptions withClassifier(Classifier classifier) {
    return new LinkOptions(method, classifier, negatives);
  }

  public LinkOptions withNegatives(Negatives negatives) {
    return new LinkOptions(method, classifier, negatives);
  }
}
