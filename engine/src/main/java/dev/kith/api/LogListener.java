package dev.kith.api;

import dev.kith.storage.api.Listener;
import dev.kith.storage.api.Progress;
import java.lang.System.Logger;
import java.lang.System.Logger.Level;

/** The default listener: it leaves what is shown, and where, to the host program's logging. */
final class LogListener implements Listener {
  private final Logger log = System.getLogger("dev.kith");

  @Override
  public void progress(Progress progress) {
    if (progress.finished()) {
      log.log(
          Level.DEBUG,
          "{0}: {1} {2} in {3} ms",
          progress.phase(),
          progress.done(),
          progress.unit(),
          progress.elapsed().toMillis());
    }
  }

  @Override
  public void notice(String message) {
    log.log(Level.WARNING, message);
  }
}
