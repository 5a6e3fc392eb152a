package dev.kith.bench;

import dev.kith.api.Divider;
import dev.kith.ego.Division;
import dev.kith.events.Almanac;
import dev.kith.events.Lexicon;
import dev.kith.events.Log;
import dev.kith.events.Meanings;
import dev.kith.features.Columns;
import dev.kith.features.Ego;
import dev.kith.features.Encoding;
import dev.kith.features.EventSteps;
import dev.kith.features.FeatureRow;
import dev.kith.job.Job;
import dev.kith.models.Casm;
import dev.kith.models.Network;
import dev.kith.models.Recipe;
import dev.kith.models.Runner;
import dev.kith.models.Scorer;
import dev.kith.models.Training;
import dev.kith.storage.api.Inputs;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.stream.IntStream;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;

/**
 * The whole of CASM on one thread. An operation is one sequence of events, scored or learnt from.
 */
public class CasmBenchmark extends Defaults {
  private static final int ROWS = 4096;
  private static final int BATCH = 128;
  private static final int EPOCHS = 4;
  private static final int CLASSES = 8;
  private static final Casm.Inputs WIDTHS =
      new Casm.Inputs(48, 36, 28, EventSteps.MOST, EventSteps.EXTRAS);

  /** A file of events, or a generated one. */
  @Param("generated")
  public String events;

  private Casm shape;
  private float[] inputs;
  private Scorer scorer;
  private final float[] logits = new float[ROWS * CLASSES];

  @Setup
  public void describe() {
    try (OpenJob open =
            events.equals("generated")
                ? OpenJob.generated(500, 10, 25_000)
                : OpenJob.of(Inputs.ofEvents(Path.of(events)));
        Division division = Division.onDemand(open.job, Divider.LOUVAIN)) {
      Job job = open.job;
      Encoding encoding = Encoding.of(job.store()).with(Lexicon.ofSequences(job.store().events()));
      Ego ego = new Ego(new Columns(encoding, job.store()), division);
      Log log = Objects.requireNonNull(ego.columns().log());
      Almanac almanac = new Almanac(log);
      Meanings meanings = new Meanings(almanac.amountDateGraph(), job);
      List<List<Integer>> amounts =
          IntStream.range(0, log.amounts()).mapToObj(meanings::withSimilar).toList();
      shape =
          new Casm(
              new Casm.Tokens(amounts.size(), amounts),
              almanac.rowsOf(almanac.days()),
              WIDTHS,
              Casm.Design.WHOLE,
              List.of(64, 32, 16),
              CLASSES);
      inputs = rows(job, ego, new EventSteps(ego, log, almanac));
    }
    scorer = Network.random(shape, 1).scorer();
  }

  /** The events of random ties, after random features of the people. */
  private float[] rows(Job job, Ego ego, EventSteps steps) {
    Random random = new Random(1);
    float[] rows = new float[ROWS * shape.inputs()];
    FeatureRow row = new FeatureRow().moveTo(rows, 0);
    for (long arc : random.longs(ROWS, 0, job.graph().arcs()).toArray()) {
      random.doubles(WIDTHS.lengthAt()).forEach(value -> row.put((float) value));
      ego.load(job.graph().source(arc));
      steps.write((int) (arc - ego.network().firstArc()), row);
    }
    return rows;
  }

  @Benchmark
  @OperationsPerInvocation(ROWS)
  public float[] forward() {
    scorer.logits(inputs, 0, shape.inputs(), ROWS, logits, 0, CLASSES);
    return logits;
  }

  @Benchmark
  @OperationsPerInvocation(EPOCHS * ROWS)
  public Network train() {
    Recipe recipe = new Recipe(BATCH, 0.003, 0.3, 0.1, 0, EPOCHS * ROWS / BATCH, 1);
    return Training.fit(shape, new Rows(inputs, shape.inputs()), recipe, Runner.SERIAL);
  }
}
