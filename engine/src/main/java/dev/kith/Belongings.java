package dev.kith;

import dev.kith.storage.file.TempFolder;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** What a {@link Kith} has handed out and must free: open graphs, and tables made of rows. */
final class Belongings implements AutoCloseable {
  private final Set<SocialGraph> graphs = ConcurrentHashMap.newKeySet();
  private final Path tempDir;
  private @Nullable TempFolder tables;
  private int tableCount;
  private boolean closed;

  Belongings(Path tempDir) {
    this.tempDir = tempDir;
  }

  synchronized void requireOpen() {
    if (closed) {
      throw new IllegalStateException("This Kith is closed.");
    }
  }

  SocialGraph add(SocialGraph graph) {
    graphs.add(graph);
    return graph;
  }

  void remove(SocialGraph graph) {
    graphs.remove(graph);
  }

  synchronized Path newTable() {
    requireOpen();
    if (tables == null) {
      tables = TempFolder.create(tempDir);
    }
    return tables.path().resolve("table-" + ++tableCount + ".csv");
  }

  @Override
  public synchronized void close() {
    closed = true;
    try (TempFolder _ = tables) {
      tables = null;
      List.copyOf(graphs).forEach(SocialGraph::close);
    }
  }
}
