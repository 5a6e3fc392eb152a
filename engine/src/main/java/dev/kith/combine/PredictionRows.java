package dev.kith.combine;

import static dev.kith.labels.LabelIndex.ABSENT;
import static dev.kith.labels.Taxonomy.NONE;

import dev.kith.api.Prediction;
import dev.kith.labels.KnownLabels;
import dev.kith.labels.Taxonomy;
import dev.kith.storage.table.Column;
import dev.kith.storage.table.ResultRow;
import dev.kith.storage.table.Rows;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Writes what follows the two people in a row of predictions, and counts. A worker owns it. */
public final class PredictionRows {
  /** The two people of an edge. */
  public static final List<Column> ENDS = List.of(Column.person("source"), Column.person("target"));

  private static final int FIRST_PROBABILITY = 5;

  private final Taxonomy known;
  private final KnownLabels given;
  private final Verdict verdict;
  private final double minConfidence;
  private final long[] rowsByType;
  private long givenRows;
  private long untypedRows;

  /**
   * Prepares to write.
   *
   * @param known the model's taxonomy
   * @param given the labels that edges keep, under {@code known} {@link Taxonomy#plus plus} theirs
   */
  public PredictionRows(Taxonomy known, KnownLabels given, Verdict verdict, double minConfidence) {
    this.known = known;
    this.given = given;
    this.verdict = verdict;
    this.minConfidence = minConfidence;
    rowsByType = new long[given.taxonomy().types().size()];
  }

  /** The columns of predictions, after those of the two people. */
  public static List<Column> columns(List<Column> ends, Taxonomy known, Taxonomy all) {
    List<Column> columns = new ArrayList<>(ends);
    columns.add(Column.choice("type", all.types()));
    columns.add(Column.decimal("confidence"));
    columns.add(Column.flag("given"));
    known.types().forEach(type -> columns.add(Column.decimal("p_" + type)));
    if (known.hasSubtypes()) {
      columns.add(
          Column.choice(
              "subtype",
              IntStream.range(0, all.types().size())
                  .mapToObj(all::subtypes)
                  .flatMap(List::stream)
                  .toList()));
      columns.add(Column.decimal("subtype_confidence"));
    }
    return columns;
  }

  /** A row that was written in those {@link #columns}. */
  public static Prediction read(ResultRow row, Taxonomy known) {
    Map<String, Double> probabilities = new LinkedHashMap<>();
    int column = FIRST_PROBABILITY;
    for (String type : known.types()) {
      double probability = row.decimal(column++);
      if (!Double.isNaN(probability)) {
        probabilities.put(type, probability);
      }
    }
    return new Prediction(
        row.person(0),
        row.person(1),
        row.choice(2),
        row.decimal(3),
        row.flag(4),
        Collections.unmodifiableMap(probabilities),
        known.hasSubtypes() ? row.choice(column) : null,
        known.hasSubtypes() ? row.decimal(column + 1) : Double.NaN);
  }

  /** Writes an edge from its arcs' summed scores and its label, if it has one. */
  public void writeEdge(int[] scores, int label, Rows rows) {
    verdict.decide(scores);
    if (label != ABSENT) {
      writeGiven(label, rows);
      return;
    }
    float[] probabilities = verdict.probabilities();
    float confidence = probabilities[verdict.type()];
    int type = confidence >= minConfidence ? verdict.answer() : NONE;
    rows.choice(type).decimal(confidence).flag(false);
    for (float probability : probabilities) {
      rows.decimal(probability);
    }
    writeLikeliestSubtype(type, confidence, rows);
    if (type == NONE) {
      untypedRows++;
    } else {
      rowsByType[type]++;
    }
  }

  private void writeGiven(int label, Rows rows) {
    int type = given.type(label);
    rows.choice(type).decimal(1).flag(true);
    for (int other = 0; other < known.types().size(); other++) {
      rows.decimal(other == type ? 1 : 0);
    }
    if (given.subtype(label) == NONE) {
      writeLikeliestSubtype(type < known.types().size() ? type : NONE, 1, rows);
    } else {
      writeSubtype(type, given.subtype(label), 1, rows);
    }
    givenRows++;
    rowsByType[type]++;
  }

  private void writeLikeliestSubtype(int type, float typeConfidence, Rows rows) {
    int subtype = type == NONE ? NONE : verdict.subtype(type);
    float confidence =
        subtype == NONE ? Float.NaN : typeConfidence * verdict.shareOfType(type, subtype);
    writeSubtype(type, confidence >= minConfidence ? subtype : NONE, confidence, rows);
  }

  private void writeSubtype(int type, int subtype, float confidence, Rows rows) {
    if (known.hasSubtypes()) {
      Taxonomy all = given.taxonomy();
      rows.choice(subtype == NONE ? NONE : all.channel(type, subtype) - all.types().size())
          .decimal(confidence);
    }
  }

  /** Writes empty cells for a pair that is no edge. */
  public void writeNothing(Rows rows) {
    rows.choice(NONE).decimal(Float.NaN).flag(false);
    for (int type = 0; type < known.types().size(); type++) {
      rows.decimal(Float.NaN);
    }
    writeSubtype(NONE, NONE, Float.NaN, rows);
  }

  public long rowsOfType(int type) {
    return rowsByType[type];
  }

  public long givenRows() {
    return givenRows;
  }

  public long untypedRows() {
    return untypedRows;
  }
}
