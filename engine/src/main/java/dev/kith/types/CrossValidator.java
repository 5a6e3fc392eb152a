package dev.kith.types;

import dev.kith.api.CrossValidation;
import dev.kith.api.CrossValidationOptions;
import dev.kith.api.CrossValidationOptions.Split;
import dev.kith.api.Decision;
import dev.kith.api.Scores;
import dev.kith.api.TrainOptions;
import dev.kith.combine.ArcScores;
import dev.kith.combine.PredictionRows;
import dev.kith.combine.Verdict;
import dev.kith.ego.Division;
import dev.kith.evaluate.Scorecard;
import dev.kith.features.Columns;
import dev.kith.job.Job;
import dev.kith.job.PairArcs;
import dev.kith.labels.KnownLabels;
import dev.kith.labels.LabelIndex;
import dev.kith.labels.LabelView;
import dev.kith.labels.Reporters;
import dev.kith.labels.Strata;
import dev.kith.labels.Taxonomy;
import dev.kith.selection.LabelAudit;
import dev.kith.storage.api.BadInputException;
import dev.kith.storage.table.Column;
import dev.kith.storage.table.Rows;
import dev.kith.storage.table.TableWriter;
import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import it.unimi.dsi.fastutil.doubles.DoubleList;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Repeated cross-validation of a whole method. Each fold is predicted by a model that was trained
 * from scratch without it, with the other folds as its known labels.
 */
public final class CrossValidator {
  private final Job job;
  private final KnownLabels labels;
  private final Taxonomy taxonomy;
  private final TrainOptions method;
  private final CrossValidationOptions options;
  private final Reporters reporters;
  private final LabelAudit audit;
  private final TrainingPipeline pipeline;
  private final double labelShare;
  private final Scorecard pooled;
  private final Scorecard communities;
  private final DoubleList byFold = new DoubleArrayList();

  /** Each model learns from {@code labelShare} of the other folds' labels. */
  public CrossValidator(
      Job job,
      KnownLabels labels,
      TrainOptions method,
      CrossValidationOptions options,
      double labelShare) {
    this(
        job,
        labels,
        method,
        options,
        labelShare,
        Trainer.auditLabels(job, labels, List.of(method)));
  }

  CrossValidator(
      Job job,
      KnownLabels labels,
      TrainOptions method,
      CrossValidationOptions options,
      double labelShare,
      LabelAudit audit) {
    this.audit = audit;
    pipeline = new TrainingPipeline(job, method, audit);
    this.labelShare = labelShare;
    communities = new Scorecard(labels.taxonomy().types());
    this.job = job;
    this.labels = labels;
    this.method = method;
    this.options = options;
    taxonomy = labels.taxonomy();
    reporters = new Reporters(new LabelIndex(labels), job.graph());
    pooled = new Scorecard(taxonomy.types());
  }

  public CrossValidation run() {
    pipeline.check(labels);
    if (units() < options.folds()) {
      throw new BadInputException(
          "%d folds need as many %s, but there are %d. Use fewer folds%s."
              .formatted(
                  options.folds(),
                  byPerson() ? "reporters" : "labels",
                  units(),
                  byPerson() ? ", or split by edge" : ""));
    }
    Path out = options.out();
    if (out == null) {
      return run(null);
    }
    List<Column> columns =
        new ArrayList<>(PredictionRows.columns(PredictionRows.ENDS, taxonomy, taxonomy));
    columns.addAll(List.of(Column.integer("repeat"), Column.integer("fold")));
    return job.write(out, columns, this::run);
  }

  private CrossValidation run(@Nullable TableWriter table) {
    Random random = new Random(job.seed("cross-validation"));
    List<Scores> repeats = new ArrayList<>();
    for (int repeat = 0; repeat < options.repeats(); repeat++) {
      IntUnaryOperator unit = byPerson() ? reporters::of : label -> label;
      int[] foldOfUnit = Strata.deal(labels.size(), unit, labels::type, options.folds(), random);
      Scorecard card = new Scorecard(taxonomy.types());
      for (int fold = 0; fold < options.folds(); fold++) {
        holdOut(repeat, fold, label -> foldOfUnit[unit.applyAsInt(label)], card, table);
      }
      repeats.add(card.scores());
    }
    return new CrossValidation(
        pooled.scores(),
        pooled.macroF1Interval(job.seed("interval")),
        List.copyOf(repeats),
        pooled.majorityMacroF1(),
        spread(),
        communities.size() == 0 ? null : communities.scores(),
        audit.getSelectionBias(),
        audit.getLeakingColumns());
  }

  private double spread() {
    double mean = byFold.doubleStream().sum() / byFold.size();
    double squares = byFold.doubleStream().map(score -> (score - mean) * (score - mean)).sum();
    return Math.sqrt(squares / Math.max(1, byFold.size() - 1));
  }

  /** A smaller share is part of every larger one. */
  private boolean isUsed(int label) {
    return new SplittableRandom(job.seed("share of labels") + label).nextDouble() < labelShare;
  }

  private void holdOut(
      int repeat, int fold, IntUnaryOperator foldOf, Scorecard card, @Nullable TableWriter table) {
    int[] held =
        IntStream.range(0, labels.size())
            .filter(label -> foldOf.applyAsInt(label) == fold)
            .toArray();
    KnownLabels rest = labels.where(label -> foldOf.applyAsInt(label) != fold && isUsed(label));
    if (rest.size() == 0) {
      throw new BadInputException("A fold has no label to learn from. Use a larger share of them.");
    }
    TypeModel model = pipeline.trainPart(rest);
    Scorecard own = new Scorecard(taxonomy.types());
    byte[] scores = score(model, rest, held);
    Verdict verdict = model.newVerdict(Decision.BALANCED);
    int[] sums = new int[taxonomy.classes()];
    for (int edge = 0; edge < held.length; edge++) {
      verdict.decide(ArcScores.sum(scores, edge, sums));
      for (Scorecard each : List.of(own, card, pooled)) {
        audit.addPrediction(each, held[edge], reporters.of(held[edge]), verdict, 1);
      }
    }
    if (held.length > 0) {
      byFold.add(own.scores().macroF1());
    }
    if (table != null) {
      PredictionRows writer = new PredictionRows(taxonomy, rest, verdict, 0);
      Rows rows = table.newRows();
      for (int edge = 0; edge < held.length; edge++) {
        rows.person(labels.source(held[edge])).person(labels.target(held[edge]));
        writer.writeEdge(ArcScores.sum(scores, edge, sums), LabelIndex.ABSENT, rows);
        rows.integer(repeat + 1L).integer(fold + 1L).endRow();
      }
      table.append(rows);
    }
  }

  private byte[] score(TypeModel model, KnownLabels known, int[] held) {
    PairArcs arcs = labels.arcs(job.graph(), held);
    try (Division division = Division.ofEveryone(job, method.divider())) {
      Scoring scoring = new Scoring(job, new Columns(model.encoding(), job.store()), division);
      return model
          .method()
          .apply(
              scoring,
              model,
              new LabelView(new LabelIndex(known)),
              last -> {
                // Communities have no importance weights, so biased labels give no score.
                if (byPerson() && audit.getSelectionBias() == null) {
                  new CommunityTally(job, labels, reporters, communities)
                      .add(scoring, last, arcs, held);
                }
                return scoring.someArcs("Classifying ties", arcs, last);
              });
    }
  }

  private boolean byPerson() {
    return options.split() == Split.PERSON;
  }

  private int units() {
    return byPerson() ? reporters.count() : labels.size();
  }
}
