package dev.kith.storage.api;

/** Watches a job and can stop it. Calls come from any of the job's threads. */
public interface Listener {
  /** Hears nothing and never cancels. */
  Listener NONE = new Listener() {};

  /** Called as a phase starts and ends, and at most ten times a second in between. */
  default void progress(Progress progress) {}

  /** Something that the user should know and that does not stop the job. */
  default void notice(String message) {}

  /** Polled often, so it must be cheap. True ends the job with a {@link CancelledException}. */
  default boolean cancelled() {
    return false;
  }
}
