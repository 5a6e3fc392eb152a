package dev.kith;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.ThreadMXBean;
import dev.kith.api.CommunityOptions;
import dev.kith.api.GenerateOptions;
import dev.kith.api.GenerateOptions.Table;
import dev.kith.api.Method;
import dev.kith.api.NetworkSize;
import dev.kith.api.PredictOptions;
import dev.kith.api.Settings;
import dev.kith.storage.api.Inputs;
import dev.kith.storage.api.Listener;
import dev.kith.storage.api.Progress;
import dev.kith.storage.api.ReadOptions;
import dev.kith.testing.Tables;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Isolated;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * A worker asks the listener about cancelling before each ego, so a listener can count the egos
 * that allocate. A few must: scratch arrays grow at first, and each range of egos is recorded.
 */
@Isolated
class AllocationTest {
  private static final int PEOPLE = 4000;
  private static final int FEW = PEOPLE / 20;

  /** Vectors are objects until the optimising compiler has been through their code. */
  private static final int MOST_ROUNDS = 100;

  @TempDir static Path folder;
  private static GenerateOptions tables;

  /** For each pass over everyone, between how many of its one worker's polls it allocated. */
  private static final class Meter implements Listener {
    private final ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    final Map<String, Integer> allocations = new HashMap<>();
    private long bytes;
    private int count;
    private int polls;

    @Override
    public boolean cancelled() {
      long now = threads.getCurrentThreadAllocatedBytes();
      count += now == bytes ? 0 : 1;
      bytes = now;
      polls++;
      return false;
    }

    @Override
    public void progress(Progress progress) {
      if (progress.finished()) {
        if (progress.unit().equals("arcs") && polls >= PEOPLE) {
          allocations.put(progress.phase(), count);
        }
        count = 0;
        polls = 0;
      }
    }
  }

  @BeforeAll
  static void ingest() {
    tables = GenerateOptions.to(folder, NetworkSize.ofPeople(PEOPLE, 16)).withSurveyShare(0.01);
    try (Kith kith = Kith.start(Settings.defaults().withTempDir(folder))) {
      kith.generate(tables);
      Inputs inputs = Inputs.ofEdges(tables.pathOf(Table.EDGES));
      kith.ingest(inputs.withNodes(tables.pathOf(Table.NODES)), folder.resolve("store")).close();
    }
  }

  @Test
  void warmCommunitiesAllocateNothingPerEgo() {
    assertThat(
            whenWarm(
                "communities",
                graph -> graph.communities(CommunityOptions.to(folder.resolve("out.csv")))))
        .containsKeys("Dividing ego networks", "Writing communities")
        .allSatisfy((pass, count) -> assertThat(count).as(pass).isLessThan(FEW));
  }

  @ParameterizedTest
  @EnumSource(names = {"KITH", "LOCEC_CNN"})
  void warmPredictionAllocatesNothingPerEgo(Method method) {
    try (Kith kith = Kith.start(Settings.defaults());
        SocialGraph training = kith.open(folder.resolve("store"))) {
      LabelSet labels = training.readLabels(tables.pathOf(Table.LABELS), ReadOptions.DEFAULTS);
      Model model = training.train(labels, Tables.QUICK.withMethod(method).resetInapplicable());
      PredictOptions options = PredictOptions.to(folder.resolve("out.csv"));

      assertThat(whenWarm(method.name(), graph -> graph.predict(model, labels, options)))
          .containsKeys("Classifying ties", "Writing predictions")
          .allSatisfy((pass, count) -> assertThat(count).as(pass).isLessThan(FEW));
    }
  }

  /** Repeats a job, each time without earlier work, until it allocates little or rounds run out. */
  private static Map<String, Integer> whenWarm(String name, Consumer<SocialGraph> job) {
    for (int round = 1; ; round++) {
      Meter meter = new Meter();
      Settings settings = Settings.defaults().withThreads(1).withListener(meter);
      try (Kith kith = Kith.start(settings.withWorkDir(folder.resolve(name + round)));
          SocialGraph graph = kith.open(folder.resolve("store"))) {
        job.accept(graph);
      }
      if (round == MOST_ROUNDS || Collections.max(meter.allocations.values()) < FEW) {
        return meter.allocations;
      }
    }
  }
}
