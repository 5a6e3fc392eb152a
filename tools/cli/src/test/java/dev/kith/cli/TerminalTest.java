package dev.kith.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kith.storage.api.BadInputException;
import dev.kith.storage.api.Progress;
import dev.kith.storage.api.ResourceException;
import java.io.IOException;
import java.time.Duration;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

class TerminalTest {
  private static String shown(boolean interactive, boolean quiet, Consumer<ProgressDisplay> job) {
    return Outcome.onTerminal(
            interactive,
            terminal -> {
              job.accept(new ProgressDisplay(terminal, quiet));
              return 0;
            })
        .err();
  }

  /** Two thousand egos a second, for five minutes. */
  private static Progress at(int second) {
    return new Progress(
        "Dividing", 2000L * second, 600_000, "egos", Duration.ofSeconds(second), second == 300);
  }

  private static void wholePhase(ProgressDisplay display) {
    for (int second = 0; second <= 300; second++) {
      display.progress(at(second));
    }
  }

  private static Outcome failing(Throwable failure) {
    return Outcome.onTerminal(false, terminal -> Failures.report(failure, terminal));
  }

  @Test
  void aLogGetsAFewPlainLines() {
    assertThat(shown(false, false, TerminalTest::wholePhase).lines())
        .hasSize(9)
        .contains("Dividing: 26%, 2.0k egos/s, 3 min 40 s left")
        .endsWith("Dividing: 600k egos in 5 min 00 s (2.0k egos/s)");
  }

  @Test
  void workKeptFromAnEarlierRunDoesNotShortenTheTimeLeft() {
    Consumer<ProgressDisplay> resumed =
        display -> {
          for (int second = 1; second <= 80; second++) {
            long done = 500_000 + 500L * second;
            display.progress(
                new Progress("Dividing", done, 600_000, "egos", Duration.ofSeconds(second), false));
          }
        };
    assertThat(shown(false, false, resumed).lines())
        .endsWith("Dividing: 90%, 500 egos/s, 2 min 00 s left");
  }

  @Test
  void aTerminalGetsABarThatFitsAndStaysBelowNotes() {
    String bar = "Dividing [#############-------------] 50%, 2.0k egos/s, 2 min 30 s left";
    assertThat(
            shown(
                true,
                false,
                display -> {
                  display.progress(at(150));
                  display.notice("Look.");
                }))
        .isEqualToNormalizingNewlines("\r\033[K" + bar + "\r\033[KNote: Look.\n" + bar);
  }

  @Test
  void quietKeepsOnlyNotes() {
    assertThat(shown(true, true, TerminalTest::wholePhase)).isEmpty();
    assertThat(shown(true, true, display -> display.notice("Look."))).contains("Look.");
  }

  @Test
  void controlCodesAreShownAndNotObeyed() {
    String id = "a\033[2J\r\b" + (char) 0x9b + (char) 0x202e + "é";
    assertThat(failing(new BadInputException("Unknown id " + id)).err())
        .isEqualToIgnoringNewLines("kith: Unknown id a\\u001b[2J\\u000d\\u0008\\u009b\\u202eé");
  }

  @Test
  void failuresHaveTheirExitCodes() {
    failing(new BadInputException("Line 3.")).failed(3, "Line 3.");
    failing(new ResourceException("Disk full.")).failed(4, "Disk full.");
    failing(new IllegalStateException(new OutOfMemoryError("Java heap space")))
        .failed(4, "KITH_JAVA_OPTS=-Xmx");
    assertThat(failing(new ResourceException("", new IOException("Broken pipe"))))
        .isEqualTo(new Outcome(141, "", ""));
    Outcome fault = failing(new IllegalStateException("Oops"));
    assertThat(fault.exitCode()).isEqualTo(1);
    assertThat(fault.err()).contains("Internal fault", "Oops", "at dev.kith");
  }

  @Test
  void columnsLineUpUnderWideLetters() {
    TextTable table = new TextTable();
    table.add("家人", "1");
    table.add("other", "20");
    assertThat(table).hasToString("  家人    1\n  other  20");
  }
}
