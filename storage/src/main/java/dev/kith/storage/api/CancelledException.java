package dev.kith.storage.api;

/** The job stopped because its {@link Listener} asked it to. */
public final class CancelledException extends KithException {
  private static final long serialVersionUID = 1L;

  public CancelledException() {
    super("Cancelled.", null);
  }
}
