package dev.kith.job;

import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.SPARSE;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.kith.storage.Graph;
import dev.kith.storage.file.Failures;
import dev.kith.storage.file.TempFolder;
import dev.kith.storage.format.VerifiedBuffer;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.List;
import java.util.function.IntConsumer;
import java.util.function.Supplier;

/**
 * Fills a pass's column for a few egos only. The column is a sparse temporary file, so it is read
 * like any other, and takes room for those egos' arcs alone.
 *
 * @param people lists the egos, which is put off until a pass needs them
 */
record LocalColumn(Supplier<int[]> people, Path tempDir) implements ColumnSource {

  @Override
  public ArcColumn getColumn(Job job, Pass pass) {
    return job.finished(pass.name(), pass.key(), pass.bytesPerArc(), pass.tallies())
        .orElseGet(() -> fill(job, pass));
  }

  @Override
  public boolean isLocal() {
    return true;
  }

  private ArcColumn fill(Job job, Pass pass) {
    Ranges egos = Ranges.of(job.graph(), people.get());
    long size = job.graph().arcs() * pass.bytesPerArc();
    try (TempFolder temp = TempFolder.create(tempDir);
        FileChannel file =
            FileChannel.open(temp.path().resolve(pass.name()), CREATE_NEW, READ, WRITE, SPARSE)) {
      write(file, ByteBuffer.allocate(1), size);
      job.forEach(pass.title(), egos, () -> filler(job.graph(), egos, pass, file));
      return map(file, job.graph().arcs(), pass);
    } catch (IOException e) {
      throw Failures.writing(tempDir, e);
    }
  }

  private IntConsumer filler(Graph graph, Ranges egos, Pass pass, FileChannel file) {
    Pass.Worker worker = pass.worker().get();
    long[] tallies = new long[pass.tallies()];
    return position -> {
      int ego = egos.ego(position);
      ByteBuffer values =
          ByteBuffer.allocate(Math.multiplyExact(graph.degree(ego), pass.bytesPerArc()));
      worker.compute(ego, values.order(LITTLE_ENDIAN), tallies);
      write(file, values.flip(), graph.firstArc(ego) * pass.bytesPerArc());
    };
  }

  private void write(FileChannel file, ByteBuffer values, long position) {
    try {
      while (values.hasRemaining()) {
        file.write(values, position + values.position());
      }
    } catch (IOException e) {
      throw Failures.writing(tempDir, e);
    }
  }

  @SuppressWarnings("MustBeClosedChecker") // The column owns the arena.
  private static ArcColumn map(FileChannel file, long arcCount, Pass pass) throws IOException {
    Arena arena = Arena.ofShared();
    try {
      VerifiedBuffer values =
          VerifiedBuffer.ofTrusted(
              file.map(FileChannel.MapMode.READ_ONLY, 0, arcCount * pass.bytesPerArc(), arena));
      return new ArcColumn(
          List.of(new ArcColumn.Part(0, arcCount, values, ByteBuffer.allocate(0))),
          pass.bytesPerArc(),
          pass.tallies(),
          arena::close);
    } catch (IOException e) {
      arena.close();
      throw e;
    }
  }
}
