package dev.kith.storage.api;

import java.io.FileNotFoundException;
import java.io.IOException;
import java.nio.file.FileSystemException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Recognizes failures of the system, which say nothing about the input and are worth a retry. */
public final class TransientErrors {
  private static final int MAX_CAUSE_DEPTH = 20;
  private static final String STORAGE_ADVICE =
      "The disk or network file system failed. Retry, and check the storage if the error recurs.";

  /** Java hides errno, so these are its messages in glibc, musl, macOS and Windows. */
  private static final Map<String, List<String>> MESSAGES_BY_ADVICE =
      Map.of(
          STORAGE_ADVICE,
          List.of(
              "input/output error",
              "i/o error",
              "i/o device error",
              "remote i/o error",
              "stale file handle",
              "stale nfs file handle",
              "connection timed out",
              "operation timed out",
              "connection reset",
              "connection refused",
              "software caused connection abort",
              "transport endpoint is not connected",
              "cannot send after transport endpoint shutdown",
              "host is down",
              "no route to host",
              "network is down",
              "network is unreachable",
              "communication error on send",
              "resource temporarily unavailable",
              "device or resource busy",
              "interrupted system call",
              "no locks available"),
          "Raise the limit of open files (ulimit -n), and retry.",
          List.of("too many open files", "no file descriptors available"),
          "Allow more memory or memory mappings (ulimit -v, vm.max_map_count), and retry.",
          List.of(
              "cannot allocate memory",
              "out of memory",
              "map failed",
              "no buffer space available"));

  private TransientErrors() {}

  /**
   * Returns a {@link ResourceException} if {@code failure} or one of its causes is a transient I/O
   * error or a fault in a memory-mapped file.
   *
   * @param context the start of its message, such as "Cannot read edges.csv"
   */
  public static Optional<ResourceException> find(String context, Throwable failure) {
    return Stream.iterate(failure, Objects::nonNull, Throwable::getCause)
        .limit(MAX_CAUSE_DEPTH)
        .flatMap(cause -> describeCause(cause).stream())
        .findFirst()
        .map(description -> new ResourceException(context + ": " + description, failure));
  }

  /** The same for a failure that ended a job. A {@code ResourceException} needs no translation. */
  public static Optional<ResourceException> find(Throwable failure) {
    return failure instanceof ResourceException
        ? Optional.empty()
        : find("Cannot access a file", failure);
  }

  /** Runs {@code action}, and rethrows a transient error as a {@link ResourceException}. */
  public static <T extends @Nullable Object> T callTranslating(Supplier<T> action) {
    try {
      return action.get();
    } catch (RuntimeException | InternalError e) {
      Optional<ResourceException> translated = find(e);
      if (translated.isPresent()) {
        throw translated.get();
      }
      throw e;
    }
  }

  private static Optional<String> describeCause(Throwable cause) {
    String message = String.valueOf(cause.getMessage());
    // This is how HotSpot reports SIGBUS.
    if (cause instanceof InternalError && message.contains("unsafe memory access")) {
      return Optional.of("a memory-mapped file was truncated or is unreadable. " + STORAGE_ADVICE);
    }
    if (!(cause instanceof IOException)) {
      return Optional.empty();
    }
    // A path must not be matched. java.io reports "PATH (REASON)".
    String reason =
        (cause instanceof FileSystemException error
                ? String.valueOf(error.getReason())
                : cause instanceof FileNotFoundException
                    ? message.replaceFirst("(?s).*\\((.*)\\)$", "$1")
                    : message)
            .toLowerCase(Locale.ROOT);
    return MESSAGES_BY_ADVICE.entrySet().stream()
        .filter(entry -> entry.getValue().stream().anyMatch(reason::startsWith))
        .findFirst()
        .map(entry -> reason + ". " + entry.getKey());
  }
}
