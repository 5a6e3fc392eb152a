package dev.kith.models;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Trains a network without each fold and one on everything, and finds how long to train them.
 *
 * <p>The trainings advance together through checkpoints that lie ever further apart. At each, every
 * held-out network is measured on its own fold. Network k keeps the checkpoint that was best on the
 * other folds, so its scores on fold k are honest; the whole keeps the one best on all.
 */
public final class CrossFit {
  private static final int FIRST_CHECKPOINT = 15;
  private static final int VALIDATION_SAMPLE = 4096;

  /** A loss that falls by a smaller share between checkpoints has stalled. */
  private static final double PROGRESS = 0.002;

  /** Losses have plateaus, and a network that stops on one is unlike those that go past it. */
  private static final int PATIENCE = 4;

  /** How long to train when nothing can be measured. */
  private static final int FEW_STEPS = 200;

  /**
   * The trained networks.
   *
   * @param heldOut network k never saw fold k
   * @param whole trained on all folds
   * @param steps how long {@code whole} was trained
   */
  public record Result(List<Network> heldOut, Network whole, int steps, List<Checkpoint> curve) {}

  /** A point of the learning curve: the mean held-out loss, or NaN if no fold can be held out. */
  public record Checkpoint(int steps, double loss) {}

  private final Network start;
  private final Examples examples;
  private final int[] foldOfExample;
  private final int folds;
  private final Recipe recipe;
  private final Runner runner;

  private CrossFit(
      Network start,
      Examples examples,
      int[] foldOfExample,
      int folds,
      Recipe recipe,
      Runner runner) {
    this.start = start;
    this.examples = examples;
    this.foldOfExample = foldOfExample;
    this.folds = folds;
    this.recipe = recipe;
    this.runner = runner;
  }

  /**
   * Runs {@code folds + 1} trainings, each on one thread at a time, and reports at most that many
   * times {@link Recipe#maxSteps} steps to the runner. A fold may be empty. A network that has
   * nothing to learn from finds all classes equally likely.
   */
  public static Result fit(
      Architecture architecture,
      Examples examples,
      int[] foldOfExample,
      int folds,
      Recipe recipe,
      Runner runner) {
    Network start = Training.start(architecture, recipe.seed());
    return fit(start, examples, foldOfExample, folds, recipe, runner);
  }

  /** The same, with every training starting from these weights. */
  public static Result fit(
      Network start,
      Examples examples,
      int[] foldOfExample,
      int folds,
      Recipe recipe,
      Runner runner) {
    if (folds < 1 || foldOfExample.length < examples.size()) {
      throw new IllegalArgumentException("every example needs a fold");
    }
    for (int example = 0; example < examples.size(); example++) {
      Objects.checkIndex(foldOfExample[example], folds);
    }
    return new CrossFit(start, examples, foldOfExample, folds, recipe, runner).run();
  }

  private Result run() {
    Member[] members = new Member[folds + 1];
    runner.forEach(members.length, fold -> members[fold] = new Member(fold));
    Member whole = members[folds];
    List<Checkpoint> curve = new ArrayList<>();
    int steps = Math.min(Math.max(FIRST_CHECKPOINT, recipe.minSteps()), recipe.maxSteps());
    while (true) {
      reach(steps, members);
      for (Member member : members) {
        member.consider(steps, lossWithout(member, members));
      }
      curve.add(new Checkpoint(steps, lossWithout(whole, members)));
      if (steps == recipe.maxSteps() || Arrays.stream(members).allMatch(m -> m.settled)) {
        break;
      }
      // A last checkpoint close to the one before would tell nothing.
      steps = steps * 1.75 > recipe.maxSteps() ? recipe.maxSteps() : steps + steps / 2;
    }
    List<Network> heldOut = Arrays.stream(members, 0, folds).map(Member::best).toList();
    return new Result(heldOut, whole.best(), whole.bestSteps, List.copyOf(curve));
  }

  /** Trainings that outnumber the threads take turns in slices, so that no thread ends up idle. */
  private void reach(int steps, Member[] members) {
    int slices = runner.threads() < members.length ? runner.threads() : 1;
    runner.forEach(
        slices * members.length, task -> members[task % members.length].advance(steps, slices));
  }

  private static double lossWithout(Member excluded, Member[] members) {
    double loss = 0;
    double weight = 0;
    for (Member member : members) {
      if (member.fold != excluded.fold) {
        loss += member.loss;
        weight += member.weight;
      }
    }
    return loss / weight;
  }

  /** One of the trainings, with its choice of checkpoint. The whole holds out an empty fold. */
  private final class Member {
    final int fold;
    private final Training training;
    private final int[] validation;

    /** How many examples of the fold each one of the sample stands for. */
    private final double expansion;

    // Totals over the fold at the last checkpoint.
    double loss;
    double weight;

    private @Nullable Network best;
    private double bestLoss = Double.POSITIVE_INFINITY;
    int bestSteps;
    private int stalls;
    private int slicesDone;
    boolean settled;

    Member(int fold) {
      this.fold = fold;
      int[] others = Sample.where(examples, example -> foldOfExample[example] != fold);
      int[] own = Sample.where(examples, example -> foldOfExample[example] == fold);
      training = new Training(start, examples, others, recipe);
      validation = training.hasExamples() ? Sample.of(own, VALIDATION_SAMPLE) : new int[0];
      expansion = (double) own.length / Math.max(1, validation.length);
    }

    /** Goes one of so many slices of the way to a checkpoint, and measures there. */
    synchronized void advance(int checkpoint, int slices) {
      int left = slices - slicesDone;
      slicesDone = (slicesDone + 1) % slices;
      // A stalled training that nobody measures waits: it has probably gone far enough.
      if (validation.length > 0 || stalls == 0) {
        int target = training.steps() + (checkpoint - training.steps()) / left;
        training.advanceTo(target, runner, Runner.SERIAL);
      }
      if (validation.length > 0 && left == 1) {
        measure(training.network().scorer());
      }
    }

    private void measure(Scorer scorer) {
      int batch = 48;
      int width = start.architecture().inputs();
      int classes = start.architecture().outputs();
      float[] inputs = new float[batch * width];
      float[] logits = new float[batch * classes];
      loss = 0;
      weight = 0;
      for (int from = 0; from < validation.length; from += batch) {
        int rows = Math.min(batch, validation.length - from);
        for (int i = 0; i < rows; i++) {
          examples.copyInputs(validation[from + i], inputs, i * width);
        }
        scorer.logits(inputs, 0, width, rows, logits, 0, classes);
        for (int i = 0; i < rows; i++) {
          int example = validation[from + i];
          int first = examples.firstClass(example);
          int end = examples.endClass(example);
          double share = expansion * examples.weight(example);
          loss += share * RangeLoss.value(logits, i * classes, classes, first, end);
          weight += share;
        }
      }
    }

    /** A settled choice is final, so that it cannot depend on how long the others go on. */
    void consider(int steps, double otherLoss) {
      if (settled) {
        return;
      }
      boolean blind = Double.isNaN(otherLoss);
      stalls = blind || otherLoss < bestLoss * (1 - PROGRESS) ? 0 : stalls + 1;
      if (blind || otherLoss < bestLoss) {
        training.advanceTo(steps, runner, Runner.SERIAL);
        best = training.network();
        bestLoss = otherLoss;
        bestSteps = steps;
      }
      settled = blind ? steps >= FEW_STEPS : stalls >= PATIENCE;
    }

    Network best() {
      return Objects.requireNonNull(best);
    }
  }
}
