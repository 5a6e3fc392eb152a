package dev.kith.types;

import dev.kith.job.PhaseRunner;
import dev.kith.labels.Folds;
import dev.kith.models.Architecture;
import dev.kith.models.CrossFit;
import dev.kith.models.Examples;
import dev.kith.models.Network;
import dev.kith.models.Recipe;
import dev.kith.models.Training;
import dev.kith.storage.task.Phase;
import dev.kith.storage.task.Workers;
import java.util.Arrays;

/** The examples of one network, and its training on a job's threads. */
final class Fit implements Examples {
  /** Where the examples' features come from. */
  interface Inputs {
    void copy(int example, float[] into, int offset);
  }

  private final Inputs inputs;
  private final int[] firstClasses;
  private final int[] endClasses;
  private final float[] weights;
  private final int[] folds;

  /** An example that is never {@link #set} is left out. */
  Fit(int examples, Inputs inputs) {
    this.inputs = inputs;
    firstClasses = new int[examples];
    endClasses = new int[examples];
    Arrays.fill(endClasses, 1);
    weights = new float[examples];
    folds = new int[examples];
  }

  /** An example for each training row. */
  static Fit ofEveryRow(TrainingSet training, Inputs inputs) {
    Fit fit = new Fit(training.rows(), inputs);
    for (int row = 0; row < training.rows(); row++) {
      fit.set(row, training, row, 1);
    }
    return fit;
  }

  int fold(int example) {
    return folds[example];
  }

  void set(int example, int firstClass, int endClass, float weight, int fold) {
    firstClasses[example] = firstClass;
    endClasses[example] = endClass;
    weights[example] = weight;
    folds[example] = fold;
  }

  /** Gives an example the label and fold of a training row, weighted by its type. */
  void set(int example, TrainingSet training, int row, float weight) {
    float typeWeight = training.typeWeights().get(training.type(row));
    set(
        example,
        training.firstClass(row),
        training.endClass(row),
        weight * typeWeight * training.folds().getSamplingWeight(row / 2),
        training.fold(row));
  }

  /** Trains one network without each fold and one on all, each for as long as it improves. */
  CrossFit.Result crossFit(String title, Workers workers, Architecture shape, Recipe recipe) {
    return crossFit(title, workers, Training.start(shape, recipe.seed()), recipe);
  }

  /** The same, from these weights. */
  CrossFit.Result crossFit(String title, Workers workers, Network start, Recipe recipe) {
    try (Phase phase = workers.phase(title, (Folds.COUNT + 1L) * recipe.maxSteps(), "steps")) {
      return CrossFit.fit(start, this, folds, Folds.COUNT, recipe, new PhaseRunner(workers, phase));
    }
  }

  /** Trains one network on all examples, for all steps of the recipe. */
  Network fit(String title, Workers workers, Architecture shape, Recipe recipe) {
    try (Phase phase = workers.phase(title, recipe.maxSteps(), "steps")) {
      return Training.fit(shape, this, recipe, new PhaseRunner(workers, phase));
    }
  }

  @Override
  public int size() {
    return weights.length;
  }

  @Override
  public void copyInputs(int example, float[] into, int offset) {
    inputs.copy(example, into, offset);
  }

  @Override
  public int firstClass(int example) {
    return firstClasses[example];
  }

  @Override
  public int endClass(int example) {
    return endClasses[example];
  }

  @Override
  public float weight(int example) {
    return weights[example];
  }
}
