package dev.kith.cli;

import dev.kith.storage.api.BadInputException;
import dev.kith.storage.api.CancelledException;
import dev.kith.storage.api.KithException;
import dev.kith.storage.api.ResourceException;
import dev.kith.storage.api.TransientErrors;
import dev.kith.storage.api.UsageException;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** Turns whatever ended a command into one message and an exit code. */
final class Failures {
  static final int FAULT = 1;
  static final int USAGE = 2;
  static final int BAD_INPUT = 3;
  static final int OUT_OF_ROOM = 4;
  static final int INTERRUPTED = 130;
  static final int CLOSED_PIPE = 141;

  private static final int MOST_CAUSES = 20;

  private Failures() {}

  static int report(Throwable failure, Terminal terminal) {
    terminal.status("");
    List<Throwable> causes =
        Stream.iterate(failure, Objects::nonNull, Throwable::getCause).limit(MOST_CAUSES).toList();
    if (terminal.cancelled()) {
      terminal.message("Cancelled.");
      return terminal.getCancelExitCode();
    } else if (causes.stream().anyMatch(Failures::isClosedPipe)) {
      return CLOSED_PIPE;
    }
    Optional<ResourceException> transientError = TransientErrors.find(failure);
    if (transientError.isPresent()) {
      terminal.error(String.valueOf(transientError.get().getMessage()));
      return OUT_OF_ROOM;
    } else if (failure instanceof KithException known) {
      terminal.error(String.valueOf(known.getMessage()));
      return exitCode(known);
    }
    for (Throwable cause : causes) {
      if (cause instanceof OutOfMemoryError) {
        terminal.error(outOfMemory(cause));
        return OUT_OF_ROOM;
      }
    }
    StringWriter trace = new StringWriter();
    failure.printStackTrace(new PrintWriter(trace));
    terminal.error(
        "Internal fault. Please report it with the lines below.\n"
            + trace.toString().replace("\t", "    "));
    return FAULT;
  }

  private static int exitCode(KithException failure) {
    return switch (failure) {
      case UsageException _ -> USAGE;
      case BadInputException _ -> BAD_INPUT;
      case ResourceException _ -> OUT_OF_ROOM;
      case CancelledException _ -> INTERRUPTED;
    };
  }

  /** Java has no exception of its own for a reader that has gone. */
  private static boolean isClosedPipe(Throwable cause) {
    return cause instanceof IOException
        && String.valueOf(cause.getMessage()).contains("Broken pipe");
  }

  private static String outOfMemory(Throwable cause) {
    long heap = Runtime.getRuntime().maxMemory();
    return Text.format(
        "Out of memory (%s) with a heap of %s. Allow more, as with KITH_JAVA_OPTS=-Xmx%dg, or use fewer --threads.",
        cause.getMessage(), Text.bytes(heap), Math.ceilDiv(2 * heap, 1L << 30));
  }
}
