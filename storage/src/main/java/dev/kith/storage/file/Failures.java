package dev.kith.storage.file;

import dev.kith.storage.api.BadInputException;
import dev.kith.storage.api.KithException;
import dev.kith.storage.api.ResourceException;
import dev.kith.storage.api.TransientErrors;
import dev.kith.storage.api.UsageException;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** Turns an I/O error into the failure that tells the user what to do about it. */
public final class Failures {
  private static final List<String> PERMANENT_READ_ERRORS =
      List.of(
          "directory",
          "too long",
          "not permitted",
          "denied",
          "symbolic link",
          "no such device",
          "illegal seek",
          "invalid argument",
          "bad file descriptor",
          "not supported");

  private Failures() {}

  /** A transient error is a {@link ResourceException}, and any other is bad input. */
  public static KithException reading(Path path, IOException e) {
    return findTransient("Cannot read " + path, e).orElseGet(() -> classifyReadError(path, e));
  }

  private static KithException classifyReadError(Path path, IOException e) {
    String message = "Cannot read " + path + ": " + reason(e) + ".";
    // An unknown or translated message of the operating system is no evidence against the input.
    return isFromSystemCall(e) && PERMANENT_READ_ERRORS.stream().noneMatch(reason(e)::contains)
        ? new ResourceException(message + " Retry, and check the storage if the error recurs.", e)
        : new BadInputException(message, e);
  }

  private static boolean isFromSystemCall(IOException e) {
    StackTraceElement[] frames = e.getStackTrace();
    return e.getClass() == FileSystemException.class
        || (e.getClass() == IOException.class
            && frames.length > 0
            && frames[0].isNativeMethod()
            && frames[0].getClassName().matches("(sun\\.nio|java\\.io)\\..*"));
  }

  /** An unwritable path is a usage error, and any other is a {@link ResourceException}. */
  public static KithException writing(Path path, IOException e) {
    return findTransient("Cannot write " + path, e).orElseGet(() -> classifyWriteError(path, e));
  }

  /** For callers that treat other errors as a missing or corrupt file. */
  public static void throwIfTransient(Path path, Throwable failure) {
    Optional<ResourceException> translated = TransientErrors.find("Cannot read " + path, failure);
    if (translated.isPresent()) {
      throw translated.get();
    }
  }

  static ResourceException reportLostTempFile(Path path) {
    return new ResourceException(
        "The temporary file %s was removed, as happens if a job is suspended for over %d minutes while another host uses the directory. Retry."
            .formatted(path, Lease.TIMEOUT.toMinutes()));
  }

  private static Optional<KithException> findTransient(String context, IOException e) {
    if (e instanceof NoSuchFileException missing && missing.getFile() != null) {
      for (Path path = Path.of(missing.getFile()); path != null; path = path.getParent()) {
        if (TempFolder.hasTempName(path)) {
          return Optional.of(reportLostTempFile(Path.of(missing.getFile())));
        }
      }
    }
    return TransientErrors.find(context, e).map(KithException.class::cast);
  }

  private static KithException classifyWriteError(Path path, IOException e) {
    String reason = reason(e);
    String message = "Cannot write " + path + ": " + reason + ".";
    boolean wrongPlace =
        e instanceof AccessDeniedException
            || e instanceof NoSuchFileException
            || e instanceof FileAlreadyExistsException
            || Stream.of("read-only", "directory", "too long", "not permitted", "symbolic link")
                .anyMatch(reason::contains);
    if (wrongPlace) {
      return new UsageException(message + " Choose another path.", e);
    }
    return new ResourceException(
        reason.contains("pipe") ? message : message + " Free some space, or use another disk.", e);
  }

  private static String uncapitalised(String text) {
    return text.isEmpty() ? text : Character.toLowerCase(text.charAt(0)) + text.substring(1);
  }

  private static String reason(IOException e) {
    return switch (e) {
      case NoSuchFileException _ -> "no such file or folder";
      case AccessDeniedException _ -> "permission denied";
      case FileAlreadyExistsException exists -> exists.getFile() + " is in the way";
      case FileSystemException other when other.getReason() != null ->
          uncapitalised(other.getReason());
      default -> uncapitalised(Objects.requireNonNullElse(e.getMessage(), e.toString()));
    };
  }
}
