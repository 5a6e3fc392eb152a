package dev.kith.storage.api;

import org.jspecify.annotations.Nullable;

/** A failure that is no fault in Kith. The message is written for the user: cause, then remedy. */
public abstract sealed class KithException extends RuntimeException
    permits BadInputException, CancelledException, ResourceException, UsageException {
  private static final long serialVersionUID = 1L;

  KithException(String message, @Nullable Throwable cause) {
    super(message, cause);
  }
}
