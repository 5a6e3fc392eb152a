package dev.kith.cli;

import dev.kith.Kith;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Command;

/** The entry point. */
public final class Main {
  private static final int USUAL_WIDTH = 80;

  private Main() {}

  public static void main(String[] args) {
    StandardStreams streams = StandardStreams.install();
    // The default takes two lines, with a date and a class's name.
    System.setProperty("java.util.logging.SimpleFormatter.format", "%4$s: %5$s%n");
    // Only the launcher can tell that standard error is a terminal, and how wide.
    int columns = Integer.getInteger("kith.terminal.columns", 0);
    Terminal terminal =
        new Terminal(System.out, System.err, columns > 0, columns > 0 ? columns : USUAL_WIDTH);
    ShutdownHook hook = new ShutdownHook(terminal, streams);
    Runtime.getRuntime().addShutdownHook(new Thread(hook));
    int exitCode;
    try {
      exitCode = run(terminal, args);
    } finally {
      hook.markCommandEnded();
    }
    System.exit(exitCode);
  }

  /** Runs one command line and returns its exit code. */
  static int run(Terminal terminal, String... words) {
    String[] args = withHelpLast(words);
    try {
      List<CommandLine> named = parser(terminal, args).parseArgs(args).asCommandLineList();
      CommandLine command = named.getLast();
      if (named.stream().anyMatch(CommandLine::isUsageHelpRequested)) {
        terminal.result(HelpPage.of(command, terminal.width()));
      } else if (named.stream().anyMatch(CommandLine::isVersionHelpRequested)) {
        terminal.result(
            String.join(
                "\n", "kith " + Kith.version(), "Java " + Runtime.version(), Kith.vectorStatus()));
      } else if (command.getCommand() instanceof Job job) {
        return job.execute(command.getCommandSpec());
      } else {
        command.<Runnable>getCommand().run();
      }
      return 0;
    } catch (CommandLine.ParameterException e) {
      return Failures.report(Mistakes.explain(e, args), terminal);
    } catch (RuntimeException | Error e) {
      return Failures.report(e, terminal);
    }
  }

  static CommandLine parser(Terminal terminal, String... args) {
    List<Job> jobs =
        List.of(
            new DemoCommand(terminal),
            new RunCommand(terminal),
            new IngestCommand(terminal),
            new TrainCommand(terminal),
            new PredictCommand(terminal),
            new EvaluateCommand(terminal),
            new CommunitiesCommand(terminal),
            new ReportCommand(terminal),
            new ExplainCommand(terminal),
            new AudienceCommand(terminal),
            new SuggestLabelsCommand(terminal),
            new PassesCommand(terminal),
            new LinksCommand(terminal),
            new EmbedCommand(terminal),
            new InfoCommand(terminal),
            new WorkCommand(terminal),
            new EstimateCommand(terminal),
            new GenerateCommand(terminal));
    // Reading every command's options would be most of the start-up time.
    List<Job> named =
        jobs.stream().filter(job -> args.length > 0 && args[0].equals(nameOf(job))).toList();
    CommandLine parser = new CommandLine(new KithCommand());
    (named.isEmpty() ? jobs : named).forEach(parser::addSubcommand);
    Values.register(parser);
    // Where the parameters are ids, @name is one of them and no file of arguments.
    boolean takesIds = args.length > 0 && args[0].equals("explain");
    return parser
        .setExpandAtFiles(!takesIds)
        .setUnmatchedOptionsAllowedAsOptionParameters(false)
        .setPosixClusteredShortOptionsAllowed(false);
  }

  /** {@code kith help run} is {@code kith run --help}. */
  private static String[] withHelpLast(String[] words) {
    return words.length > 0 && words[0].equals("help")
        ? Stream.concat(Arrays.stream(words).skip(1), Stream.of("--help")).toArray(String[]::new)
        : words;
  }

  private static String nameOf(Job job) {
    return job.getClass().getAnnotation(Command.class).name();
  }
}
