package dev.kith.storage.format;

import static java.util.Objects.requireNonNull;

import dev.kith.storage.api.IngestSummary;
import dev.kith.storage.api.ResourceException;
import dev.kith.storage.api.Sharing;
import dev.kith.storage.api.UsageException;
import dev.kith.storage.file.AtomicFile;
import dev.kith.storage.file.Checksum;
import dev.kith.storage.file.DirectoryLock;
import dev.kith.storage.file.Failures;
import dev.kith.storage.file.Folders;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * The folder of a store while one ingest holds it. New files gather in a staging folder. Replacing
 * the manifest is the commit: until then an older store stays whole, and readers never see a mix.
 */
public final class StoreFolder implements AutoCloseable {
  static final String DATA = "data-";
  private static final String MARKER = "KITH-STORE";

  /** Where a killed ingest of Kith 0.1 left its columns. */
  private static final String LEGACY_STAGING = "staging";

  /** The default work root. */
  public static final String WORK = "work";

  /** Ends the name of each fingerprint directory in a work root. */
  public static final String WORK_SUFFIX = ".kithwork";

  private final Path folder;
  private final Sharing sharing;
  private final DirectoryLock lock;
  private final boolean madeFolder;
  private final Map<String, ColumnWriter.FinishedColumn> files = new ConcurrentHashMap<>();

  private StoreFolder(Path folder, Sharing sharing, DirectoryLock lock, boolean madeFolder) {
    this.folder = folder;
    this.sharing = sharing;
    this.lock = lock;
    this.madeFolder = madeFolder;
  }

  /** Takes a folder that is missing, empty or Kith's own, and refuses any other. */
  public static StoreFolder claim(Path folder, Sharing sharing) {
    boolean missing = !Folders.exists(folder);
    try {
      Folders.create(folder, sharing);
      DirectoryLock lock = DirectoryLock.acquire(folder);
      try {
        if (!Folders.exists(folder.resolve(MARKER))) {
          mark(folder, sharing);
        }
      } catch (IOException | RuntimeException e) {
        lock.close();
        throw e;
      }
      Folders.discard(folder.resolve(LEGACY_STAGING));
      return new StoreFolder(folder, sharing, lock, missing);
    } catch (IOException e) {
      if (missing) {
        Folders.discardIfEmpty(folder);
      }
      throw Failures.writing(folder, e);
    }
  }

  private static void mark(Path folder, Sharing sharing) throws IOException {
    // Hidden entries and lost+found come with a fresh volume or a checkout, and are never touched.
    if (Folders.list(folder).stream()
        .anyMatch(
            entry -> !entry.getFileName().toString().matches("\\..*|lost\\+found|" + MARKER))) {
      throw new UsageException(
          folder
              + " holds files that are not a Kith store. Choose a new or empty folder for --store.");
    }
    Folders.createFile(folder.resolve(MARKER), sharing).close();
  }

  /** Starts one of the store's files. Several may be written at once. */
  public ColumnWriter column(String name) {
    return new ColumnWriter(
        name, AtomicFile.create(lock.getStagingDirectory().resolve(name), sharing), files);
  }

  /** The values of a finished file, for a later step of the ingest. */
  public MemorySegment map(String name, Arena arena) {
    Path file = lock.getStagingDirectory().resolve(name);
    try (FileChannel channel = FileChannel.open(file)) {
      return channel.map(FileChannel.MapMode.READ_ONLY, 0, channel.size() - Long.BYTES, arena);
    } catch (IOException e) {
      throw Failures.reading(file, e);
    }
  }

  /** Starts a list of texts. */
  public TextsWriter texts(String list) {
    ColumnWriter bytes = column(Manifest.textsFile(list));
    try {
      return new TextsWriter(bytes, column(Manifest.endsFile(list)));
    } catch (RuntimeException e) {
      bytes.close();
      throw e;
    }
  }

  /** Makes the finished columns the store, in place of any older one. */
  public void commit(
      @Nullable String inputs,
      List<Manifest.Count> counts,
      List<Manifest.AttributeColumn> attributes,
      IngestSummary summary,
      @Nullable Integer exclusionRevision) {
    Map<String, Manifest.Entry> sorted = new TreeMap<>();
    files.forEach((name, column) -> sorted.put(name, column.entry()));
    Checksum content = new Checksum();
    counts.forEach(count -> content.add(count.name() + "\n" + count.bytes() + "\n"));
    attributes.forEach(
        attribute -> content.add(attribute.name() + "\n" + attribute.numeric() + "\n"));
    sorted.forEach(
        (name, file) -> content.add(name + "\n" + file.bytes() + "\n" + file.checksum() + "\n"));
    Manifest manifest =
        new Manifest(content.hex(), inputs, counts, attributes, sorted, summary, exclusionRevision);
    Path data = manifest.dataFolder(folder);
    try {
      lock.requireHeld();
      // File by file, since the folder exists already if the older store has the same content.
      Folders.create(data, sharing);
      for (Path own : List.of(folder, folder.resolve(MARKER), data)) {
        Folders.share(own, sharing);
      }
      for (String name : sorted.keySet()) {
        Files.move(
            lock.getStagingDirectory().resolve(name),
            data.resolve(name),
            StandardCopyOption.ATOMIC_MOVE);
      }
      BlockChecksumFile.write(
          folder, manifest, name -> requireNonNull(files.get(name)).blockChecksums(), sharing);
      Folders.sync(data);
      Folders.sync(folder);
      lock.requireHeld();
      AtomicFile.write(folder.resolve(Manifest.FILE), manifest.toJson(), sharing);
      tidy(folder, manifest);
    } catch (IOException e) {
      throw Failures.writing(folder, e);
    }
  }

  /**
   * Removes an older store, which may name people who have since opted out. The older data goes
   * last, so that after a kill it shows what is left to do.
   */
  private static void tidy(Path folder, Manifest current) throws IOException {
    for (Path stale : otherData(folder, current)) {
      discardUnownedWork(folder.resolve(WORK));
      Folders.delete(stale);
    }
  }

  /**
   * Clears the store's own work root of all but fingerprint directories. Those go when the new
   * store is opened, since only the engine knows who else uses them. A link is never followed: it
   * may lead to the user's files.
   */
  private static void discardUnownedWork(Path workRoot) throws IOException {
    if (Files.isDirectory(workRoot, LinkOption.NOFOLLOW_LINKS)) {
      Folders.list(workRoot).stream()
          .filter(child -> !(Files.isDirectory(child) && child.toString().endsWith(WORK_SUFFIX)))
          .forEach(Folders::discard);
      Folders.discardIfEmpty(workRoot);
    }
  }

  /** Whether an ingest was killed before it could clear up beside the current store. */
  public static boolean hasLeftovers(Path folder, Manifest current) {
    try {
      return Folders.exists(folder.resolve(LEGACY_STAGING))
          || Folders.list(folder).stream().anyMatch(DirectoryLock::isLockEntry)
          || !otherData(folder, current).isEmpty();
    } catch (IOException e) {
      throw Failures.reading(folder, e);
    }
  }

  private static List<Path> otherData(Path folder, @Nullable Manifest current) throws IOException {
    return Folders.list(folder).stream()
        .filter(entry -> entry.getFileName().toString().matches(DATA + "[0-9a-f]{16}"))
        .filter(entry -> current == null || !entry.equals(current.dataFolder(folder)))
        .toList();
  }

  /** Lets the folder go. If it never came to hold a store, it is left as it was found. */
  @Override
  public void close() {
    try (lock) {
      lock.requireHeld();
      if (Folders.exists(folder.resolve(Manifest.FILE))
          || Folders.exists(folder.resolve(Manifest.EXCLUSIONS))) {
        return;
      }
      for (Path data : otherData(folder, null)) {
        Folders.delete(data);
      }
      Files.delete(folder.resolve(MARKER));
    } catch (IOException | ResourceException _) {
      // The next ingest clears what is left, and the failure that led here matters more.
    }
    if (madeFolder) {
      Folders.discardIfEmpty(folder);
    }
  }
}
