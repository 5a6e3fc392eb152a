package dev.kith.cli;

import static java.util.stream.Collectors.joining;

import dev.kith.api.Evidence;
import dev.kith.api.TrainOptions;
import dev.kith.storage.api.UsageException;
import java.util.List;
import java.util.function.Predicate;
import picocli.CommandLine.Model.CommandSpec;

/** Rejects an option of {@code command} that applies to none of the selected {@code methods}. */
record ApplicableOptions(CommandSpec command, List<TrainOptions> methods) {
  /** {@code supportingMethods} names the methods for which {@code hasOption} holds. */
  void require(String option, Predicate<TrainOptions> hasOption, String supportingMethods) {
    if (command.commandLine().getParseResult().hasMatchedOption(option)
        && methods.stream().noneMatch(hasOption)) {
      throw createError(option, "It is for " + supportingMethods + ".");
    }
  }

  void requireDivider() {
    require("--divider", TrainOptions::hasDivider, "kith, locec-cnn and locec-xgb");
  }

  void requireEvidence(Evidence group) {
    List<String> applicable =
        methods.stream()
            .flatMap(method -> method.getApplicableEvidence().stream())
            .map(Evidence::toString)
            .toList();
    if (!applicable.contains(group.toString())) {
      throw createError(
          "--without " + group,
          applicable.isEmpty()
              ? "It is for kith and casm."
              : "These can be left out: " + String.join(", ", applicable) + ".");
    }
  }

  private UsageException createError(String option, String hint) {
    String names = methods.stream().map(each -> each.method().toString()).collect(joining(" or "));
    return new UsageException(
        "%s does not apply to the method %s. %s".formatted(option, names, hint));
  }
}
