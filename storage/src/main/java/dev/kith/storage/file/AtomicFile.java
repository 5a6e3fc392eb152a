package dev.kith.storage.file;

import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.WRITE;
import static java.util.Objects.requireNonNull;

import dev.kith.storage.api.Sharing;
import dev.kith.storage.api.UsageException;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.channels.WritableByteChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A file that appears under its name only when it is whole. Bytes go to a draft in a hidden sibling
 * directory. {@link #commit} syncs and renames the draft, and {@link #close} otherwise removes it.
 * A symbolic link is written through, even if its target is missing.
 *
 * <p>Standard output ({@code -}), devices and pipes cannot be replaced, so they are written
 * directly.
 */
public final class AtomicFile implements AutoCloseable {
  private final Path name;
  private final WritableByteChannel channel;
  private final @Nullable Draft draft;

  private record Draft(TempFolder directory, Path path, FileChannel channel, Path target) {}

  private AtomicFile(Path name, WritableByteChannel channel, @Nullable Draft draft) {
    this.name = name;
    this.channel = channel;
    this.draft = draft;
  }

  /** Starts a file, making its folder if need be. */
  public static AtomicFile create(Path path, Sharing sharing) {
    if (isStandardStream(path)) {
      return new AtomicFile(path, Channels.newChannel(new StandardOutput()), null);
    }
    if (Files.isDirectory(path)) {
      throw new UsageException("Cannot write " + path + ": it is a folder. Name a file.");
    }
    try {
      if (isDirect(path)) {
        return new AtomicFile(path, FileChannel.open(path, WRITE, APPEND), null);
      }
      Draft draft = createDraft(OutputPaths.resolve(path), sharing);
      return new AtomicFile(path, draft.channel(), draft);
    } catch (IOException e) {
      throw Failures.writing(path, e);
    }
  }

  private static Draft createDraft(Path target, Sharing sharing) throws IOException {
    Path parent = requireNonNull(target.getParent());
    Folders.create(parent, sharing);
    Sweeper.sweep(parent);
    TempFolder directory = TempFolder.create(parent, TempFolder.DRAFT_PREFIX);
    try {
      Path path = directory.path().resolve("draft");
      return new Draft(directory, path, Folders.createFile(path, sharing), target);
    } catch (IOException | RuntimeException e) {
      directory.close();
      throw e;
    }
  }

  /** Writes a small file in one step. */
  public static void write(Path path, byte[] content, Sharing sharing) {
    try (AtomicFile file = create(path, sharing)) {
      file.write(ByteBuffer.wrap(content));
      file.commit();
    }
  }

  /** Whether this is {@code -}, which stands for standard input or output. */
  public static boolean isStandardStream(Path path) {
    return path.toString().equals("-");
  }

  /**
   * Whether this is a stream, device or pipe: something that has no folder to put other files in.
   */
  public static boolean isDirect(Path path) {
    return isStandardStream(path)
        || Stream.of("/dev/stdin", "/dev/stdout", "/dev/stderr", "/dev/fd", "/proc")
            .anyMatch(path::startsWith)
        || (Files.exists(path) && !Files.isRegularFile(path) && !Files.isDirectory(path));
  }

  /** Writes all of the remaining bytes. */
  public void write(ByteBuffer bytes) {
    try {
      while (bytes.hasRemaining()) {
        channel.write(bytes);
      }
    } catch (IOException e) {
      throw Failures.writing(name, e);
    }
  }

  /** An unbuffered view that fails as {@link #write} does. Closing it has no effect. */
  public OutputStream stream() {
    return new OutputStream() {
      @Override
      public void write(int value) {
        write(new byte[] {(byte) value}, 0, 1);
      }

      @Override
      public void write(byte[] bytes, int offset, int length) {
        AtomicFile.this.write(ByteBuffer.wrap(bytes, offset, length));
      }
    };
  }

  /** Puts the file in place, durably. */
  public void commit() {
    if (draft == null) {
      return;
    }
    try {
      draft.channel().force(true);
      Files.move(draft.path(), draft.target(), StandardCopyOption.ATOMIC_MOVE);
      Folders.sync(requireNonNull(draft.target().getParent()));
    } catch (IOException e) {
      throw Failures.writing(name, e);
    }
  }

  @Override
  public void close() {
    try {
      channel.close();
    } catch (IOException e) {
      // A draft is either synced already or about to be discarded.
      if (draft == null) {
        throw Failures.writing(name, e);
      }
    } finally {
      if (draft != null) {
        draft.directory().close();
      }
    }
  }

  /** Reports the errors that {@code System.out} keeps to itself, and never closes it. */
  private static final class StandardOutput extends OutputStream {
    @Override
    public void write(int value) throws IOException {
      write(new byte[] {(byte) value}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) throws IOException {
      System.out.write(bytes, offset, length);
      if (System.out.checkError()) {
        throw new IOException("standard output is a closed pipe or on a full disk");
      }
    }
  }
}
