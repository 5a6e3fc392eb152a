package dev.kith.cli;

import dev.kith.TemporaryFiles;
import java.io.Closeable;
import java.io.IOException;
import java.time.Duration;
import java.util.Arrays;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/**
 * Cancels the command on a signal. If the command does not end within the grace period, this writes
 * its summary and deletes its temporary files. The JVM then exits with 128 plus the signal number.
 */
final class ShutdownHook implements Runnable {
  private static final Duration GRACE_PERIOD = Duration.ofMillis(1300);

  /** Standard error may be a full pipe, which must not keep the process alive. */
  private static final Duration MESSAGE_TIMEOUT = Duration.ofMillis(200);

  private static final int MAX_SYSTEM_THREAD_COUNT = 256;

  /** No supported API tells a hook which signal arrived, but the dispatching thread's name does. */
  private static final Map<String, Integer> EXIT_CODES_BY_THREAD_NAME =
      Map.of("SIGHUP handler", 129, "SIGTERM handler", 143);

  private final Terminal terminal;
  private final Closeable standardStreams;
  private final CountDownLatch commandEnded = new CountDownLatch(1);

  ShutdownHook(Terminal terminal, Closeable standardStreams) {
    this.terminal = terminal;
    this.standardStreams = standardStreams;
  }

  void markCommandEnded() {
    commandEnded.countDown();
  }

  @Override
  public void run() {
    terminal.cancel(findSignalExitCode());
    try {
      closeStandardStreams();
      if (!commandEnded.await(GRACE_PERIOD.toMillis(), TimeUnit.MILLISECONDS)) {
        abortCommand();
      }
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
    }
  }

  private void closeStandardStreams() throws InterruptedException {
    try {
      standardStreams.close();
    } catch (IOException e) {
      printMessage("kith: " + e.getMessage());
    }
  }

  private void abortCommand() throws InterruptedException {
    try {
      // The summary goes first: deleting large spills may outlast the scheduler's SIGKILL timeout.
      terminal.runAbortHandler();
    } catch (RuntimeException e) {
      printMessage("kith: " + e.getMessage());
    } finally {
      TemporaryFiles.deleteAllForShutdown();
    }
    printMessage("Cancelled.");
  }

  private void printMessage(String text) throws InterruptedException {
    Thread.ofPlatform()
        .daemon()
        .start(() -> terminal.message(text))
        .join(MESSAGE_TIMEOUT.toMillis());
  }

  private static int findSignalExitCode() {
    ThreadGroup systemGroup = Thread.currentThread().getThreadGroup().getParent();
    Thread[] threads = new Thread[MAX_SYSTEM_THREAD_COUNT];
    return Arrays.stream(threads, 0, systemGroup.enumerate(threads, false))
        .map(Thread::getName)
        .filter(EXIT_CODES_BY_THREAD_NAME::containsKey)
        .findFirst()
        .map(EXIT_CODES_BY_THREAD_NAME::get)
        .orElse(Failures.INTERRUPTED);
  }
}
