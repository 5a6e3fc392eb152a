package dev.kith.links;

import dev.kith.api.LinkMethod;
import dev.kith.api.LinkModelInfo;
import dev.kith.api.LinkModelInfo.HeldOut;
import dev.kith.api.LinkModelInfo.Ranking;
import dev.kith.api.LinkOptions;
import dev.kith.api.LinkOptions.Classifier;
import dev.kith.api.LinkOptions.Negatives;
import dev.kith.evaluate.Ranks;
import dev.kith.job.Job;
import dev.kith.job.PhaseRunner;
import dev.kith.models.CrossFit;
import dev.kith.models.Mlp;
import dev.kith.models.Network;
import dev.kith.models.Recipe;
import dev.kith.models.Scorer;
import dev.kith.storage.api.BadInputException;
import dev.kith.storage.task.Phase;
import java.util.List;

/** Fits a model of links, and measures it on pairs that its networks never met. */
public final class LinkTraining {
  private static final int MOST_STEPS = 3000;

  private LinkTraining() {}

  public static LinkNetworks train(Job job, LinkGraph graph, LinkOptions options) {
    if (!options.method().learns()) {
      return new LinkNetworks(
          new LinkModelInfo(options, graph.isDirected(), job.seed(), null), List.of());
    }
    if (!NegativeSearch.mayHaveNegatives(graph, options.negatives())) {
      throw reportNoNegatives(options);
    }
    LinkExamples examples = new LinkExamples(job, graph, options);
    int[] ties = examples.where(true);
    int[] others = examples.where(false);
    if (others.length == 0) {
      throw reportNoNegatives(options);
    }
    CrossFit.Result fit = fit(job, examples, options);
    HeldOut heldOut =
        new HeldOut(
            ties.length,
            others.length,
            rank(heldOutLogits(examples, fit), ties, others),
            rank(examples.resourceAllocation, ties, others),
            rank(examples.degrees, ties, others));
    // The mean of the folds' networks is steadier than one, and costs little beside rich features.
    List<Network> kept =
        options.method() == LinkMethod.KITH && options.classifier() == Classifier.MLP
            ? fit.heldOut()
            : List.of(fit.whole());
    return new LinkNetworks(
        new LinkModelInfo(options, graph.isDirected(), job.seed(), heldOut), kept);
  }

  private static BadInputException reportNoNegatives(LinkOptions options) {
    return new BadInputException(
        "There are no negatives to learn from: "
            + (options.negatives() == Negatives.RANDOM
                ? "everyone is tied to everyone, or nearly so."
                : "nobody, or nearly nobody, has a friend of a friend who is not a friend already.")
            + " A method without training, such as resource-allocation, needs none.");
  }

  private static CrossFit.Result fit(Job job, LinkExamples examples, LinkOptions options) {
    boolean logistic = options.classifier() == Classifier.LOGISTIC;
    List<Integer> hidden =
        logistic
            ? List.of()
            : options.method() == LinkMethod.TRIADIC ? List.of(50, 50) : List.of(64, 32);
    Recipe recipe =
        new Recipe(
            128, logistic ? 0.02 : 0.003, logistic ? 0 : 0.1, 0, 0, MOST_STEPS, job.seed("links"));
    try (Phase phase = job.workers().phase("Training", (Round.FOLDS + 1L) * MOST_STEPS, "steps")) {
      return CrossFit.fit(
          new Mlp(examples.width, hidden, 2),
          examples,
          examples.folds,
          Round.FOLDS,
          recipe,
          new PhaseRunner(job.workers(), phase));
    }
  }

  private static float[] heldOutLogits(LinkExamples examples, CrossFit.Result fit) {
    List<Scorer> scorers = fit.heldOut().stream().map(Network::scorer).toList();
    float[] features = new float[examples.width];
    float[] both = new float[2];
    float[] logits = new float[examples.size()];
    for (int example = 0; example < logits.length; example++) {
      examples.copyInputs(example, features, 0);
      scorers.get(examples.folds[example]).logits(features, 0, features.length, 1, both, 0, 2);
      logits[example] = both[1] - both[0];
    }
    return logits;
  }

  private static Ranking rank(float[] scores, int[] ties, int[] others) {
    Ranks ranks = new Ranks(pick(scores, ties), pick(scores, others));
    return new Ranking(ranks.auc(), ranks.averagePrecision());
  }

  private static float[] pick(float[] scores, int[] examples) {
    float[] picked = new float[examples.length];
    for (int i = 0; i < picked.length; i++) {
      picked[i] = scores[examples[i]];
    }
    return picked;
  }
}
