package dev.kith.cli;

import dev.kith.storage.api.UsageException;
import java.util.List;
import java.util.Set;
import picocli.CommandLine;
import picocli.CommandLine.MissingParameterException;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ParameterException;

/** Says what is wrong with a command line that does not parse. */
final class Mistakes {
  private Mistakes() {}

  static UsageException explain(ParameterException mistake, String[] args) {
    String command = mistake.getCommandLine().getCommandSpec().qualifiedName();
    return new UsageException(
        Text.safe(cause(mistake, args)) + "\nSee '" + command + " --help'.", mistake);
  }

  /** A word that was not understood comes first, as it is often why something else is missing. */
  private static String cause(ParameterException mistake, String[] args) {
    CommandLine command = mistake.getCommandLine();
    CommandLine root = command.getCommandSpec().root().commandLine();
    if (!root.getUnmatchedArguments().isEmpty()) {
      return beforeCommand(root.getUnmatchedArguments().getFirst(), root);
    }
    List<String> strays = command.getUnmatchedArguments();
    Set<String> options = command.getCommandSpec().optionsMap().keySet();
    for (String word : args) {
      String name = word.replaceFirst("(?s)=.*", "");
      if (command.getParent() != null && name.matches("--?\\p{L}.*") && !options.contains(name)) {
        return "Unknown option '" + name + "'." + Spelling.suggest(name, options);
      }
    }
    if (!strays.isEmpty() && strays.getFirst().startsWith("@")) {
      return "Cannot read arguments from " + strays.getFirst().substring(1) + ": no such file.";
    }
    if (!strays.isEmpty()) {
      return "Unexpected '"
          + strays.getFirst()
          + "'. Every value follows its option, as in --out FILE.";
    }
    String message = String.valueOf(mistake.getMessage());
    if (mistake instanceof MissingParameterException missing) {
      List<String> wanted =
          missing.getMissing().stream()
              .map(wish ->
                  (wish instanceof OptionSpec option ? option.longestName() + " " : "")
                      + wish.paramLabel())
              .toList();
      return message.matches("(?s)Missing required (option|parameters?:).*")
          ? "Missing " + String.join(" and ", wanted) + "."
          : "A value is missing: " + wanted.getFirst();
    }
    return message.endsWith(".") || message.endsWith("?") ? message : message + ".";
  }

  private static String beforeCommand(String word, CommandLine root) {
    Set<String> commands = root.getSubcommands().keySet();
    return word.startsWith("-")
        ? "Options such as '"
            + word
            + "' go after the command."
            + Spelling.suggest(word, List.of("--help", "--version"))
        : "Unknown command '" + word + "'." + Spelling.suggest(word, commands);
  }
}
