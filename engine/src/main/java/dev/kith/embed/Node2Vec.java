package dev.kith.embed;

import com.sun.management.OperatingSystemMXBean;
import dev.kith.api.Node2VecOptions;
import dev.kith.job.PhaseRunner;
import dev.kith.models.Embeddings;
import dev.kith.models.SkipGram;
import dev.kith.storage.api.ResourceException;
import dev.kith.storage.task.Phase;
import dev.kith.storage.task.Workers;
import java.lang.foreign.Arena;
import java.lang.management.ManagementFactory;
import java.util.Locale;

/** node2vec (Grover and Leskovec, 2016): skip-gram on biased random walks. */
public final class Node2Vec {
  private Node2Vec() {}

  /**
   * A vector for each node, which lives as long as the arena. It is zero if no walk leaves or
   * comes.
   */
  public static Embeddings embed(
      String title,
      WalkGraph graph,
      Node2VecOptions options,
      long seed,
      Arena arena,
      Workers workers) {
    requireMemory(SkipGram.bytes(graph.nodes(), options.dimensions()) + Walks.bytes(graph));
    try (Arena scratch = Arena.ofShared()) {
      Walks walks = new Walks(graph, options, scratch, workers);
      SkipGram.Settings settings =
          new SkipGram.Settings(options.dimensions(), options.window(), options.negatives(), seed);
      try (Phase phase = workers.phase(title, walks.sentences(), "walks")) {
        Embeddings vectors =
            SkipGram.train(walks, settings, arena, new PhaseRunner(workers, phase));
        float[] zeros = new float[options.dimensions()];
        for (int node = 0; node < graph.nodes(); node++) {
          if (walks.strength(node) == 0) {
            vectors.write(node, zeros, 0);
          }
        }
        return vectors;
      }
    }
  }

  /** Memory off the heap has no limit but the machine's, which would kill the process. */
  private static void requireMemory(long bytes) {
    if (ManagementFactory.getOperatingSystemMXBean() instanceof OperatingSystemMXBean machine
        && bytes > machine.getTotalMemorySize()) {
      throw new ResourceException(
          String.format(
              Locale.ROOT,
              "These embeddings need %.1f GiB of memory beside the heap, and the machine has %.1f GiB. Ask for fewer dimensions, or use a larger machine.",
              bytes / 0x1p30,
              machine.getTotalMemorySize() / 0x1p30));
    }
  }
}
