package dev.kith.bench;

import dev.kith.Kith;
import dev.kith.api.GenerateOptions;
import dev.kith.api.GenerateOptions.Table;
import dev.kith.api.NetworkSize;
import dev.kith.api.Settings;
import dev.kith.storage.api.Inputs;
import dev.kith.storage.file.TempFolder;
import java.nio.file.Path;

/** The store and labels of a generated network, in a temporary folder. */
final class GeneratedNetwork implements AutoCloseable {
  private final TempFolder temp = TempFolder.create(Path.of(System.getProperty("java.io.tmpdir")));
  private final GenerateOptions tables;

  GeneratedNetwork(int people, int degree) {
    tables = GenerateOptions.to(file("tables"), NetworkSize.ofPeople(people, degree));
    try (Kith kith = Kith.start(settings())) {
      kith.generate(tables);
      Inputs inputs = Inputs.ofEdges(tables.pathOf(Table.EDGES));
      kith.ingest(inputs.withNodes(tables.pathOf(Table.NODES)), store()).close();
    }
  }

  /** One thread, which keeps all its files in the folder. */
  Settings settings() {
    return Settings.defaults().withThreads(1).withTempDir(temp.path()).withWorkDir(work());
  }

  Path store() {
    return file("store");
  }

  Path work() {
    return file("work");
  }

  Path labels() {
    return tables.pathOf(Table.LABELS);
  }

  Path file(String name) {
    return temp.path().resolve(name);
  }

  @Override
  public void close() {
    temp.close();
  }
}
