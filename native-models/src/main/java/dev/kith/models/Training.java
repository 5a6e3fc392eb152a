package dev.kith.models;

import dev.kith.models.kernel.Kernels;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/**
 * The one training loop: Adam over shuffled epochs, in as many instalments as the caller likes. A
 * batch is cut into micro-batches by its size alone, and their gradients are added in order, so the
 * result is the same on any number of threads.
 */
public final class Training {
  private static final int MICRO_BATCH = 128;

  /** Steps between reports to the runner. */
  private static final int REPORT_EVERY = 16;

  private final Layout layout;
  private final Examples examples;
  private final Recipe recipe;
  private final Adam adam;
  private final @Nullable Standardiser standardiser;
  private final SplittableRandom random;
  private final MicroBatch[] microBatches;
  private final IntConsumer computeMicroBatch;

  /** Turns an example's weight into its share of a batch. */
  private final float weightScale;

  /** The examples, shuffled up to {@link #drawn} in this epoch. */
  private final int[] order;

  private int drawn;
  private int steps;

  /** Takes ownership of {@code chosen}, the numbers of the examples to learn from. */
  Training(Network start, Examples examples, int[] chosen, Recipe recipe) {
    this.examples = examples;
    this.recipe = recipe;
    order = chosen;
    layout = start.layout;
    // Without examples all classes stay equally likely.
    adam = new Adam(chosen.length == 0 ? new float[layout.size()] : start.weights.clone(), recipe);
    standardiser =
        layout.standardised() > 0 && chosen.length > 0
            ? new Standardiser(
                layout.standardised(), layout.architecture().inputs(), examples, chosen)
            : null;
    random = new SplittableRandom(recipe.seed()).split();
    int batch = Math.min(recipe.batchSize(), chosen.length);
    weightScale = (float) (chosen.length / (checkedWeight() * batch));
    MicroBatch[] parts = new MicroBatch[Math.ceilDiv(batch, MICRO_BATCH)];
    Arrays.setAll(parts, i -> new MicroBatch((batch + i) / parts.length, random.split()));
    microBatches = parts;
    computeMicroBatch = i -> parts[i].compute();
  }

  /** Where a training starts unless it is given weights. */
  public static Network start(Architecture architecture, long seed) {
    Network start = Network.random(architecture, seed);
    List<Layer> layers = start.layout.layers();
    // One layer has no symmetry to break, and a residual network starts by correcting nothing.
    if (layers.size() == 1 || architecture.residual()) {
      Arrays.fill(start.weights, layers.getLast().offset(), start.weights.length, 0);
    }
    return start;
  }

  /** Trains for {@link Recipe#maxSteps} steps. Batches of over 128 use the runner's threads. */
  public static Network fit(
      Architecture architecture, Examples examples, Recipe recipe, Runner runner) {
    Training training =
        new Training(
            start(architecture, recipe.seed()),
            examples,
            Sample.where(examples, _ -> true),
            recipe);
    boolean spread = runner.threads() > 1 && training.microBatches.length > 1;
    training.advanceTo(recipe.maxSteps(), runner, spread ? runner : Runner.SERIAL);
    return training.network();
  }

  private double checkedWeight() {
    double total = 0;
    for (int example : order) {
      int first = examples.firstClass(example);
      int end = examples.endClass(example);
      if (first < 0 || end <= first || end > layout.architecture().outputs()) {
        throw new IllegalArgumentException(
            "example " + example + " has the classes [" + first + ", " + end + ")");
      }
      total += examples.weight(example);
    }
    return total;
  }

  int steps() {
    return steps;
  }

  boolean hasExamples() {
    return order.length > 0;
  }

  /** Trains on until {@code target} steps are done, with micro-batches on {@code threads}. */
  void advanceTo(int target, Runner progress, Runner threads) {
    while (steps < target) {
      progress.poll();
      int count = Math.min(REPORT_EVERY, target - steps);
      for (int i = 0; i < count && hasExamples(); i++) {
        step(threads);
      }
      steps += count;
      progress.advance(count);
    }
  }

  private void step(Runner threads) {
    for (MicroBatch part : microBatches) {
      draw(part.members);
    }
    threads.forEach(microBatches.length, computeMicroBatch);
    float[] gradient = microBatches[0].gradient;
    for (int i = 1; i < microBatches.length; i++) {
      Kernels.add(microBatches[i].gradient, 0, gradient, 0, gradient.length);
    }
    adam.step(gradient);
  }

  /** Shuffles as it draws, so that a short training does not pay for a whole epoch. */
  private void draw(int[] members) {
    for (int i = 0; i < members.length; i++) {
      int pick = random.nextInt(drawn, order.length);
      members[i] = order[pick];
      order[pick] = order[drawn];
      order[drawn] = members[i];
      drawn = drawn + 1 == order.length ? 0 : drawn + 1;
    }
  }

  /** The averaged weights so far. */
  Network network() {
    float[] weights = adam.average.clone();
    if (standardiser != null) {
      for (Layer reader : layout.readersOfStandardised()) {
        standardiser.foldInto(reader, weights);
      }
    }
    for (float weight : weights) {
      if (!Float.isFinite(weight)) {
        throw new ArithmeticException("training diverged: an input is not finite, or too large");
      }
    }
    return new Network(layout, weights);
  }

  /** Some examples of a batch, with the scratch space to find their gradient. */
  private final class MicroBatch {
    final int[] members;
    final float[] gradient = new float[layout.size()];

    private final int classes = layout.architecture().outputs();
    private final float[] row = new float[layout.architecture().inputs()];
    private final float[] inputs;
    private final int[] firsts;
    private final int[] ends;
    private final float[] shares;
    private final float[] dLogits;

    /** What is added to the logits: zeros, unless the network is residual. */
    private final float[] skipped;

    private final Pass pass;
    private final Dropout inputDropout;
    private final Dropout hiddenDropout;

    MicroBatch(int size, SplittableRandom masks) {
      members = new int[size];
      firsts = new int[size];
      ends = new int[size];
      shares = new float[size];
      inputs = new float[size * row.length];
      dLogits = new float[size * Kernels.pad(classes)];
      skipped = new float[dLogits.length];
      pass = layout.pass(adam.weights, size);
      inputDropout = new Dropout((float) recipe.inputDropout(), masks);
      hiddenDropout = new Dropout((float) recipe.dropout(), masks);
    }

    void compute() {
      loadTargets();
      loadInputs();
      inputDropout.apply(inputs, inputs.length);
      pass.weightsChanged();
      lossGradient(pass.forward(inputs, 0, row.length, members.length, hiddenDropout));
      pass.backward(dLogits, gradient);
    }

    private void loadInputs() {
      for (int i = 0; i < members.length; i++) {
        examples.copyInputs(members[i], row, 0);
        if (layout.architecture().residual()) {
          System.arraycopy(row, 0, skipped, i * Kernels.pad(classes), classes);
        }
        if (standardiser != null) {
          standardiser.apply(row);
        }
        System.arraycopy(row, 0, inputs, i * row.length, row.length);
      }
    }

    /** A loop of its own, so that the cache misses of different examples overlap. */
    private void loadTargets() {
      for (int i = 0; i < members.length; i++) {
        firsts[i] = examples.firstClass(members[i]);
        ends[i] = examples.endClass(members[i]);
        shares[i] = examples.weight(members[i]) * weightScale;
      }
    }

    private void lossGradient(float[] logits) {
      Kernels.add(skipped, 0, logits, 0, skipped.length);
      for (int i = 0; i < members.length; i++) {
        int offset = i * Kernels.pad(classes);
        RangeLoss.gradient(logits, offset, classes, firsts[i], ends[i], shares[i], dLogits);
      }
    }
  }
}
