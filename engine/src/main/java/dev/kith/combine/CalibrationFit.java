package dev.kith.combine;

import dev.kith.api.Decision;
import dev.kith.labels.Taxonomy;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/**
 * Finds the {@link Calibration} of highest likelihood on held-out edges, by Newton steps on the
 * sharpness and iterative scaling of the biases. A weak prior keeps a handful of edges from pushing
 * it far.
 */
public final class CalibrationFit {
  private static final int ROUNDS = 25;
  private static final double PRIOR = 4;
  private static final double LEAST_SHARPNESS = 0.05;
  private static final double MOST_SHARPNESS = 3;

  /** An edge, and the range of classes that its label allows. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared, and never leaves this class.
  private record Edge(int[] scores, int firstClass, int endClass, double weight) {}

  private final List<Edge> edges = new ArrayList<>();
  private final Taxonomy taxonomy;
  private final int classes;
  private final double prior;

  /** {@code clump} is how many edges together count as one independent witness. */
  public CalibrationFit(Taxonomy taxonomy, double clump) {
    prior = PRIOR * clump;
    this.taxonomy = taxonomy;
    classes = taxonomy.classes();
  }

  public void add(int[] scores, int firstClass, int endClass, double weight) {
    edges.add(new Edge(scores.clone(), firstClass, endClass, weight));
  }

  /**
   * The calibration for a network that was trained on {@code moreLabels} times as many labels as
   * those that scored the edges. Overconfidence is noise in the weights, and falls in proportion.
   */
  public Calibration fit(double moreLabels) {
    // Sharpening about each class's mean leaves the shares nearly alone, so the steps do not fight.
    double[] means = new double[classes];
    for (Edge edge : edges) {
      for (int c = 0; c < classes; c++) {
        means[c] += ArcScores.logProbability(edge.scores[c]) / edges.size();
      }
    }
    Calibration calibration = new Calibration(1, Collections.nCopies(classes, 0.0), List.of());
    for (int round = 0; round < ROUNDS; round++) {
      calibration = improve(calibration, means, round % 2 == 1);
    }
    double overconfidence = 1 / calibration.sharpness() - 1;
    if (overconfidence > 0) {
      calibration = sharpened(calibration, 1 / (1 + overconfidence / moreLabels), means);
    }
    return new Calibration(calibration.sharpness(), calibration.biases(), preferences(calibration));
  }

  private List<Preference> preferences(Calibration calibration) {
    Verdict verdict = new Verdict(taxonomy, calibration, Decision.LIKELIEST);
    PreferenceFit fit = new PreferenceFit(taxonomy.types().size());
    for (Edge edge : edges) {
      verdict.decide(edge.scores);
      fit.add(verdict.probabilities(), (float) edge.weight);
    }
    return fit.fit();
  }

  private Calibration improve(Calibration current, double[] means, boolean sharpen) {
    float[] odds = current.odds();
    float[] priors = current.priors();
    double[] expected = new double[classes];
    double[] observed = new double[classes];
    double[] p = new double[classes];
    double slope = prior * (current.sharpness() - 1);
    double curvature = prior;
    for (Edge edge : edges) {
      double total = 0;
      double allowed = 0;
      for (int c = 0; c < classes; c++) {
        p[c] = (double) odds[edge.scores[c]] * priors[c];
        total += p[c];
        allowed += c >= edge.firstClass && c < edge.endClass ? p[c] : 0;
      }
      double mean = 0;
      double square = 0;
      for (int c = 0; c < classes; c++) {
        double centred = ArcScores.logProbability(edge.scores[c]) - means[c];
        double predicted = p[c] / total;
        double actual = c >= edge.firstClass && c < edge.endClass ? p[c] / allowed : 0;
        expected[c] += edge.weight * predicted;
        observed[c] += edge.weight * actual;
        slope += edge.weight * (predicted - actual) * centred;
        mean += predicted * centred;
        square += predicted * centred * centred;
      }
      curvature += edge.weight * (square - mean * mean);
    }
    if (sharpen) {
      double step = Math.clamp(-slope / curvature, -0.25, 0.25);
      return sharpened(
          current, Math.clamp(current.sharpness() + step, LEAST_SHARPNESS, MOST_SHARPNESS), means);
    }
    return shifted(
        current, current.sharpness(), c -> StrictMath.log((observed[c] + 1) / (expected[c] + 1)));
  }

  private Calibration sharpened(Calibration current, double sharpness, double[] means) {
    return shifted(current, sharpness, c -> (current.sharpness() - sharpness) * means[c]);
  }

  private Calibration shifted(Calibration current, double sharpness, IntToDoubleFunction shift) {
    List<Double> biases =
        IntStream.range(0, classes)
            .mapToObj(c -> current.biases().get(c) + shift.applyAsDouble(c))
            .toList();
    return new Calibration(sharpness, biases, List.of());
  }
}
