package dev.kith.work;

import static java.nio.ByteOrder.LITTLE_ENDIAN;

import dev.kith.storage.api.BadInputException;
import dev.kith.storage.file.Checksum;
import dev.kith.storage.file.Failures;
import dev.kith.storage.format.BlockChecksums;
import dev.kith.storage.format.Layouts;
import dev.kith.storage.format.VerifiedBuffer;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Optional;

/**
 * A mapped file of cached work: the values, their {@link BlockChecksums}, metadata, and a footer
 * with the length of the values and a checksum. That checksum covers the metadata and the file's
 * path below the work root, so a file that was copied over another is rejected too.
 */
public final class WorkFile {
  private static final int FOOTER_BYTES = 2 * Long.BYTES;

  /** The fingerprint directory, the entry and the file name. */
  private static final int IDENTITY_NAME_COUNT = 3;

  private final VerifiedBuffer values;
  private final byte[] metadata;

  private WorkFile(VerifiedBuffer values, byte[] metadata) {
    this.values = values;
    this.metadata = metadata;
  }

  /**
   * Maps a file and verifies its footer and metadata. Returns empty if it does not exist.
   *
   * @throws BadInputException if it is corrupt; so does a later read of a corrupt block
   */
  public static Optional<WorkFile> open(Path path, Arena arena) {
    try (FileChannel channel = FileChannel.open(path)) {
      return Optional.of(
          parse(path, channel.map(FileChannel.MapMode.READ_ONLY, 0, channel.size(), arena)));
    } catch (NoSuchFileException _) {
      return Optional.empty();
    } catch (IOException e) {
      throw Failures.reading(path, e);
    }
  }

  /** Maps a file and verifies all of it. Returns empty if it is missing or corrupt. */
  public static Optional<WorkFile> openIfIntact(Path path, Arena arena, Runnable poll) {
    try {
      Optional<WorkFile> file = open(path, arena);
      file.ifPresent(opened -> opened.values.verifyAll(poll));
      return file;
    } catch (BadInputException _) {
      return Optional.empty();
    }
  }

  private static WorkFile parse(Path path, MemorySegment file) {
    long footerOffset = file.byteSize() - FOOTER_BYTES;
    long valueBytes = footerOffset < 0 ? -1 : file.get(Layouts.LONG, footerOffset);
    if (valueBytes < 0 || valueBytes > footerOffset) {
      throw createCorruptionError(path);
    }
    long tableBytes = BlockChecksums.getTableBytes(valueBytes);
    long metadataBytes = footerOffset - valueBytes - tableBytes;
    if (metadataBytes < 0 || metadataBytes > Integer.MAX_VALUE) {
      throw createCorruptionError(path);
    }
    MemorySegment metadata = file.asSlice(valueBytes + tableBytes, metadataBytes);
    if (file.get(Layouts.LONG, footerOffset + Long.BYTES)
        != computeChecksum(path, valueBytes, metadata.asByteBuffer())) {
      throw createCorruptionError(path);
    }
    VerifiedBuffer values =
        new VerifiedBuffer(
            file.asSlice(0, valueBytes),
            file.asSlice(valueBytes, tableBytes),
            () -> {
              throw createCorruptionError(path);
            });
    return new WorkFile(values, metadata.toArray(Layouts.BYTE));
  }

  /** Encodes what follows {@code values} in the file at {@code path}. */
  static ByteBuffer encodeTrailer(Path path, MemorySegment values, byte[] metadata) {
    byte[] table = BlockChecksums.computeTable(values);
    return ByteBuffer.allocate(table.length + metadata.length + FOOTER_BYTES)
        .order(LITTLE_ENDIAN)
        .put(table)
        .put(metadata)
        .putLong(values.byteSize())
        .putLong(computeChecksum(path, values.byteSize(), ByteBuffer.wrap(metadata)))
        .flip();
  }

  private static long computeChecksum(Path path, long valueBytes, ByteBuffer metadata) {
    Checksum checksum = new Checksum();
    for (int i = path.getNameCount() - IDENTITY_NAME_COUNT; i < path.getNameCount(); i++) {
      checksum.add(path.getName(i) + "/");
    }
    return checksum.add(valueBytes + "/").add(metadata).value();
  }

  private static BadInputException createCorruptionError(Path path) {
    return new BadInputException(
        "The cached work "
            + path
            + " is corrupt: it does not match its checksum. Run the job that wrote it again, which repairs it, or remove it with kith work --remove.");
  }

  public VerifiedBuffer getValues() {
    return values;
  }

  public byte[] getMetadata() {
    return metadata.clone();
  }
}
