package dev.kith.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kith.Kith;
import dev.kith.LabelSet;
import dev.kith.SocialGraph;
import dev.kith.api.Method;
import dev.kith.api.Settings;
import dev.kith.api.TrainOptions;
import dev.kith.storage.api.CancelledException;
import dev.kith.storage.api.Inputs;
import dev.kith.storage.api.Listener;
import dev.kith.storage.api.Progress;
import dev.kith.storage.api.ReadOptions;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import jdk.jfr.Recording;
import jdk.jfr.consumer.RecordedMethod;
import jdk.jfr.consumer.RecordingFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Isolated;

/** Counts the calls that allocate and free XGBoost's native objects, by JFR method tracing. */
@Isolated
class BoosterReleaseTest {
  @TempDir Path directory;

  /** Cancels at the 300th poll of growing trees, which is in the third fold of 120 rounds. */
  private static final class CancellingListener implements Listener {
    private final AtomicInteger pollCount = new AtomicInteger();
    private volatile boolean isGrowingTrees;

    @Override
    public void progress(Progress progress) {
      isGrowingTrees = progress.phase().equals("Growing trees");
    }

    @Override
    public boolean cancelled() {
      return isGrowingTrees && pollCount.incrementAndGet() >= 300;
    }
  }

  @Test
  void cancelledTrainingDisposesEveryBooster() throws IOException {
    Path tables = ReleaseFixtures.DIRECTORY.resolve("tables");
    Path trace = directory.resolve("trace.jfr");
    Settings settings =
        Settings.defaults()
            .withThreads(1)
            .withTempDir(directory)
            .withListener(new CancellingListener());
    try (Recording recording = new Recording();
        Kith kith = Kith.start(settings)) {
      recording
          .enable("jdk.MethodTrace")
          .with(
              "filter",
              "ml.dmlc.xgboost4j.java.Booster::init;ml.dmlc.xgboost4j.java.Booster::dispose");
      recording.start();
      SocialGraph graph = kith.ingest(Inputs.ofEdges(tables.resolve("edges.csv")));
      LabelSet labels = graph.readLabels(tables.resolve("labels.csv"), ReadOptions.DEFAULTS);
      assertThatThrownBy(
              () -> graph.train(labels, TrainOptions.DEFAULTS.withMethod(Method.XGBOOST)))
          .isInstanceOf(CancelledException.class);
      recording.dump(trace);
    }
    List<String> calls =
        RecordingFile.readAllEvents(trace).stream()
            .filter(event -> event.getEventType().getName().equals("jdk.MethodTrace"))
            .filter(event -> !event.getThread().getJavaName().equals("Finalizer"))
            .map(event -> event.<RecordedMethod>getValue("method").getName())
            .toList();
    assertThat(calls).filteredOn("init"::equals).hasSize(3);
    assertThat(calls).filteredOn("dispose"::equals).hasSize(3);
  }
}
