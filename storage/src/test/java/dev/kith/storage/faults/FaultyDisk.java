package dev.kith.storage.faults;

import dev.kith.storage.file.Folders;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.function.IntPredicate;

/**
 * A folder on a disk that fails on request and knows what a power cut would leave. Give the code
 * under test paths below {@link #root}. Each creation, write, sync, rename and removal is a step.
 */
public final class FaultyDisk {
  private final Path folder;
  private final Node top;
  private final Path root;
  private IntPredicate failing = _ -> false;
  private Runnable beforeStep = () -> {};
  private int steps;
  private volatile long readLimit = Long.MAX_VALUE;

  /** A file or a folder: what it holds now, and what it held when it was last synced. */
  static final class Node {
    final Map<String, Node> entries;
    Map<String, Node> syncedEntries = Map.of();
    byte[] syncedBytes = {};

    Node(boolean isFolder) {
      entries = isFolder ? new HashMap<>() : null;
    }
  }

  /** Takes over a real folder, whose present content counts as synced. */
  public FaultyDisk(Path folder) throws IOException {
    this.folder = folder.toRealPath();
    this.top = load(this.folder);
    this.root = new FaultyFileSystem(this).wrap(this.folder);
  }

  public Path root() {
    return root;
  }

  /** Makes the steps that match, counted from 0, fail as on a full disk. */
  public synchronized void failAt(IntPredicate step) {
    failing = step;
  }

  /** Makes sequential reads and mappings fail with EIO from this offset of any file. */
  public void failReadsAt(long offset) {
    readLimit = offset;
  }

  long getReadLimit() {
    return readLimit;
  }

  /** Runs an action before each step, while the disk stands still. */
  public synchronized void beforeEachStep(Runnable action) {
    beforeStep = action;
  }

  public synchronized int steps() {
    return steps;
  }

  /**
   * Copies what would be left if the power went now into a new, real folder. Unsynced writes are
   * always lost. Unsynced changes to folders are all kept or all lost, as a system is free to do.
   */
  public synchronized void copyAfterPowerCut(Path to, boolean keepNames) throws IOException {
    copy(top, to, keepNames);
  }

  private static void copy(Node node, Path to, boolean keepNames) throws IOException {
    if (node.entries == null) {
      Files.write(to, node.syncedBytes);
      return;
    }
    Files.createDirectory(to);
    for (Map.Entry<String, Node> entry :
        (keepNames ? node.entries : node.syncedEntries).entrySet()) {
      copy(entry.getValue(), to.resolve(entry.getKey()), keepNames);
    }
  }

  private static Node load(Path path) throws IOException {
    Node node = new Node(Files.isDirectory(path));
    if (node.entries == null) {
      node.syncedBytes = Files.readAllBytes(path);
      return node;
    }
    for (Path entry : Folders.list(path)) {
      node.entries.put(entry.getFileName().toString(), load(entry));
    }
    node.syncedEntries = Map.copyOf(node.entries);
    return node;
  }

  /** Counts a step, and fails it if asked to. A full disk still lets things be removed. */
  synchronized void step(boolean needsSpace) throws IOException {
    beforeStep.run();
    if (failing.test(steps++) && needsSpace) {
      throw new IOException("No space left on device");
    }
  }

  synchronized Node node(Path path) {
    Node node = top;
    for (Path name : folder.relativize(path.toAbsolutePath().normalize())) {
      node = node == null || name.toString().isEmpty() ? node : node.entries.get(name.toString());
    }
    return node;
  }

  synchronized void link(Path path, Node node) {
    node(path.getParent()).entries.put(path.getFileName().toString(), node);
  }

  synchronized Node unlink(Path path) {
    return node(path.getParent()).entries.remove(path.getFileName().toString());
  }

  synchronized void synced(Node node, Path path) throws IOException {
    if (node.entries == null) {
      node.syncedBytes = Files.readAllBytes(path);
    } else {
      node.syncedEntries = Map.copyOf(node.entries);
    }
  }
}
