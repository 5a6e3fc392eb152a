package dev.kith.storage.format;

import dev.kith.storage.api.Sharing;
import dev.kith.storage.file.AtomicFile;
import dev.kith.storage.file.Checksum;
import dev.kith.storage.file.Failures;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;

/**
 * The {@link BlockChecksums} of all columns of a store, in order of file name, then a checksum of
 * these tables. The file is derived from the columns and is optional, so the manifest and the
 * fingerprint do not cover it.
 */
public final class BlockChecksumFile {
  public static final String NAME = "block-checksums";

  private final MemorySegment content;
  private final Map<String, MemorySegment> tables = new HashMap<>();

  private BlockChecksumFile(MemorySegment content, Manifest manifest) {
    this.content = content;
    long offset = 0;
    for (Map.Entry<String, Manifest.Entry> column : new TreeMap<>(manifest.files()).entrySet()) {
      long length = BlockChecksums.getTableBytes(column.getValue().bytes());
      if (offset + length <= content.byteSize()) {
        tables.put(column.getKey(), content.asSlice(offset, length));
      }
      offset += length;
    }
  }

  public static BlockChecksumFile open(Path store, Manifest manifest, Arena arena) {
    Path file = manifest.dataFolder(store).resolve(NAME);
    try (FileChannel channel = FileChannel.open(file)) {
      return new BlockChecksumFile(
          channel.map(FileChannel.MapMode.READ_ONLY, 0, channel.size(), arena), manifest);
    } catch (NoSuchFileException | AccessDeniedException _) {
      return new BlockChecksumFile(MemorySegment.NULL, manifest);
    } catch (IOException e) {
      throw Failures.reading(file, e);
    }
  }

  /** Writes the file, given the table of each column by its file name. */
  public static void write(
      Path store, Manifest manifest, Function<String, ByteBuffer> tables, Sharing sharing) {
    try (AtomicFile file = AtomicFile.create(manifest.dataFolder(store).resolve(NAME), sharing)) {
      Checksum checksum = new Checksum();
      for (String column : new TreeSet<>(manifest.files().keySet())) {
        ByteBuffer table = tables.apply(column);
        checksum.add(table);
        file.write(table);
      }
      file.write(
          ByteBuffer.allocate(Long.BYTES)
              .order(ByteOrder.LITTLE_ENDIAN)
              .putLong(0, checksum.value()));
      file.commit();
    }
  }

  /** Returns the table of a column, which is empty if the file lacks it. */
  public MemorySegment getTable(String column) {
    return tables.getOrDefault(column, MemorySegment.NULL);
  }

  public boolean isMissing() {
    return content.byteSize() == 0;
  }

  public boolean matchesChecksum() {
    long tableBytes = content.byteSize() - Long.BYTES;
    return tableBytes >= 0
        && content.get(Layouts.LONG, tableBytes)
            == new Checksum().add(content.asSlice(0, tableBytes).asByteBuffer()).value();
  }
}
