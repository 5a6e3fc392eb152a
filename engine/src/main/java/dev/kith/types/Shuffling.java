package dev.kith.types;

import dev.kith.evaluate.Scorecard;
import dev.kith.features.Clue;
import dev.kith.features.ClueNames;
import dev.kith.labels.Folds;
import dev.kith.labels.Taxonomy;
import dev.kith.models.CrossFit;
import dev.kith.models.Scorer;
import dev.kith.models.Softmax;
import dev.kith.storage.Store;
import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;

/**
 * Permutation importance: what a network loses on held-out edges when each has one clue of another
 * edge in place of its own. It reads a bounded sample of the cases.
 */
final class Shuffling {
  private static final int MOST_CASES = 1500;

  private final TrainingSet training;
  private final CrossFit.Result fit;
  private final List<Clue> clues;
  private final Taxonomy taxonomy;
  private final int width;

  /** In a random order, so that each can lend its clues to the one before it. */
  private final int[] cases;

  /** Both rows of each of those cases. */
  private final float[] rows;

  /** {@code inputs} gives the features of a training row, which {@code clues} name in order. */
  Shuffling(TrainingSet training, CrossFit.Result fit, Fit.Inputs inputs, List<Clue> clues) {
    this.training = training;
    this.fit = fit;
    Store store = training.job().store();
    this.clues =
        clues.stream()
            .map(clue -> new Clue(ClueNames.adaptToStore(clue.name(), store), clue.width()))
            .toList();
    taxonomy = training.index().labels().taxonomy();
    width = fit.whole().architecture().inputs();
    int[] all = IntStream.range(0, training.folds().cases()).toArray();
    IntArrays.shuffle(all, new Random(training.job().seed("shuffling")));
    cases = Arrays.copyOf(all, Math.min(all.length, MOST_CASES));
    rows = new float[2 * cases.length * width];
    for (int row = 0; row < 2 * cases.length; row++) {
      inputs.copy(2 * cases[row / 2] + row % 2, rows, row * width);
    }
  }

  /** By the name of each clue. */
  Map<String, Double> macroF1Lost() {
    List<String> names =
        clues.stream().filter(clue -> clue.width() > 0).map(Clue::name).distinct().toList();
    double[] scores = new double[names.size() + 1];
    training
        .job()
        .workers()
        .forEach(
            scores.length, () -> i -> scores[i] = macroF1(i < names.size() ? names.get(i) : ""));
    Map<String, Double> lost = new LinkedHashMap<>();
    for (int i = 0; i < names.size(); i++) {
      lost.put(names.get(i), scores[names.size()] - scores[i]);
    }
    return lost;
  }

  private double macroF1(String shuffledClue) {
    int[] columns = columnsOf(shuffledClue);
    int classes = taxonomy.classes();
    Scorecard card = new Scorecard(taxonomy.types());
    for (int fold = 0; fold < Folds.COUNT; fold++) {
      int[] places = placesIn(fold);
      float[] inputs = new float[2 * places.length * width];
      for (int i = 0; i < places.length; i++) {
        copyShuffled(places[i], columns, inputs, 2 * i * width);
      }
      float[] logits = new float[2 * places.length * classes];
      Scorer scorer = fit.heldOut().get(fold).scorer();
      scorer.logits(inputs, 0, width, 2 * places.length, logits, 0, classes);
      for (int i = 0; i < places.length; i++) {
        card.add(training.type(2 * cases[places[i]]), likeliest(logits, 2 * i * classes), 0);
      }
    }
    return card.scores().macroF1();
  }

  private int[] columnsOf(String name) {
    IntStream.Builder columns = IntStream.builder();
    int start = 0;
    for (Clue clue : clues) {
      if (clue.name().equals(name)) {
        IntStream.range(start, start + clue.width()).forEach(columns);
      }
      start += clue.width();
    }
    return columns.build().toArray();
  }

  private int[] placesIn(int fold) {
    return IntStream.range(0, cases.length)
        .filter(place -> training.folds().fold(cases[place]) == fold)
        .toArray();
  }

  private void copyShuffled(int place, int[] columns, float[] into, int offset) {
    System.arraycopy(rows, 2 * place * width, into, offset, 2 * width);
    int lender = 2 * ((place + 1) % cases.length) * width;
    for (int column : columns) {
      into[offset + column] = rows[lender + column];
      into[offset + width + column] = rows[lender + width + column];
    }
  }

  /** The type of an edge, from the logits of its two arcs. It overwrites the first arc's. */
  private int likeliest(float[] logits, int offset) {
    int classes = taxonomy.classes();
    for (int c = offset; c < offset + classes; c++) {
      logits[c] = (logits[c] + logits[c + classes]) / 2;
    }
    int best = 0;
    float most = Float.NEGATIVE_INFINITY;
    for (int type = 0; type < taxonomy.types().size(); type++) {
      int first = taxonomy.firstClass(type, Taxonomy.NONE);
      float score =
          Softmax.logSumExp(logits, offset + first, taxonomy.endClass(type, Taxonomy.NONE) - first);
      if (score > most) {
        most = score;
        best = type;
      }
    }
    return best;
  }
}
