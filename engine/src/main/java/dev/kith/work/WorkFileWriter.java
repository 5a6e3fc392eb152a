package dev.kith.work;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.util.Objects.requireNonNull;

import dev.kith.storage.file.Folders;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * The draft of a {@link WorkFile}. It lies inside the fingerprint directory, so removing that
 * directory also takes away every job's means to publish into it. Threads may write disjoint parts.
 */
public final class WorkFileWriter implements AutoCloseable {
  private final WorkDirectory directory;
  private final Path draft;
  private final FileChannel channel;

  WorkFileWriter(WorkDirectory directory, Path draft, FileChannel channel) {
    this.directory = directory;
    this.draft = draft;
    this.channel = channel;
  }

  /** Writes the remaining bytes of {@code values} at {@code offset}. */
  public void write(ByteBuffer values, long offset) {
    try {
      for (long position = offset; values.hasRemaining(); ) {
        position += channel.write(values, position);
      }
    } catch (IOException e) {
      throw directory.toWriteFailure(e);
    }
  }

  /** Publishes the first {@code valueBytes} bytes as {@code target}, replacing any such file. */
  public void publish(Path target, long valueBytes, byte[] metadata) {
    try {
      channel.truncate(valueBytes);
      write(encodeTrailer(target, valueBytes, metadata), valueBytes);
      if (directory.isDurable()) {
        channel.force(false);
      }
      channel.close();
      Files.move(draft, target, ATOMIC_MOVE);
      if (directory.isDurable()) {
        Folders.sync(requireNonNull(target.getParent()));
      }
    } catch (IOException e) {
      throw directory.toWriteFailure(e);
    }
  }

  private ByteBuffer encodeTrailer(Path target, long valueBytes, byte[] metadata)
      throws IOException {
    try (Arena arena = Arena.ofConfined()) {
      return WorkFile.encodeTrailer(
          target, channel.map(FileChannel.MapMode.READ_ONLY, 0, valueBytes, arena), metadata);
    }
  }

  /** Removes the draft, unless it was published. */
  @Override
  public void close() {
    try {
      channel.close();
    } catch (IOException _) {
      // Nothing reads an unpublished draft.
    }
    Folders.discard(draft);
  }
}
