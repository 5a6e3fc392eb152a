package dev.kith.bench;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;
import org.openjdk.jmh.runner.options.VerboseMode;

class SuiteTest {
  @Test
  void everyBenchmarkRuns() throws RunnerException {
    // Nothing is timed, so a real run elsewhere on the machine is no obstacle.
    System.setProperty("jmh.ignoreLock", "true");
    var options =
        new OptionsBuilder()
            .forks(0)
            .warmupIterations(0)
            .measurementIterations(1)
            .measurementTime(TimeValue.milliseconds(1))
            .addProfiler(CpuTime.class)
            .shouldFailOnError(true)
            .verbosity(VerboseMode.SILENT)
            .build();

    assertThat(new Runner(options).run())
        .isNotEmpty()
        .allSatisfy(result -> assertThat(result.getSecondaryResults()).containsKey("cpu"));
  }
}
