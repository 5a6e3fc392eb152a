package dev.kith.storage.api;

/** Options that are out of range or contradict each other. */
public final class UsageException extends KithException {
  private static final long serialVersionUID = 1L;

  public UsageException(String message) {
    super(message, null);
  }

  public UsageException(String message, Throwable cause) {
    super(message, cause);
  }
}
