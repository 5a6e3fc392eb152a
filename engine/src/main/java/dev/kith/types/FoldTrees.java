package dev.kith.types;

import dev.kith.baselines.Boosting;
import dev.kith.baselines.Trees;
import dev.kith.labels.Folds;
import dev.kith.storage.task.Phase;
import dev.kith.storage.task.Workers;
import java.util.Arrays;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Boosted trees grown without each fold, and on all. */
final class FoldTrees implements AutoCloseable {
  /** What a model keeps. */
  record Saved(int width, String trees) {
    Trees open() {
      Boosting.requireLibrary();
      return Trees.of(trees, width);
    }
  }

  private final @Nullable Trees[] trees = new Trees[Folds.COUNT + 1];
  private final int width;

  FoldTrees(Fit examples, Boosting settings, Workers workers) {
    width = settings.width();
    try (Phase phase =
        workers.phase("Growing trees", (long) trees.length * settings.rounds(), "rounds")) {
      Runnable onRound =
          () -> {
            workers.poll();
            phase.advance(1);
          };
      workers.forEach(
          trees.length,
          () ->
              fold -> {
                int[] others =
                    IntStream.range(0, examples.size())
                        .filter(example ->
                            examples.weight(example) > 0 && examples.fold(example) != fold)
                        .toArray();
                trees[fold] = Trees.grow(examples, others, settings, onRound);
              });
    } catch (RuntimeException | Error e) {
      // The caller gets no object to close, and the finished folds hold native memory.
      close();
      throw e;
    }
  }

  Trees without(int fold) {
    return Objects.requireNonNull(trees[fold]);
  }

  Saved whole() {
    return new Saved(width, without(Folds.COUNT).toText());
  }

  @Override
  public void close() {
    Arrays.stream(trees).filter(Objects::nonNull).forEach(Trees::close);
  }
}
