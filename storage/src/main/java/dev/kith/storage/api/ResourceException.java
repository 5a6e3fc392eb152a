package dev.kith.storage.api;

/**
 * The disk or the heap is too small for the job, or an I/O error occurred that a retry may avoid.
 */
public final class ResourceException extends KithException {
  private static final long serialVersionUID = 1L;

  public ResourceException(String message) {
    super(message, null);
  }

  public ResourceException(String message, Throwable cause) {
    super(message, cause);
  }
}
