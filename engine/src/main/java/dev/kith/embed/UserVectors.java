package dev.kith.embed;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.kith.api.Node2VecOptions;
import dev.kith.job.Job;
import dev.kith.job.Key;
import dev.kith.job.Work;
import dev.kith.models.Embeddings;
import dev.kith.storage.Events;
import dev.kith.storage.file.Checksum;
import dev.kith.storage.format.VerifiedBuffer;
import it.unimi.dsi.fastutil.longs.LongHeapPriorityQueue;
import it.unimi.dsi.fastutil.longs.LongPriorityQueue;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.function.IntConsumer;

/**
 * CASM's picture of each person: a node2vec vector, then the mean of those of the friends with whom
 * they have most events, each of unit length. They are kept as work, and are no part of a model.
 */
public final class UserVectors {
  public static final int DIMENSIONS = 32;
  public static final int WIDTH = 2 * DIMENSIONS;

  private static final String WORK = "users";
  private static final int TOP_FRIENDS = 20;
  private static final int WALK_LENGTH = 40;

  /** A small graph gets more walks from each person, so that its vectors settle too. */
  private static final int STEPS_WANTED = 2_000_000;

  private static final int CHECKSUM_CHUNK = 1 << 30;

  private static final long ROW_BYTES = Embeddings.bytes(1, WIDTH);

  private final VerifiedBuffer values;
  private final String checksum;

  private UserVectors(VerifiedBuffer values, String checksum) {
    this.values = values;
    this.checksum = checksum;
  }

  /** Those in the cached work, or else new ones. They live as long as the arena. */
  public static UserVectors of(Job job, long seed, Arena arena) {
    Key key = Key.EMPTY.and(seed);
    return job.openCached(WORK, key, arena)
        .map(file -> new UserVectors(file.getValues(), new String(file.getMetadata(), UTF_8)))
        .orElseGet(() -> {
          MemorySegment values = learn(job, seed, arena).values();
          String checksum = computeChecksum(values);
          job.work()
              .save(
                  WORK,
                  key,
                  Work.VALUE_FILE,
                  values,
                  checksum.getBytes(UTF_8),
                  Work.RETAINED_LARGE_ENTRIES);
          return new UserVectors(VerifiedBuffer.ofTrusted(values), checksum);
        });
  }

  /** Tells these vectors from those of any other store, seed or build. */
  public String getChecksum() {
    return checksum;
  }

  /** Copies the {@link #WIDTH} values of {@code node} to {@code destination}. */
  public void readVector(int node, float[] destination) {
    values.copyNativeFloats(node * ROW_BYTES, destination, 0, WIDTH);
  }

  private static String computeChecksum(MemorySegment values) {
    Checksum checksum = new Checksum();
    for (long at = 0; at < values.byteSize(); at += CHECKSUM_CHUNK) {
      long length = Math.min(CHECKSUM_CHUNK, values.byteSize() - at);
      checksum.add(values.asSlice(at, length).asByteBuffer());
    }
    return checksum.hex();
  }

  private static Embeddings learn(Job job, long seed, Arena arena) {
    boolean counted = job.store().interactions().names().contains(Events.COLUMN);
    StoreGraph graph = new StoreGraph(job.store(), counted ? Events.COLUMN : null, false);
    int walks = Math.clamp(STEPS_WANTED / ((long) graph.nodes() * WALK_LENGTH), 4, 200);
    Node2VecOptions options = new Node2VecOptions(DIMENSIONS, walks, WALK_LENGTH, 5, 5, 1, 1);
    try (Arena scratch = Arena.ofShared()) {
      Embeddings own =
          Node2Vec.embed("Embedding people", graph, options, seed, scratch, job.workers());
      Embeddings both = new Embeddings(graph.nodes(), WIDTH, arena);
      job.forEach("Averaging friends", job.everyone(), () -> withFriends(graph, own, both));
      return both;
    }
  }

  private static IntConsumer withFriends(WalkGraph graph, Embeddings own, Embeddings both) {
    float[] row = new float[WIDTH];
    LongPriorityQueue top = new LongHeapPriorityQueue();
    return person -> {
      for (long arc = graph.firstArc(person); arc < graph.firstArc(person + 1); arc++) {
        // Weights are not negative, so their bits sort as they do.
        top.enqueue((long) Float.floatToIntBits(graph.weight(arc)) << 32 | graph.target(arc));
        if (top.size() > TOP_FRIENDS) {
          top.dequeueLong();
        }
      }
      Arrays.fill(row, 0);
      while (!top.isEmpty()) {
        readUnit(own, (int) top.dequeueLong(), row);
        for (int i = 0; i < DIMENSIONS; i++) {
          row[DIMENSIONS + i] += row[i];
        }
      }
      UnitVectors.normalise(row, DIMENSIONS, DIMENSIONS);
      readUnit(own, person, row);
      both.write(person, row, 0);
    };
  }

  private static void readUnit(Embeddings vectors, int person, float[] into) {
    vectors.read(person, into, 0);
    UnitVectors.normalise(into, 0, DIMENSIONS);
  }
}
