package dev.kith.types;

import dev.kith.combine.ArcScores;
import dev.kith.ego.Division;
import dev.kith.features.Columns;
import dev.kith.features.Ego;
import dev.kith.features.FeatureGroup;
import dev.kith.features.FeatureRow;
import dev.kith.job.ArcColumn;
import dev.kith.job.Job;
import dev.kith.job.Key;
import dev.kith.job.PairArcs;
import dev.kith.job.Pass;
import dev.kith.models.Network;
import dev.kith.models.Scorer;
import dev.kith.storage.api.BadInputException;
import java.nio.ByteBuffer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A divided store as a model sees it, and the scoring of its arcs by one network. */
record Scoring(Job job, Columns columns, Division division) {
  /** Rows in hand at once: they and the network's activations fit the first-level cache. */
  private static final int BLOCK = 48;

  /**
   * A network, and how a worker makes its features for that worker's ego.
   *
   * @param earlier the stage whose joined scores are among those features, as the edge's own belief
   */
  record Stage(Network network, Function<Ego, FeatureGroup> features, @Nullable Stage earlier) {
    Stage(Network network, Function<Ego, FeatureGroup> features) {
      this(network, features, null);
    }
  }

  Ego newEgo() {
    return new Ego(columns, division);
  }

  /** A key that also covers how the store is seen and divided. */
  Key key(Key rest) {
    return rest.and(columns.encoding(), division.divider());
  }

  /**
   * Scores every arc, as a pass.
   *
   * @param key what the scores depend on, beyond the store and its division
   */
  ArcColumn everyArc(String title, String name, Key key, Stage stage) {
    return division.fill(
        new Pass(
            title,
            name,
            key(key),
            stage.network().architecture().outputs(),
            0,
            () -> {
              Worker worker = new Worker(stage);
              return (ego, slice, _) -> worker.scoreAll(ego, slice);
            }));
  }

  /** Scores the rows of a few edges. */
  byte[] someArcs(String title, PairArcs arcs, Stage stage) {
    int classes = stage.network().architecture().outputs();
    byte[] scores = new byte[Math.multiplyExact(arcs.rows(), classes)];
    job.forEach(
        title,
        arcs.egos(),
        () -> {
          Worker worker = new Worker(stage);
          return position -> {
            worker.load(arcs.egos().ego(position));
            for (int row : arcs.rows(position)) {
              worker.score(
                  worker.ego.network().memberOf(arcs.friend(row)), 1, scores, row * classes);
            }
          };
        });
    return scores;
  }

  private final class Worker {
    final Ego ego = newEgo();
    private final FeatureGroup features;
    private final Scorer scorer;
    private final int width;
    private final int classes;
    private final FeatureRow row = new FeatureRow();
    private final float[] block;
    private final float[] logits;

    Worker(Stage stage) {
      features = stage.features().apply(ego);
      scorer = stage.network().scorer();
      width = features.width();
      classes = stage.network().architecture().outputs();
      if (width != stage.network().architecture().inputs()) {
        throw new BadInputException(
            "The model's networks do not fit its features. Train it again.");
      }
      block = new float[BLOCK * width];
      logits = new float[BLOCK * classes];
    }

    void load(int person) {
      ego.load(person);
      features.prepare();
    }

    void scoreAll(int person, ByteBuffer slice) {
      load(person);
      int members = ego.network().size();
      for (int first = 0; first < members; first += BLOCK) {
        int count = Math.min(BLOCK, members - first);
        score(first, count, slice.array(), slice.arrayOffset() + slice.position());
        slice.position(slice.position() + count * classes);
        if (first > 0) {
          job.workers().poll();
        }
      }
    }

    void score(int first, int count, byte[] scores, int at) {
      row.moveTo(block, 0);
      for (int i = 0; i < count; i++) {
        features.write(first + i, row);
      }
      scorer.logits(block, 0, width, count, logits, 0, classes);
      for (int i = 0; i < count; i++) {
        ArcScores.quantise(logits, i * classes, classes, scores, at + i * classes);
      }
    }
  }
}
