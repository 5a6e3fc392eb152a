package dev.kith.evaluate;

import static dev.kith.evaluate.AnswerKey.NONE;

import dev.kith.api.Evaluation;
import dev.kith.api.Scores;
import dev.kith.storage.api.BadInputException;
import dev.kith.storage.api.ReadOptions;
import dev.kith.storage.cell.BadRow;
import dev.kith.storage.cell.Spellings;
import dev.kith.storage.lists.Categories;
import dev.kith.storage.lists.TypedPairs;
import dev.kith.storage.read.Limits;
import dev.kith.storage.read.Shape;
import dev.kith.storage.task.Workers;
import it.unimi.dsi.fastutil.floats.FloatArrayList;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Scores a table of predictions against a table of labels, keeping only the labelled pairs in
 * memory.
 */
public final class Evaluator {
  /** The confusion matrix grows with the square of this. */
  private static final int MOST_SUBTYPES = 1000;

  private static final String PROBABILITY = "p_";
  private static final Set<String> TRUE = Set.of("true", "t", "yes", "1");

  private final AnswerKey key = new AnswerKey();
  private final Categories types = new Categories();
  private final Categories subtypes = new Categories();
  private final BitSet predicted = new BitSet();
  private final BitSet given = new BitSet();
  private int[] predictedTypes = {};
  private int[] predictedSubtypes = {};
  private @Nullable List<Probabilities> probabilities;
  private boolean probabilityMissing;
  private long contradictions;
  private String someLabel = "";

  /** One column of probabilities, by labelled pair. */
  private record Probabilities(String column, int type, FloatArrayList ofPair) {}

  private Evaluator() {}

  public static Evaluation evaluate(
      Path predictions, Path labels, ReadOptions reading, Workers workers) {
    Evaluator evaluator = new Evaluator();
    TypedPairs.read(Shape.LABELS, labels, reading, workers, evaluator::addLabel);
    if (evaluator.key.size() == 0) {
      throw new BadInputException(labels + " labels no pair.");
    }
    evaluator.predictedTypes = new int[evaluator.key.size()];
    evaluator.predictedSubtypes = new int[evaluator.key.size()];
    TypedPairs.read(Shape.PREDICTIONS, predictions, reading, workers, evaluator::addPrediction);
    return evaluator.score(predictions, workers);
  }

  private void addLabel(TypedPairs.Entry row) {
    if (!row.type().isEmpty()) {
      if (someLabel.isEmpty()) {
        someLabel = BadRow.quote(row.source()) + " and " + BadRow.quote(row.target());
      }
      key.add(row.source(), row.target(), typeOf(row.type()), subtypeOf(row));
    }
  }

  private void addPrediction(TypedPairs.Entry row) {
    int pair = key.find(row.source(), row.target());
    if (pair == NONE) {
      return;
    }
    List<Probabilities> columns = probabilityColumns(row);
    int type = row.type().isEmpty() ? NONE : typeOf(row.type());
    if (TRUE.contains(row.text("given").toLowerCase(Locale.ROOT))) {
      given.set(pair);
    } else if (predicted.get(pair)) {
      contradictions += type == predictedTypes[pair] ? 0 : 1;
    } else if (type != NONE
        || columns.isEmpty()
        || !row.text(columns.getFirst().column()).isEmpty()) {
      // A row with neither type nor probabilities stands for a pair that is no edge.
      predicted.set(pair);
      predictedTypes[pair] = type;
      predictedSubtypes[pair] = subtypeOf(row);
      columns.forEach(column -> column.ofPair().set(pair, probability(row, column.column())));
    }
  }

  private List<Probabilities> probabilityColumns(TypedPairs.Entry row) {
    if (probabilities == null) {
      probabilities =
          row.names().stream()
              .filter(name -> name.toLowerCase(Locale.ROOT).startsWith(PROBABILITY))
              .map(name ->
                  new Probabilities(
                      name,
                      typeOf(name.substring(PROBABILITY.length())),
                      FloatArrayList.wrap(new float[key.size()])))
              .toList();
    }
    return probabilities;
  }

  private float probability(TypedPairs.Entry row, String column) {
    double probability = row.number(column);
    if (probability < 0 || probability > 1) {
      throw new BadRow(probability + " is not a probability from 0 to 1.").inColumn(column);
    }
    probabilityMissing |= Double.isNaN(probability);
    return (float) probability;
  }

  private int typeOf(String spelling) {
    int type = types.add(spelling);
    if (type >= Limits.TYPES) {
      throw BadRow.ambiguous(
          "there are more than the limit of "
              + Limits.TYPES
              + " types. Check the column of types.");
    }
    return type;
  }

  private int subtypeOf(TypedPairs.Entry row) {
    return row.type().isEmpty() || row.subtype().isEmpty()
        ? NONE
        : subtypes.add(Spellings.tidy(row.type()) + "/" + Spellings.tidy(row.subtype()));
  }

  private Evaluation score(Path predictions, Workers workers) {
    int[] labelled =
        IntStream.range(0, key.size()).filter(pair -> key.type(pair) != NONE).toArray();
    int[] scored =
        Arrays.stream(labelled).filter(pair -> predicted.get(pair) && !given.get(pair)).toArray();
    long givenPairs = Arrays.stream(labelled).filter(given::get).count();
    if (scored.length == 0) {
      throw new BadInputException(
          givenPairs > 0
              ? predictions
                  + " only repeats these labels, which were given to it. Score it against labels that it has not seen, or cross-validate."
              : predictions
                  + " predicts none of the labelled pairs, such as "
                  + someLabel
                  + ". Check that both tables write ids alike.");
    }
    if (labelled.length < key.size()) {
      workers.notice(
          "Pairs left out because their labels disagree, with no majority: "
              + (key.size() - labelled.length)
              + ".");
    }
    if (contradictions > 0) {
      workers.notice(
          "Rows ignored because an earlier one gave their pair another type: "
              + contradictions
              + ".");
    }
    Scores scores = scoreTypes(scored);
    noticeForeignTypes(scores, workers);
    return new Evaluation(
        labelled.length,
        givenPairs,
        labelled.length - givenPairs - scored.length,
        scores,
        scoreSubtypes(scored, workers));
  }

  /** A score of 0 is more often two ways of naming types than a method that is always wrong. */
  private static void noticeForeignTypes(Scores scores, Workers workers) {
    List<String> labelled = new ArrayList<>();
    List<String> answered = new ArrayList<>();
    for (int i = 0; i < scores.types().size(); i++) {
      int type = i;
      String name = BadRow.quote(scores.types().get(type).type());
      if (scores.types().get(type).support() > 0) {
        labelled.add(name);
      }
      if (scores.confusion().stream().anyMatch(row -> row.get(type) > 0)) {
        answered.add(name);
      }
    }
    if (!answered.isEmpty() && Collections.disjoint(labelled, answered)) {
      workers.notice(
          "The tables have no type in common: the labels have "
              + labelled.getFirst()
              + ", and the predictions "
              + answered.getFirst()
              + ". Check that both name types alike.");
    }
  }

  private Scores scoreTypes(int[] pairs) {
    Alphabet order = new Alphabet(types.names());
    List<Probabilities> columns =
        probabilityMissing || probabilities == null ? List.of() : probabilities;
    Scorecard card = new Scorecard(order.names);
    float[] row = new float[order.names.size()];
    for (int pair : pairs) {
      int truth = order.place(key.type(pair));
      if (columns.isEmpty()) {
        card.add(truth, order.place(predictedTypes[pair]), 0);
      } else {
        columns.forEach(column -> row[order.place(column.type())] = column.ofPair().getFloat(pair));
        card.add(truth, order.place(predictedTypes[pair]), row, 0, 0);
      }
    }
    return card.scores();
  }

  private @Nullable Scores scoreSubtypes(int[] pairs, Workers workers) {
    if (Arrays.stream(pairs).allMatch(pair -> predictedSubtypes[pair] == NONE)) {
      return null;
    }
    if (subtypes.size() > MOST_SUBTYPES) {
      workers.notice("Subtypes are not scored, as there are more than " + MOST_SUBTYPES + ".");
      return null;
    }
    Alphabet order = new Alphabet(subtypes.names());
    Scorecard card = new Scorecard(order.names);
    for (int pair : pairs) {
      int truth = key.subtype(pair);
      if (truth != NONE) {
        card.add(order.place(truth), order.place(predictedSubtypes[pair]), 0);
      }
    }
    return card.size() == 0 ? null : card.scores();
  }

  /** Categories by name and not by first appearance, so that the order of rows does not show. */
  private static final class Alphabet {
    final List<String> names;
    private final int[] places;

    Alphabet(List<String> byNumber) {
      names = byNumber.stream().sorted(Comparator.comparing(Spellings::fold)).toList();
      places = byNumber.stream().mapToInt(names::indexOf).toArray();
    }

    int place(int number) {
      return number == NONE ? Scorecard.UNTYPED : places[number];
    }
  }
}
