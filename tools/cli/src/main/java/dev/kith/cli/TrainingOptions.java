package dev.kith.cli;

import dev.kith.Kith;
import dev.kith.api.Divider;
import dev.kith.api.Evidence;
import dev.kith.api.Method;
import dev.kith.api.SequenceModel;
import dev.kith.api.TrainOptions;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** How to train a model. */
@Section(Section.Heading.TRAINING)
final class TrainingOptions {
  static final String METHODS = "One of ${COMPLETION-CANDIDATES}. Default: ${DEFAULT-VALUE}.";
  static final String DIVIDERS = "How ego networks are divided: ${COMPLETION-CANDIDATES}.";
  static final String LABELS =
      "Known ties: source,target,type, and optionally subtype and reporter.";

  @Spec(Spec.Target.MIXEE)
  CommandSpec command;

  @Option(names = "--method", paramLabel = "METHOD", description = METHODS)
  Method method = TrainOptions.DEFAULTS.method();

  @Option(
      names = "--divider",
      paramLabel = "DIVIDER",
      description = DIVIDERS + " Default: ${DEFAULT-VALUE}.")
  Divider divider = TrainOptions.DEFAULTS.divider();

  @Option(
      names = "--matrix-rows",
      paramLabel = "K",
      description =
          "How many of a community's tightest members CommCNN sees. Default: ${DEFAULT-VALUE}.")
  int matrixRows = TrainOptions.DEFAULTS.matrixRows();

  @Option(
      names = "--without",
      paramLabel = "GROUP",
      split = ",",
      hideParamSyntax = true,
      description =
          "Groups of features that kith leaves out, or parts that casm does, with commas between: ${COMPLETION-CANDIDATES}.")
  Set<Evidence> without = EnumSet.noneOf(Evidence.class);

  @Option(
      names = "--sequence-model",
      paramLabel = "NAME",
      description = "For casm, one of its baselines: ${COMPLETION-CANDIDATES}.")
  SequenceModel sequenceModel = TrainOptions.DEFAULTS.sequenceModel();

  @Option(
      names = "--rules",
      paramLabel = "FILE",
      description = "Lines of pattern,type for the names of groups. kith and group-names use them.")
  @Nullable Path rules;

  /** Reads the rules, if there are any. */
  TrainOptions options(Kith kith) {
    return rules == null ? options() : options().withRules(kith.readRules(rules));
  }

  /** Rejects an option on the command line that none of {@code methods} has, whatever its value. */
  void check(List<Method> methods) {
    List<TrainOptions> candidates = methods.stream().map(options()::withMethod).toList();
    ApplicableOptions applicable = new ApplicableOptions(command, candidates);
    applicable.requireDivider();
    applicable.require(
        "--matrix-rows", TrainOptions::hasCommCnn, "locec-cnn, and kith with comm-cnn");
    applicable.require("--sequence-model", each -> each.method() == Method.CASM, "casm");
    applicable.require("--rules", TrainOptions::acceptsRules, "kith and group-names");
    applicable.require(
        "--decide", each -> each.method() != Method.GROUP_NAMES, "every method but group-names");
    without.forEach(applicable::requireEvidence);
  }

  private TrainOptions options() {
    Set<Evidence> evidence = EnumSet.allOf(Evidence.class);
    evidence.removeAll(without);
    return TrainOptions.DEFAULTS
        .withMethod(method)
        .withDivider(divider)
        .withMatrixRows(matrixRows)
        .withEvidence(evidence)
        .withSequenceModel(sequenceModel);
  }
}
