package dev.kith.types;

import dev.kith.api.Method;
import dev.kith.api.Rule;
import dev.kith.api.SelectionBias;
import dev.kith.api.Shard;
import dev.kith.api.TrainOptions;
import dev.kith.api.Validation;
import dev.kith.job.Job;
import dev.kith.job.Key;
import dev.kith.job.ShardRun;
import dev.kith.labels.KnownLabels;
import dev.kith.models.ModelFile;
import dev.kith.selection.LabelAudit;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Audits the labels, and trains a model of types on them unless it is cached. */
public final class Trainer {
  /** Each subtype widens the default method's layers, so its weights grow with the square. */
  private static final int MAX_SUBTYPE_COUNT = 1_000;

  private final Job job;
  private final TrainOptions options;

  public Trainer(Job job, TrainOptions options) {
    options.validate();
    this.job = job;
    this.options = options;
  }

  /** The model for these labels: the one in the work folder if it was trained before. */
  public TypeModel trainOnce(KnownLabels labels) {
    String kind = "model-" + options.method();
    Key key = computeKey(labels);
    TypeModel model = job.work().find(kind, key).flatMap(Trainer::parse).orElse(null);
    if (model == null) {
      model = train(labels);
      job.work().save(kind, key, model.toBytes());
    } else {
      Validation validation = model.info().validation();
      reportWarnings(job, validation.leakingColumns(), validation.selectionBias());
    }
    ShardRun.releaseJob(job, key);
    return model;
  }

  private Key computeKey(KnownLabels labels) {
    return labels.key().and(options, job.seed(), job.store().events().zone());
  }

  /** Trains as far as one shard of a pass. The fits before it are repeated, to the same bytes. */
  public static void runShard(Job job, KnownLabels labels, TrainOptions options, Shard shard) {
    Passes.require(shard, Passes.ofTraining(options.method()));
    Trainer trainer = new Trainer(job, options);
    LabelAudit audit = auditLabels(job, labels, List.of(options));
    new TrainingPipeline(job, options, audit).check(labels);
    new ShardRun(job, shard, trainer.computeKey(labels))
        .runSteps(part -> new TrainingPipeline(part, options, audit).trainPart(labels));
  }

  private static Optional<TypeModel> parse(byte[] kept) {
    try {
      return Optional.of(TypeModel.of(ModelFile.read(new ByteArrayInputStream(kept))));
    } catch (IOException _) {
      return Optional.empty();
    }
  }

  private TypeModel train(KnownLabels labels) {
    LabelAudit audit = auditLabels(job, labels, List.of(options));
    return new TrainingPipeline(job, options, audit).train(labels);
  }

  /** One audit serves every method and fold on these labels. Its warnings go to the listener. */
  static LabelAudit auditLabels(Job job, KnownLabels labels, List<TrainOptions> methods) {
    methods.forEach(TrainOptions::validate);
    if (methods.stream().anyMatch(options -> options.method() == Method.KITH)) {
      labels.taxonomy().requireSubtypeCountAtMost(MAX_SUBTYPE_COUNT, "the method kith trains on");
    }
    List<Rule> rules =
        methods.stream().flatMap(method -> method.rules().stream()).distinct().toList();
    LabelAudit audit = new LabelAudit(job, labels, rules);
    reportWarnings(job, audit.getLeakingColumns(), audit.getSelectionBias());
    return audit;
  }

  private static void reportWarnings(
      Job job, @Nullable List<String> leakingColumns, @Nullable SelectionBias bias) {
    if (leakingColumns != null) {
      job.workers().notice(Validation.formatLeakMessage(leakingColumns));
    }
    if (bias != null) {
      job.workers().notice(bias.formatMessage());
    }
  }
}
