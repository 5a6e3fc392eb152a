package dev.kith.types;

import dev.kith.api.Evidence;
import dev.kith.api.Method;
import dev.kith.api.ModelInfo;
import dev.kith.api.TrainOptions;
import dev.kith.api.Validation;
import dev.kith.ego.Division;
import dev.kith.events.Lexicon;
import dev.kith.features.Columns;
import dev.kith.features.CommunityMatrices;
import dev.kith.features.Encoding;
import dev.kith.features.Profile;
import dev.kith.job.Job;
import dev.kith.labels.Folds;
import dev.kith.labels.KnownLabels;
import dev.kith.labels.LabelIndex;
import dev.kith.labels.Reporters;
import dev.kith.labels.Taxonomy;
import dev.kith.selection.LabelAudit;
import dev.kith.storage.Events;
import dev.kith.storage.Groups;
import dev.kith.storage.Store;
import dev.kith.storage.api.BadInputException;
import dev.kith.storage.api.UsageException;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Trains a model of types by any method: divide, fit, calibrate, validate. */
final class TrainingPipeline {
  /** Beyond this many labels the networks learn from a sample. All of them still vote. */
  private static final int MAX_EXAMPLE_COUNT = 100_000;

  /** Wide rows make the sample smaller, so that it takes at most twice this many bytes. */
  private static final int MAX_FLOAT_COUNT = 60_000_000;

  private final Job job;
  private final TrainOptions options;
  private final LabelAudit audit;
  private final Encoding encoding;
  private final Columns columns;

  TrainingPipeline(Job job, TrainOptions options, LabelAudit audit) {
    this.job = job;
    this.options = options;
    this.audit = audit;
    encoding = createEncoding(job.store());
    columns = new Columns(encoding, job.store());
  }

  private Encoding createEncoding(Store store) {
    Set<String> leaking = audit.getLeakingInteractions();
    Encoding plain =
        Encoding.of(store)
            .removeColumns(leaking, audit.getLeakingAttributes())
            .with(leaking.contains(Groups.COLUMN) ? List.of() : options.rules());
    boolean lacksInput =
        switch (options.method()) {
          case CASM -> leaking.contains(Events.COLUMN);
          case GROUP_NAMES -> leaking.contains(Groups.COLUMN);
          case ECONOMIX -> !leaking.isEmpty() && plain.interactions().isEmpty();
          default -> false;
        };
    if (lacksInput) {
      throw new BadInputException(
          "The method %s has no input without the columns that leak the labels: %s. Supply that data for unlabelled edges too, or use another method."
              .formatted(options.method(), String.join(", ", leaking)));
    }
    if (options.method() == Method.CASM) {
      if (store.events().isEmpty()) {
        throw new UsageException("The method casm reads events. Give them with --events FILE.");
      }
      return plain.with(Lexicon.ofSequences(store.events()));
    }
    Set<Evidence> evidence = options.evidence();
    boolean readsEvents =
        options.method() == Method.KITH
            && evidence.contains(Evidence.EVENTS)
            && !store.events().isEmpty()
            && !leaking.contains(Events.COLUMN);
    return readsEvents
        ? plain.with(Lexicon.of(store.events(), evidence.contains(Evidence.DATES)))
        : plain;
  }

  TypeModel train(KnownLabels labels) {
    check(labels);
    return train(labels, true);
  }

  /** A model for a part of the labels, whose own validation nobody will read. */
  TypeModel trainPart(KnownLabels labels) {
    return train(labels, false);
  }

  private TypeModel train(KnownLabels labels, boolean validationIsRead) {
    TypeMethod method = TypeMethod.of(options, labels.taxonomy());
    LabelIndex index = new LabelIndex(labels);
    Reporters reporters = new Reporters(index, job.graph());
    try (Division division = Division.ofEveryone(job, options.divider())) {
      Scoring scoring = new Scoring(job, columns, division);
      // Every method also keeps a score for each class of both arcs.
      int floatsPerCase =
          Math.max(method.floatsPerCase(scoring.newEgo()), 2 * labels.taxonomy().classes());
      int maxExampleCount = Math.min(MAX_EXAMPLE_COUNT, MAX_FLOAT_COUNT / floatsPerCase);
      Folds folds = new Folds(index, reporters, maxExampleCount, job.seed("folds"));
      // This comes first, so that the work left behind is that of the real model.
      Validation fresh =
          validationIsRead && index.effectivePeople() < FreshValidator.FEW_PEOPLE
              ? new FreshValidator(scoring, labels, reporters, folds, audit)
                  .validate(this::trainPart)
              : null;
      TrainingSet training = new TrainingSet(scoring, index, folds, reporters.shareNearLabels());
      TypeMethod.Fitted fitted = method.fit(training);
      Validator validator = new Validator(training, fitted, method.decidesByRule());
      return new TypeModel(
          describe(labels, method, training, fresh != null ? fresh : validator.validate(audit)),
          encoding,
          Profile.of(job, columns),
          validator.calibrate(),
          fitted.networks(),
          fitted.note());
    }
  }

  /** Rejects labels or a graph that the method cannot learn from. */
  void check(KnownLabels labels) {
    TypeMethod.of(options, labels.taxonomy()).check(columns, labels);
    if (options.hasCommCnn()) {
      CommunityMatrices.requireFit(columns, options.matrixRows());
    }
    if (Arrays.stream(labels.countsByType()).filter(count -> count > 0).count() < 2) {
      throw new BadInputException(
          (labels.size() == 0
                  ? "No edge has a label."
                  : "Every label is \"" + labels.taxonomy().types().get(labels.type(0)) + "\".")
              + " Training needs labels of at least two types.");
    }
  }

  private ModelInfo describe(
      KnownLabels labels, TypeMethod method, TrainingSet training, Validation validation) {
    Taxonomy taxonomy = labels.taxonomy();
    Map<String, List<String>> subtypes = new LinkedHashMap<>();
    for (int type = 0; type < taxonomy.types().size(); type++) {
      if (!taxonomy.subtypes(type).isEmpty()) {
        subtypes.put(taxonomy.types().get(type), taxonomy.subtypes(type));
      }
    }
    return new ModelInfo(
        options,
        job.seed(),
        taxonomy.types(),
        subtypes,
        encoding.interactions(),
        encoding.attributes(),
        encoding.lexicon() == null ? null : job.store().events().zone().getId(),
        method.usesLabels(),
        labels.size(),
        training.folds().cases(),
        labels.key().and(job.store().fingerprint()).hex(),
        validation,
        training.diagnosis().diagnostics());
  }
}
