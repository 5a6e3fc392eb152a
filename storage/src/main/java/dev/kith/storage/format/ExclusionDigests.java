package dev.kith.storage.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.kith.storage.api.BadInputException;
import dev.kith.storage.api.Sharing;
import dev.kith.storage.cell.IdSearch;
import dev.kith.storage.file.AtomicFile;
import dev.kith.storage.file.Checksum;
import dev.kith.storage.file.Failures;
import dev.kith.storage.task.Workers;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.security.SecureRandom;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The ids that a store has excluded over all its ingests, as salted digests: the content of {@link
 * Manifest#EXCLUSIONS}. It is a file of its own so that it survives a damaged manifest. Immutable.
 */
public final class ExclusionDigests {
  private static final int SALT_BYTES = 16;
  private static final int HEADER_BYTES = 3 * Integer.BYTES + SALT_BYTES;
  private static final int ENTRY_BYTES = 3 * Long.BYTES + 1;

  public static final ExclusionDigests EMPTY =
      new ExclusionDigests(0, true, 0, new byte[SALT_BYTES], List.of());

  /**
   * The digests of one id's search key, normalized form and exact text.
   *
   * @param searchable false for a line of a list that is probably a header or a comment
   */
  private record Entry(long searchKey, long normalized, long exact, boolean searchable) {}

  private final int revision;
  private final boolean complete;
  private final int maxTokenCount;
  private final byte[] salt;

  /** Sorted by {@link Entry#searchKey}, which {@link #searchKeys} repeats for binary search. */
  private final List<Entry> entries;

  private final long[] searchKeys;

  private ExclusionDigests(
      int revision, boolean complete, int maxTokenCount, byte[] salt, List<Entry> entries) {
    this.revision = revision;
    this.complete = complete;
    this.maxTokenCount = maxTokenCount;
    this.salt = salt;
    this.entries = entries;
    this.searchKeys = entries.stream().mapToLong(Entry::searchKey).toArray();
  }

  /** Reads and verifies the digests of a store whose manifest is intact. */
  public static ExclusionDigests read(Path storeDirectory) {
    return read(storeDirectory, Manifest.read(storeDirectory).exclusionRevision());
  }

  /**
   * Reads and verifies a store's digests.
   *
   * @param minRevision the revision that the manifest names; null allows the file to be absent
   */
  public static ExclusionDigests read(Path storeDirectory, @Nullable Integer minRevision) {
    Path file = storeDirectory.resolve(Manifest.EXCLUSIONS);
    ByteBuffer bytes;
    try {
      bytes = ByteBuffer.wrap(Files.readAllBytes(file)).order(ByteOrder.LITTLE_ENDIAN);
    } catch (NoSuchFileException _) {
      if (minRevision != null) {
        throw createCorruptionError(file, "is missing");
      }
      return EMPTY;
    } catch (IOException e) {
      throw Failures.reading(file, e);
    }
    int length = bytes.limit() - Long.BYTES;
    if (length < HEADER_BYTES
        || (length - HEADER_BYTES) % ENTRY_BYTES != 0
        || new Checksum().add(bytes.slice(0, length)).value() != bytes.getLong(length)) {
      throw createCorruptionError(file, "does not match its checksum");
    }
    int revision = bytes.getInt();
    if (minRevision != null && revision < minRevision) {
      throw createCorruptionError(file, "has revision " + revision + ", not " + minRevision);
    }
    boolean complete = bytes.getInt() != 0;
    int maxTokenCount = bytes.getInt();
    byte[] salt = new byte[SALT_BYTES];
    bytes.get(salt);
    List<Entry> entries = new ArrayList<>();
    while (bytes.position() < length) {
      entries.add(new Entry(bytes.getLong(), bytes.getLong(), bytes.getLong(), bytes.get() != 0));
    }
    return new ExclusionDigests(revision, complete, maxTokenCount, salt, entries);
  }

  private static BadInputException createCorruptionError(Path file, String cause) {
    return new BadInputException(
        file
            + " "
            + cause
            + ", so the store cannot tell which ids it excluded. Restore the file, or delete the store and ingest with an --exclude list of everyone who has opted out.");
  }

  /** Replaces the store's file atomically. */
  public void write(Path storeDirectory, Sharing sharing) {
    ByteBuffer bytes =
        ByteBuffer.allocate(HEADER_BYTES + entries.size() * ENTRY_BYTES + Long.BYTES)
            .order(ByteOrder.LITTLE_ENDIAN);
    bytes.putInt(revision).putInt(complete ? 1 : 0).putInt(maxTokenCount).put(salt);
    for (Entry entry : entries) {
      bytes.putLong(entry.searchKey()).putLong(entry.normalized()).putLong(entry.exact());
      bytes.put((byte) (entry.searchable() ? 1 : 0));
    }
    bytes.putLong(new Checksum().add(bytes.slice(0, bytes.position())).value());
    AtomicFile.write(storeDirectory.resolve(Manifest.EXCLUSIONS), bytes.array(), sharing);
  }

  /** The number of times that the file has been written; 0 if the store has none. */
  public int getRevision() {
    return revision;
  }

  /** False if the store also excluded ids in format 1, which kept no digests. */
  public boolean isComplete() {
    return complete;
  }

  public boolean isEmpty() {
    return entries.isEmpty();
  }

  public int getMaxTokenCount() {
    return maxTokenCount;
  }

  public boolean containsId(String id) {
    return anyEntry(id, entry -> entry.exact() == computeDigest(id));
  }

  /** Whether {@code id} is recorded, and not merely as a probable header or comment. */
  public boolean containsSearchableId(String id) {
    return anyEntry(id, entry -> entry.searchable() && entry.exact() == computeDigest(id));
  }

  /** Whether {@code id} is recorded, or has the normalized form of a searchable id. */
  public boolean containsVariant(String id) {
    return anyEntry(
        id,
        entry ->
            entry.searchable()
                ? entry.normalized() == computeDigest(IdSearch.normalizeId(id))
                : entry.exact() == computeDigest(id));
  }

  public boolean containsSearchKey(String searchKey) {
    return !isEmpty() && anyEntry(computeDigest(searchKey), Entry::searchable);
  }

  private boolean anyEntry(String id, Predicate<Entry> test) {
    return !isEmpty() && anyEntry(computeDigest(IdSearch.toSearchKey(id)), test);
  }

  private boolean anyEntry(long searchKey, Predicate<Entry> test) {
    int index = Arrays.binarySearch(searchKeys, searchKey);
    while (index > 0 && searchKeys[index - 1] == searchKey) {
      index--;
    }
    for (; index >= 0 && index < searchKeys.length && searchKeys[index] == searchKey; index++) {
      if (test.test(entries.get(index))) {
        return true;
      }
    }
    return false;
  }

  /** A copy without these exact ids. */
  public ExclusionDigests withoutIds(Collection<String> ids, Workers workers) {
    if (isEmpty() || ids.isEmpty()) {
      return this;
    }
    LongOpenHashSet removed = new LongOpenHashSet();
    for (String id : ids) {
      workers.poll();
      removed.add(computeDigest(id));
    }
    List<Entry> retained = entries.stream().filter(e -> !removed.contains(e.exact())).toList();
    return new ExclusionDigests(revision, complete, maxTokenCount, salt, retained);
  }

  /** The next revision, which also has these new ids. The first revision draws the salt. */
  public ExclusionDigests createNextRevision(
      Collection<String> ids, Predicate<String> isSearchable, boolean isComplete, Workers workers) {
    byte[] nextSalt = salt.clone();
    if (revision == 0) {
      new SecureRandom().nextBytes(nextSalt);
    }
    List<Entry> nextEntries = new ArrayList<>(entries);
    int nextMaxTokenCount = maxTokenCount;
    for (String id : ids) {
      workers.poll();
      String searchKey = IdSearch.toSearchKey(id);
      Entry entry =
          new Entry(
              computeDigest(nextSalt, searchKey),
              computeDigest(nextSalt, IdSearch.normalizeId(id)),
              computeDigest(nextSalt, id),
              isSearchable.test(id));
      nextEntries.add(entry);
      if (entry.searchable()) {
        nextMaxTokenCount = Math.max(nextMaxTokenCount, IdSearch.countTokens(searchKey));
      }
    }
    nextEntries.sort(Comparator.comparingLong(Entry::searchKey));
    return new ExclusionDigests(revision + 1, isComplete, nextMaxTokenCount, nextSalt, nextEntries);
  }

  private long computeDigest(String text) {
    return computeDigest(salt, text);
  }

  /** The first 8 bytes of the SHA-256 of the salt and the text. */
  private static long computeDigest(byte[] salt, String text) {
    try {
      MessageDigest sha256 = MessageDigest.getInstance("SHA-256");
      sha256.update(salt);
      return ByteBuffer.wrap(sha256.digest(text.getBytes(UTF_8)))
          .order(ByteOrder.LITTLE_ENDIAN)
          .getLong();
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException("Every Java runtime must provide SHA-256.", e);
    }
  }
}
