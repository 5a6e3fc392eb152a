package dev.kith.storage;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kith.storage.api.BadInputException;
import dev.kith.storage.api.IngestSummary;
import dev.kith.storage.api.Inputs;
import dev.kith.storage.api.Listener;
import dev.kith.storage.api.Sharing;
import dev.kith.storage.file.Folders;
import dev.kith.storage.ingest.Ingest;
import dev.kith.storage.task.Workers;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.zip.GZIPOutputStream;
import org.assertj.core.api.AbstractThrowableAssert;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.extension.AnnotatedElementContext;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.io.TempDirFactory;

/** A folder, workers, and short ways to write a table, ingest it and see what the store holds. */
public abstract class Workbench {
  @TempDir(factory = InMemory.class)
  protected Path folder;

  protected final List<String> notices = Collections.synchronizedList(new ArrayList<>());
  protected final Workers workers =
      new Workers(
          2,
          new Listener() {
            @Override
            public void notice(String message) {
              notices.add(message);
            }
          });

  /** Thousands of tiny stores are synced, which is free in memory and slow on a disk. */
  static final class InMemory implements TempDirFactory {
    @Override
    public Path createTempDirectory(AnnotatedElementContext element, ExtensionContext context)
        throws IOException {
      Path memory = Path.of("/dev/shm");
      return Files.isWritable(memory) && Files.getFileStore(memory).getUsableSpace() > 1 << 28
          ? Files.createTempDirectory(memory, "kith")
          : Files.createTempDirectory("kith");
    }
  }

  @AfterEach
  void stopWorkers() {
    workers.close();
  }

  /** Writes a file in which " / " separates lines. */
  protected Path file(String name, String lines) {
    return file(name, (lines.replace(" / ", "\n") + "\n").getBytes(UTF_8));
  }

  protected Path file(String name, byte[] bytes) {
    try {
      Files.createDirectories(folder.resolve(name).getParent());
      return Files.write(folder.resolve(name), bytes);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  protected Inputs edges(String lines) {
    return Inputs.ofEdges(file("edges.csv", lines));
  }

  protected Path store() {
    return folder.resolve("store");
  }

  protected IngestSummary ingest(Inputs inputs) {
    return Ingest.run(inputs, store(), folder, Sharing.OWNER, workers);
  }

  protected Store open(Inputs inputs) {
    ingest(inputs);
    return Store.open(store());
  }

  /** The edges that these inputs give, as in "1-2 weight=3.0 / 2-3". */
  protected String graph(Inputs inputs) {
    try (Store store = open(inputs)) {
      return describe(store);
    }
  }

  protected AbstractThrowableAssert<?, ?> refusal(Inputs inputs) {
    return assertThatThrownBy(() -> ingest(inputs)).isInstanceOf(BadInputException.class);
  }

  public static String describe(Store store) {
    StringJoiner lines = new StringJoiner(" / ");
    Graph graph = store.graph();
    List<String> names = store.interactions().names();
    float[] counts = new float[names.size()];
    float[] back = new float[names.size()];
    for (int person = 0; person < graph.people(); person++) {
      for (long arc = graph.firstArc(person); arc < graph.firstArc(person + 1); arc++) {
        store.interactions().read(arc, counts, 0);
        store.interactions().read(graph.findArc(graph.target(arc), person), back, 0);
        if (!Arrays.equals(counts, back)) {
          throw new AssertionError("The two arcs of an edge differ: " + arc);
        }
        if (person < graph.target(arc)) {
          StringBuilder line =
              new StringBuilder(store.ids().id(person) + "-" + store.ids().id(graph.target(arc)));
          for (int i = 0; i < counts.length; i++) {
            line.append(counts[i] == 0 ? "" : " " + names.get(i) + "=" + counts[i]);
          }
          lines.add(line);
        }
      }
    }
    return lines.toString();
  }

  /** Each attribute's values in the order of the people, with "?" for unknown. */
  public static Map<String, List<Object>> attributes(Store store) {
    Map<String, List<Object>> all = new TreeMap<>();
    for (Attribute attribute : store.attributes()) {
      all.put(
          attribute.name(),
          IntStream.range(0, store.people())
              .<Object>mapToObj(person ->
                  switch (attribute) {
                    case Attribute.Numeric numeric ->
                        Float.isNaN(numeric.value(person)) ? "?" : numeric.value(person);
                    case Attribute.Text text ->
                        text.code(person) < 0 ? "?" : text.values().get(text.code(person));
                  })
              .toList());
    }
    return all;
  }

  public static byte[] gzip(byte[] bytes) throws IOException {
    ByteArrayOutputStream packed = new ByteArrayOutputStream();
    try (OutputStream out = new GZIPOutputStream(packed)) {
      out.write(bytes);
    }
    return packed.toByteArray();
  }

  protected static Path resource(String name) {
    return Path.of(System.getProperty("kith.root"), "storage/src/test/resources", name);
  }

  protected static List<String> names(Path folder) throws IOException {
    return Folders.list(folder).stream().map(entry -> entry.getFileName().toString()).toList();
  }
}
