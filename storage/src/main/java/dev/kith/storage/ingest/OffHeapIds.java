package dev.kith.storage.ingest;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.kith.storage.read.Limits;
import java.util.function.ObjIntConsumer;
import net.openhft.chronicle.map.ChronicleMap;
import org.jspecify.annotations.Nullable;

/**
 * Ids and their numbers in native memory, for one thread at a time. A Chronicle Map cannot grow, so
 * a full one is copied.
 */
final class OffHeapIds implements AutoCloseable {
  private static final int GROWTH = 3;

  private @Nullable ChronicleMap<byte[], Integer> map;
  private long capacity;
  private long bytesCapacity;
  private long size;
  private long bytes;

  OffHeapIds(long expected) {
    capacity = Math.max(expected, 1024);
  }

  /** An id's number, or -1. */
  int get(String id) {
    Integer number = map == null ? null : map.get(id.getBytes(UTF_8));
    return number == null ? -1 : number;
  }

  void put(String id, int number) {
    byte[] key = id.getBytes(UTF_8);
    size++;
    bytes += key.length;
    if (map == null || size > capacity || bytes > bytesCapacity) {
      map = larger(map);
    }
    map.put(key, number);
  }

  private ChronicleMap<byte[], Integer> larger(@Nullable ChronicleMap<byte[], Integer> old) {
    double keyBytes = 2 + (double) bytes / size;
    capacity = Math.max(capacity, GROWTH * size);
    bytesCapacity = (long) (capacity * keyBytes);
    ChronicleMap<byte[], Integer> larger =
        ChronicleMap.of(byte[].class, Integer.class)
            .entries(capacity)
            .averageKeySize(keyBytes)
            .actualChunkSize(4)
            .maxChunksPerEntry(4 + Limits.ID_CHARS)
            .maxBloatFactor(16)
            .putReturnsNull(true)
            .skipCloseOnExitHook(true)
            .create();
    if (old != null) {
      try (old) {
        old.forEachEntry(entry -> larger.put(entry.key().get(), entry.value().get()));
      }
    }
    return larger;
  }

  void forEach(ObjIntConsumer<String> action) {
    if (map != null) {
      map.forEachEntry(
          entry -> action.accept(new String(entry.key().get(), UTF_8), entry.value().get()));
    }
  }

  @Override
  public void close() {
    if (map != null) {
      map.close();
    }
  }
}
