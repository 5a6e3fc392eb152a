package dev.kith.divide;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.ThreadMXBean;
import dev.kith.api.Divider;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.parallel.Isolated;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** How the dividers behave on the JVM: without vectors, on narrow ones, and once compiled. */
@Isolated
class RuntimeTest {
  private static final LocalGraph[] GRAPHS =
      IntStream.of(5, 17, 33, 45, 70)
          .mapToObj(size -> Graphs.circles(size, new Random(size)))
          .toArray(LocalGraph[]::new);

  /** Prints every divider's partitions. */
  static final class Child {
    private Child() {}

    public static void main(String[] args) {
      System.out.print(partitions());
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "--limit-modules=java.se,jdk.management",
        "--add-modules=jdk.incubator.vector -XX:MaxVectorSize=32",
        "--add-modules=jdk.incubator.vector -XX:MaxVectorSize=16"
      })
  void otherVectorWidthsGiveTheSamePartitions(String flags)
      throws IOException, InterruptedException {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(List.of(flags.split(" ")));
    command.addAll(List.of("-cp", System.getProperty("java.class.path"), Child.class.getName()));
    Process child = new ProcessBuilder(command).redirectErrorStream(true).start();
    assertThat(new String(child.getInputStream().readAllBytes(), UTF_8)).endsWith(partitions());
    assertThat(child.waitFor()).isZero();
  }

  @ParameterizedTest
  @EnumSource
  void allocatesNothingOnceWarm(Divider divider) {
    ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    Partitioner partitioner = new Partitioner(divider, () -> {});
    int[] community = new int[100];
    // Vectors are objects until the optimising compiler has been by.
    long deadline = System.nanoTime() + Duration.ofMinutes(1).toNanos();
    long allocated;
    do {
      long before = threads.getCurrentThreadAllocatedBytes();
      for (LocalGraph graph : GRAPHS) {
        partitioner.divide(graph, community);
      }
      allocated = threads.getCurrentThreadAllocatedBytes() - before;
    } while (allocated > 0 && System.nanoTime() < deadline);
    assertThat(allocated).isZero();
  }

  private static String partitions() {
    StringBuilder text = new StringBuilder();
    for (Divider divider : Divider.values()) {
      for (LocalGraph graph : GRAPHS) {
        text.append(Arrays.toString(Graphs.divide(divider, graph)));
      }
    }
    return text.toString();
  }
}
