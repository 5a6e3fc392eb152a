package dev.kith.types;

import dev.kith.events.Bag;
import dev.kith.events.Log;
import dev.kith.labels.Folds;
import dev.kith.labels.KnownLabels;
import dev.kith.labels.Taxonomy;
import dev.kith.models.Network;
import dev.kith.storage.Graph;
import java.util.Arrays;

/**
 * How many labelled edges of each class have each word in their events, fold by fold. The log odds
 * that follow from it are a linear network.
 */
final class WordCounts {
  /** A word's odds are drawn towards even, as if it had been met on so many more edges. */
  private static final double PRIOR_EDGES = 30;

  /** A rarer word gets no odds, so that a model does not tell of single pairs. */
  private static final double LEAST_EDGES = 5;

  /** With more subtypes than this, only types are told apart. */
  private static final int MOST_CLASSES = 32;

  private final Bag layout;
  private final int classes;

  /** For each fold, a row of classes for each word. */
  private final float[][] counts = new float[Folds.COUNT][];

  WordCounts(TrainingSet training, Log log) {
    layout = new Bag(log);
    classes = classes(training.index().labels().taxonomy());
    training
        .job()
        .workers()
        .forEach(Folds.COUNT, () -> fold -> counts[fold] = count(training, fold, new Bag(log)));
  }

  static int classes(Taxonomy taxonomy) {
    return taxonomy.classes() <= MOST_CLASSES ? taxonomy.classes() : taxonomy.types().size();
  }

  private float[] count(TrainingSet training, int fold, Bag bag) {
    float[] table = new float[bag.vocabulary() * classes];
    KnownLabels labels = training.index().labels();
    boolean byType = classes != labels.taxonomy().classes();
    Graph graph = training.job().graph();
    for (int c = 0; c < training.folds().cases(); c++) {
      if (training.folds().fold(c) == fold) {
        training.job().workers().poll();
        int label = training.folds().label(c);
        bag.read(labels.source(label), graph.findArc(labels.source(label), labels.target(label)));
        int first = byType ? labels.type(label) : labels.firstClass(label);
        add(bag, first, byType ? first + 1 : labels.endClass(label), table);
      }
    }
    return table;
  }

  /** A label without a subtype is shared among those of its type. */
  private void add(Bag bag, int firstClass, int endClass, float[] table) {
    for (int family = 0; family < Bag.FAMILIES; family++) {
      for (int i = 0; i < bag.size(family); i++) {
        for (int c = firstClass; c < endClass; c++) {
          table[bag.words(family)[i] * classes + c] += 1f / (endClass - firstClass);
        }
      }
    }
  }

  /** The odds from all folds. */
  Network whole() {
    return without(Folds.COUNT);
  }

  /** The odds from all folds but one. */
  Network without(int heldOut) {
    float[][] rows = new float[layout.vocabulary()][classes];
    for (int fold = 0; fold < Folds.COUNT; fold++) {
      for (int at = 0; fold != heldOut && at < counts[fold].length; at++) {
        rows[at / classes][at % classes] += counts[fold][at];
      }
    }
    for (int family = 0; family < Bag.FAMILIES; family++) {
      toOdds(Arrays.copyOfRange(rows, layout.firstWord(family), layout.firstWord(family + 1)));
    }
    return Network.linear(rows);
  }

  /** Replaces counts with the log of how much commoner a class is at a word than in its family. */
  private void toOdds(float[][] family) {
    double[] shares = new double[classes];
    Arrays.fill(shares, 1);
    for (float[] word : family) {
      Arrays.setAll(shares, c -> shares[c] + word[c]);
    }
    double total = Arrays.stream(shares).sum();
    for (float[] word : family) {
      double edges = 0;
      for (float count : word) {
        edges += count;
      }
      for (int c = 0; c < classes; c++) {
        double lift = (word[c] * total / shares[c] + PRIOR_EDGES) / (edges + PRIOR_EDGES);
        word[c] = edges < LEAST_EDGES ? 0 : (float) StrictMath.log(lift);
      }
    }
  }
}
