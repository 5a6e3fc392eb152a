package dev.kith.storage.api;

/** A table, store or model that cannot be used as it is. */
public final class BadInputException extends KithException {
  private static final long serialVersionUID = 1L;

  public BadInputException(String message) {
    super(message, null);
  }

  public BadInputException(String message, Throwable cause) {
    super(message, cause);
  }
}
