package dev.kith.storage.ingest;

import dev.kith.storage.Ids;
import dev.kith.storage.api.BadInputException;
import java.util.Arrays;
import java.util.Locale;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Gives ids provisional numbers from 0, as they turn up. Small integers index an array. Other ids
 * are hashed into shards, each under its own lock, which go off the heap once they have used their
 * share of it.
 */
final class IdTable implements AutoCloseable {
  private static final int MAX_PEOPLE = Integer.MAX_VALUE - 16;

  // What an id takes just after its map or array has grown, when they are emptiest.
  private static final int ENTRY_BYTES = 48;
  private static final int CHAR_BYTES = 3;

  private final SmallIds small;
  private final Shard[] shards;
  private final long shardBytes;
  private final AtomicInteger size = new AtomicInteger();

  /** Is shown each id with its number. */
  interface Visitor {
    void integer(long id, int number);

    void text(String id, int number);
  }

  /** Makes a table that keeps to about half of a heap of this size. */
  IdTable(int threads, long heapBytes) {
    small = new SmallIds((int) Math.min(heapBytes / 16 / Integer.BYTES, 1 << 30), this::nextNumber);
    shards =
        Stream.generate(Shard::new)
            .limit(Math.clamp(Integer.highestOneBit(threads) * 4L, 16, 256))
            .toArray(Shard[]::new);
    shardBytes = Math.min(heapBytes * 2 / 5 / shards.length, Integer.MAX_VALUE);
  }

  int size() {
    return size.get();
  }

  boolean isPartlyOffHeap() {
    return Arrays.stream(shards).anyMatch(Shard::isPartlyOffHeap);
  }

  /** Fills in a batch's numbers. A new id is given one if {@code add} is true, and otherwise -1. */
  void number(IdBatch batch, boolean add) {
    int hashed = 0;
    for (int i = 0; i < batch.size; i++) {
      if (batch.texts[i] == null && small.covers(batch.integers[i])) {
        batch.numbers[i] = small.number((int) batch.integers[i], add);
      } else {
        batch.hashed[hashed++] = i;
      }
    }
    if (hashed > 0) {
      int[] starts = groupByShard(batch, hashed);
      int first = ThreadLocalRandom.current().nextInt(shards.length);
      for (int step = 0; step < shards.length; step++) {
        int shard = (first + step) % shards.length;
        shards[shard].number(batch, starts[shard], starts[shard + 1], add);
      }
    }
  }

  /** A counting sort of the batch's hashed ids into its order. Returns where each shard's begin. */
  private int[] groupByShard(IdBatch batch, int hashed) {
    int[] starts = new int[shards.length + 2];
    for (int k = 0; k < hashed; k++) {
      int i = batch.hashed[k];
      String text = batch.texts[i];
      if (text != null) {
        batch.integers[i] = TextIds.hash(text);
      }
      // The maps use the low bits of another mix, so the high bits of this one do not crowd them.
      long hash = batch.integers[i] * 0xd1b54a32d192ed03L;
      batch.numbers[i] = (int) (hash >>> 56) & (shards.length - 1);
      starts[batch.numbers[i] + 2]++;
    }
    for (int shard = 2; shard < starts.length; shard++) {
      starts[shard] += starts[shard - 1];
    }
    for (int k = 0; k < hashed; k++) {
      batch.order[starts[batch.numbers[batch.hashed[k]] + 1]++] = batch.hashed[k];
    }
    return starts;
  }

  boolean contains(String id) {
    IdBatch batch = new IdBatch(1);
    batch.add(id);
    number(batch, false);
    return batch.numbers[0] >= 0;
  }

  /** Shows every id once, and forgets it. */
  void drain(Visitor visitor) {
    small.drain(visitor);
    for (int i = 0; i < shards.length; i++) {
      shards[i].show(visitor);
      shards[i].close();
      shards[i] = new Shard();
    }
  }

  private int nextNumber() {
    int number = size.getAndIncrement();
    if (number >= MAX_PEOPLE || number < 0) {
      throw new BadInputException(
          String.format(Locale.ROOT, "There are more than the limit of %,d people.", MAX_PEOPLE));
    }
    return number;
  }

  @Override
  public void close() {
    Arrays.stream(shards).forEach(Shard::close);
  }

  private final class Shard {
    private final BatchedMap integers = new BatchedMap();
    private final TextIds texts = new TextIds();
    private @Nullable OffHeapIds overflow;
    private long bytes;

    /**
     * Each step has a short loop of its own, in which the processor can wait for many cache misses
     * at once.
     */
    synchronized void number(IdBatch batch, int from, int to, boolean add) {
      integers.prefetch(batch.integers, batch.order, from, to);
      texts.places.prefetch(batch.integers, batch.order, from, to);
      for (int k = from; k < to; k++) {
        int i = batch.order[k];
        batch.numbers[i] =
            batch.texts[i] == null
                ? integers.get(batch.integers[i])
                : texts.place(batch.integers[i]);
      }
      texts.prefetch(batch.numbers, batch.order, from, to);
      for (int k = from; k < to; k++) {
        int i = batch.order[k];
        String text = batch.texts[i];
        int number = text == null ? batch.numbers[i] : texts.numberAt(batch.numbers[i], text);
        batch.numbers[i] = number >= 0 ? number : lookFurther(batch, i, add);
      }
    }

    /**
     * For an id that is new, was new earlier in this batch, shares its hash, or is off the heap.
     */
    private int lookFurther(IdBatch batch, int index, boolean add) {
      String text = batch.texts[index];
      int number =
          text == null
              ? integers.get(batch.integers[index])
              : texts.get(batch.integers[index], text);
      if (number < 0 && overflow != null) {
        number = overflow.get(batch.id(index));
      }
      if (number >= 0 || !add) {
        return number;
      }
      number = nextNumber();
      if (bytes >= shardBytes) {
        if (overflow == null) {
          OffHeapAccess.prepare();
          overflow = new OffHeapIds(4L * (integers.size() + texts.size()));
        }
        overflow.put(batch.id(index), number);
      } else if (text == null) {
        integers.put(batch.integers[index], number);
        bytes += ENTRY_BYTES;
      } else {
        texts.put(batch.integers[index], text, number);
        bytes += ENTRY_BYTES + CHAR_BYTES * (3L + text.length());
      }
      return number;
    }

    synchronized boolean isPartlyOffHeap() {
      return overflow != null;
    }

    synchronized void show(Visitor visitor) {
      integers
          .long2IntEntrySet()
          .fastForEach(entry -> visitor.integer(entry.getLongKey(), entry.getIntValue()));
      texts.forEach(visitor::text);
      if (overflow != null) {
        overflow.forEach((id, number) -> {
          if (Ids.isInteger(id)) {
            visitor.integer(Long.parseLong(id), number);
          } else {
            visitor.text(id, number);
          }
        });
      }
    }

    synchronized void close() {
      if (overflow != null) {
        overflow.close();
        overflow = null;
      }
    }
  }
}
