package dev.kith.storage.ingest;

import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;

import dev.kith.storage.file.Failures;
import dev.kith.storage.file.Folders;
import dev.kith.storage.task.Workers;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.function.Consumer;
import java.util.function.IntSupplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Scratch records on disk, in numbered partitions that any thread may add to. Their order is not
 * kept.
 */
final class Spill {
  private static final int MOST_AT_ONCE = 1 << 26;
  private static final long MAX_COLUMN_BUFFER_BYTES = 32 << 20;

  private final Path folder;
  private final String name;
  private final Object[] locks;
  private final Workers workers;

  Spill(Path folder, String name, int partitions, Workers workers) {
    this.workers = workers;
    this.folder = folder;
    this.name = name;
    this.locks = Stream.generate(Object::new).limit(partitions).toArray();
  }

  int partitions() {
    return locks.length;
  }

  static ByteBuffer buffer(int bytes) {
    return ByteBuffer.allocate(bytes).order(ByteOrder.LITTLE_ENDIAN);
  }

  /** Adds the whole records in a buffer, and clears it. Every loop that spills polls here. */
  void append(int partition, ByteBuffer records) {
    if (records.position() == 0) {
      return;
    }
    workers.poll();
    // Opening the file each time costs less than the write, and needs no descriptor for each
    // partition.
    synchronized (locks[partition]) {
      try (FileChannel channel = FileChannel.open(file(partition), CREATE, APPEND)) {
        for (records.flip(); records.hasRemaining(); ) {
          channel.write(records);
        }
      } catch (IOException e) {
        throw Failures.writing(file(partition), e);
      }
    }
    records.clear();
  }

  /** Adds a segment of any size to a partition that no other thread adds to. */
  void append(int partition, MemorySegment records) {
    for (long at = 0; at < records.byteSize(); at += MOST_AT_ONCE) {
      ByteBuffer part =
          records.asSlice(at, Math.min(MOST_AT_ONCE, records.byteSize() - at)).asByteBuffer();
      append(partition, part.position(part.limit()));
    }
  }

  MemorySegment map(int partition, Arena arena) {
    try (FileChannel channel = FileChannel.open(file(partition))) {
      return channel.map(FileChannel.MapMode.READ_ONLY, 0, channel.size(), arena);
    } catch (NoSuchFileException e) {
      if (Files.isDirectory(folder)) {
        return arena.allocate(0);
      }
      throw Failures.writing(file(partition), e);
    } catch (IOException e) {
      throw Failures.writing(file(partition), e);
    }
  }

  /** Shows a partition's records to a consumer, then frees their disk space. */
  void drain(int partition, Consumer<MemorySegment> consumer) {
    try (Arena arena = Arena.ofConfined()) {
      consumer.accept(map(partition, arena));
    }
    Folders.discard(file(partition));
  }

  private Path file(int partition) {
    return folder.resolve(name + "-" + partition);
  }

  /**
   * Buffers for one of {@code threads} workers. Together they take at most an eighth of the heap.
   */
  Writer writer(int threads) {
    return createWriter(threads, Long.MAX_VALUE, this::partitions);
  }

  /**
   * The same for a partition per column, of which only some are in use. The total is capped,
   * because allocating full buffers for thousands of columns causes GC pauses of seconds.
   */
  Writer createColumnWriter(int threads, IntSupplier columnCount) {
    return createWriter(threads, MAX_COLUMN_BUFFER_BYTES, columnCount);
  }

  private Writer createWriter(int threads, long maxTotalBytes, IntSupplier partitionCount) {
    long totalBytes = Math.min(maxTotalBytes, Runtime.getRuntime().maxMemory() / 8 / threads);
    return new Writer(() -> Math.clamp(totalBytes / partitionCount.getAsInt(), 256, 1 << 16));
  }

  final class Writer {
    private final @Nullable ByteBuffer[] buffers = new ByteBuffer[partitions()];
    private final IntSupplier bufferBytes;

    private Writer(IntSupplier bufferBytes) {
      this.bufferBytes = bufferBytes;
    }

    /** The buffer to put a record of up to {@code bytes} in. */
    ByteBuffer room(int partition, int bytes) {
      ByteBuffer buffer = buffers[partition];
      return buffer != null && buffer.remaining() >= bytes ? buffer : makeRoom(partition, bytes);
    }

    private ByteBuffer makeRoom(int partition, int bytes) {
      ByteBuffer buffer = buffers[partition];
      if (buffer != null) {
        append(partition, buffer);
      }
      if (buffer == null || buffer.capacity() < bytes) {
        workers.poll();
        buffer = buffer(Math.max(bytes, bufferBytes.getAsInt()));
        buffers[partition] = buffer;
      }
      return buffer;
    }

    void flush() {
      for (int partition = 0; partition < buffers.length; partition++) {
        ByteBuffer buffer = buffers[partition];
        if (buffer != null) {
          append(partition, buffer);
        }
      }
    }
  }
}
