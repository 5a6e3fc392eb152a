package dev.kith.evaluate;

/** The three weighted counts per type that precision, recall and F1 follow from. */
final class Tally {
  private final double[] labelled;
  private final double[] predicted;
  private final double[] right;

  Tally(int types) {
    labelled = new double[types];
    predicted = new double[types];
    right = new double[types];
  }

  void add(int truth, int prediction, double weight) {
    labelled[truth] += weight;
    if (prediction != Scorecard.UNTYPED) {
      predicted[prediction] += weight;
    }
    if (prediction == truth) {
      right[truth] += weight;
    }
  }

  void add(Tally other) {
    for (int type = 0; type < labelled.length; type++) {
      labelled[type] += other.labelled[type];
      predicted[type] += other.predicted[type];
      right[type] += other.right[type];
    }
  }

  /** The same labels, every one answered with the commonest type. */
  Tally ofMajority() {
    Tally majority = new Tally(labelled.length);
    int commonest = 0;
    for (int type = 0; type < labelled.length; type++) {
      majority.labelled[type] = labelled[type];
      commonest = labelled[type] > labelled[commonest] ? type : commonest;
    }
    majority.predicted[commonest] = sum(labelled);
    majority.right[commonest] = labelled[commonest];
    return majority;
  }

  double support(int type) {
    return labelled[type];
  }

  double getTotalWeight() {
    return sum(labelled);
  }

  double untyped() {
    return sum(labelled) - sum(predicted);
  }

  double precision(int type) {
    return ratio(right[type], predicted[type]);
  }

  double recall(int type) {
    return ratio(right[type], labelled[type]);
  }

  double f1(int type) {
    return ratio(2.0 * right[type], labelled[type] + predicted[type]);
  }

  double accuracy() {
    return ratio(sum(right), sum(labelled));
  }

  double macroF1() {
    double total = 0;
    int occurring = 0;
    for (int type = 0; type < labelled.length; type++) {
      if (labelled[type] > 0) {
        total += f1(type);
        occurring++;
      }
    }
    return ratio(total, occurring);
  }

  private static double sum(double[] counts) {
    double sum = 0;
    for (double count : counts) {
      sum += count;
    }
    return sum;
  }

  private static double ratio(double part, double whole) {
    return whole == 0 ? 0 : part / whole;
  }
}
