package dev.kith.cli;

import static java.util.stream.Collectors.joining;

import dev.kith.Kith;
import dev.kith.LabelSet;
import dev.kith.SocialGraph;
import dev.kith.api.CrossValidation;
import dev.kith.api.CrossValidationOptions;
import dev.kith.api.Evaluation;
import dev.kith.api.Method;
import dev.kith.api.Study;
import dev.kith.api.StudyOptions;
import dev.kith.api.TrainOptions;
import dev.kith.storage.api.UsageException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
    name = "evaluate",
    customSynopsis = {
      "kith evaluate --predictions FILE --labels FILE [OPTIONS]",
      "       kith evaluate (--store DIR | --edges FILE...) --labels FILE [OPTIONS]"
    },
    description = "Score predictions against labels, or cross-validate a method.",
    footer = {
      "  kith evaluate --predictions predictions.csv --labels truth.csv --json",
      "  kith evaluate --store store --labels labels.csv --by person --repeats 3",
      "  kith evaluate --store store --labels labels.csv --methods kith,locec-cnn"
    })
final class EvaluateCommand extends GraphJob {
  @Spec CommandSpec spec;

  @Option(
      names = "--labels",
      required = true,
      paramLabel = "FILE",
      description = TrainingOptions.LABELS)
  Path labelFile;

  @Option(
      names = "--predictions",
      paramLabel = "FILE",
      description = "The table to score. Rows whose label was given are never scored.")
  @Nullable Path predictions;

  @Option(names = "--json", description = "Write JSON.")
  boolean json;

  @Mixin Folds folds;
  @Mixin TrainingOptions training;
  @Mixin FileOptions.WithWork files;

  @Section(Section.Heading.CROSS_VALIDATION)
  static final class Folds {
    @Option(
        names = "--by",
        paramLabel = "UNIT",
        description =
            "What a fold holds out: all labels of a person (default), or single ones by edge.")
    CrossValidationOptions.Split split = CrossValidationOptions.DEFAULTS.split();

    @Option(
        names = "--folds",
        paramLabel = "N",
        description = "How many folds. Default: ${DEFAULT-VALUE}.")
    int count = CrossValidationOptions.DEFAULTS.folds();

    @Option(
        names = "--repeats",
        paramLabel = "N",
        description = "How many times the folds are dealt. Default: ${DEFAULT-VALUE}.")
    int repeats = CrossValidationOptions.DEFAULTS.repeats();

    @Option(
        names = "--out",
        paramLabel = "FILE",
        description = "Also write the out-of-fold predictions.")
    @Nullable Path out;

    @Option(
        names = "--methods",
        paramLabel = "METHOD",
        split = ",",
        hideParamSyntax = true,
        description = "Compare these on the same folds, with commas between.")
    List<Method> methods = new ArrayList<>();

    @Option(
        names = "--label-shares",
        paramLabel = "SHARE",
        split = ",",
        hideParamSyntax = true,
        description = "Also try with these shares of the labels, such as 0.05,0.2,1.")
    List<Double> labelShares = new ArrayList<>();

    @Option(
        names = "--k",
        paramLabel = "K",
        split = ",",
        hideParamSyntax = true,
        description = "Also try these values of --matrix-rows, such as 5,10,20,40.")
    List<Integer> matrixRows = new ArrayList<>();

    @Option(
        names = "--report",
        paramLabel = "FILE",
        description = "Also draw the comparison as an HTML page.")
    @Nullable Path report;

    boolean isStudy() {
      return !methods.isEmpty()
          || !labelShares.isEmpty()
          || !matrixRows.isEmpty()
          || report != null;
    }
  }

  EvaluateCommand(Terminal terminal) {
    super(terminal);
  }

  @Override
  public void run() {
    if (predictions != null) {
      score(predictions);
    } else if (hasGraph()) {
      crossValidate();
    } else {
      throw new UsageException(
          "Give --predictions FILE to score, or a graph to cross-validate on, as --store DIR or --edges FILE.");
    }
  }

  private void score(Path table) {
    List<Section.Heading> others =
        List.of(Section.Heading.GRAPH, Section.Heading.TRAINING, Section.Heading.CROSS_VALIDATION);
    for (OptionSpec option : spec.commandLine().getParseResult().matchedOptions()) {
      if (others.contains(HelpPage.headingOf(option))) {
        throw new UsageException(
            option.longestName()
                + " is for cross-validation. Leave it out, or leave out --predictions.");
      }
    }
    try (Kith kith = Kith.start(files.apply(settings(), null, null))) {
      Evaluation evaluation = kith.evaluate(table, labelFile, reading.options());
      terminal.result(json ? Text.json(evaluation) : describe(evaluation));
    }
  }

  private void crossValidate() {
    if (!folds.methods.isEmpty()
        && spec.commandLine().getParseResult().hasMatchedOption("--method")) {
      throw new UsageException("Give --method or --methods, not both.");
    }
    List<Method> methods =
        folds.methods.isEmpty()
            ? List.of(training.method)
            : folds.methods.stream().distinct().toList();
    training.check(methods);
    CrossValidationOptions options =
        new CrossValidationOptions(folds.split, folds.count, folds.repeats, folds.out);
    if (Stream.of(folds.out, folds.report)
        .filter(Objects::nonNull)
        .anyMatch(Values::isStandardStream)) {
      throw new UsageException(
          "The scores go to standard output, so --out and --report must name files.");
    }
    check(Stream.of(labelFile, training.rules), folds.out, folds.report);
    try (Kith kith = Kith.start(files.apply(settings(), folds.out, store))) {
      TrainOptions method = training.options(kith);
      StudyOptions study =
          folds.isStudy()
              ? new StudyOptions(
                  methods.stream()
                      .map(method::withMethod)
                      .map(TrainOptions::resetInapplicable)
                      .toList(),
                  options,
                  folds.labelShares,
                  folds.matrixRows)
              : null;
      SocialGraph graph = openGraph(kith);
      LabelSet labels = readLabels(graph, labelFile);
      if (study != null) {
        Study result = summary.put("study", graph.study(labels, study, folds.report));
        terminal.result(
            json
                ? Text.json(result)
                : ScoreAccount.addWarnings(
                    StudyAccount.of(result), result.methods().getFirst().result()));
      } else {
        CrossValidation result =
            summary.put("scores", graph.crossValidate(labels, method, options));
        terminal.result(
            json
                ? Text.json(result)
                : ScoreAccount.addWarnings(describe(result, method, options), result));
      }
    }
  }

  private static String describe(Evaluation evaluation) {
    String account =
        Text.format(
            "Scored %,d of %,d labelled pairs.", evaluation.scores().rows(), evaluation.labels());
    if (evaluation.given() > 0) {
      account += "\n  left out because their label was given: " + Text.count(evaluation.given());
    }
    if (evaluation.missing() > 0) {
      account +=
          "\n  left out because they have no prediction: " + Text.count(evaluation.missing());
    }
    account += "\n\n" + ScoreAccount.of(evaluation.scores());
    if (evaluation.subtypes() != null) {
      account +=
          "\n\nSubtypes, where the label has one:\n" + ScoreAccount.brief(evaluation.subtypes());
    }
    return account;
  }

  private static String describe(
      CrossValidation result, TrainOptions method, CrossValidationOptions options) {
    String account =
        Text.format(
            "Cross-validated %s in %d folds by %s.\n\n%s\n\nMacro-F1 has the 95%% interval %s; the majority baseline is %s.",
            method.method(),
            options.folds(),
            Text.name(options.split()),
            ScoreAccount.of(result.scores()),
            ScoreAccount.interval(result.macroF1()),
            Text.score(result.majorityMacroF1()));
    return options.repeats() == 1
        ? account
        : result.repeats().stream()
            .map(scores -> Text.score(scores.macroF1()))
            .collect(joining(", ", account + "\nIn each repeat: ", "."));
  }
}
