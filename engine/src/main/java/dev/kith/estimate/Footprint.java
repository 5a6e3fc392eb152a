package dev.kith.estimate;

import dev.kith.api.Divider;
import dev.kith.api.JobSize;
import dev.kith.api.Method;
import dev.kith.api.Needs;
import dev.kith.api.TrainOptions;
import dev.kith.baselines.Factors;
import dev.kith.storage.Ids;
import dev.kith.storage.Store;
import java.util.stream.IntStream;

/**
 * The sizing formulas. Those for disk follow from the formats. Those for heap and time are fitted
 * to runs on generated graphs, which {@code docs/sizing.md} lists.
 */
public final class Footprint {
  private static final long MIB = 1 << 20;
  private static final long BASE_HEAP = 12 * MIB;
  private static final long THREAD_HEAP = 2 * MIB;
  private static final int ID_SAMPLES = 100;

  /** Training keeps the features of at most so many labels, in at most so many bytes. */
  private static final long MOST_CASES = 100_000;

  private static final long MOST_CASE_BYTES = 150 * MIB;

  /** Collectors keep about a third of the heap for young objects. */
  private static final double HEAP_PER_LIVE_BYTE = 1.5;

  /** The share of training that one thread does alone. */
  private static final double SERIAL_SHARE = 0.2;

  private final JobSize size;
  private final TrainOptions options;
  private final int threads;
  private final long storeBytes;
  private final double idBytes;

  private Footprint(
      JobSize size, TrainOptions options, int threads, long storeBytes, double idBytes) {
    this.size = size;
    this.options = options;
    this.threads = threads;
    this.storeBytes = storeBytes;
    this.idBytes = idBytes;
  }

  /** Supposes integer ids from 0, counts below 256, and two attributes. */
  public static Footprint of(JobSize size, TrainOptions options, int threads) {
    long storeBytes = size.edges() * (8 + 2L * size.interactions()) + size.people() * 24;
    return new Footprint(
        size, options, threads, storeBytes, Math.log10((double) size.people()) + 0.3);
  }

  public static Footprint of(
      Store store, int types, long labels, TrainOptions options, int threads) {
    JobSize size =
        new JobSize(
            store.people(), store.edges(), store.interactions().names().size(), types, labels);
    Ids ids = store.ids();
    double idBytes =
        IntStream.range(0, ID_SAMPLES)
            .map(i -> ids.id((int) (size.people() * i / ID_SAMPLES)).length())
            .average()
            .orElseThrow();
    return new Footprint(size, options, threads, store.bytes(), idBytes);
  }

  public Needs needs() {
    long spill = (long) (size.edges() * (16 + 3.5 * size.interactions()));
    long output = (long) (size.edges() * rowBytes());
    long live =
        Math.max(ingestHeap(), Math.max(trainingHeap(), predictionHeap())) + threads * THREAD_HEAP;
    double training = trainingSeconds();
    double cpu = training + size.edges() * microsecondsPerEdge() / 1e6;
    double serial = SERIAL_SHARE * training;
    return new Needs(
        size,
        threads,
        (long) (HEAP_PER_LIVE_BYTE * live),
        Runtime.getRuntime().maxMemory(),
        storeBytes + workBytes(),
        storeBytes,
        workBytes(),
        spill,
        output,
        Math.max(spill, storeBytes + workBytes() + output),
        Math.round(cpu),
        Math.round(serial + (cpu - serial) / threads));
  }

  /** For each arc: its community, and a byte for each type in each column of scores. */
  public long workBytes() {
    int scoreColumns = options.method() == Method.KITH ? 3 : 1;
    int factors = options.method() == Method.ECONOMIX ? Factors.BYTES_PER_ARC : 0;
    return 2 * size.edges() * (Integer.BYTES + (long) scoreColumns * size.types() + factors);
  }

  /** Two ids, a type of eight letters, a confidence, a flag, and a probability for each type. */
  public double rowBytes() {
    return 2 * (idBytes + 1) + 9 + 7 + 6 + 7.0 * size.types();
  }

  /** The objects that are alive at the peak of training, but for each thread's own. */
  public long trainingHeap() {
    long caseBytes = 650 + 70L * size.interactions() + 130L * size.types();
    long rows = Math.min(Math.min(size.labels(), MOST_CASES) * caseBytes, MOST_CASE_BYTES);
    return BASE_HEAP + Math.max(rows + 35 * size.labels(), 110 * size.labels());
  }

  private long ingestHeap() {
    long arcsPerSort =
        Math.max(Math.clamp(size.edges() / 128, 1 << 17, 1 << 20), size.edges() / 2048);
    return BASE_HEAP + 20 * size.people() + threads * arcsPerSort * 16;
  }

  /** The labels, and a range's rows for each thread. */
  private long predictionHeap() {
    long arcsPerRange = Math.min(size.edges() / 512, 240_000);
    return BASE_HEAP
        + 60 * size.labels()
        + (long) (1.4 * (threads + 2) * arcsPerRange * rowBytes());
  }

  /** Starting the JVM and the fits, whose steps are bounded. */
  private double trainingSeconds() {
    return 11 + 7.0 * Math.min(size.labels(), MOST_CASES) / MOST_CASES;
  }

  /** The edges among an ego's friends, and with them most of the work, grow with its degree. */
  private double microsecondsPerEdge() {
    double density = 2.0 * size.edges() / size.people() / 80;
    double ingestAndOutput = 1 + 0.1 * size.interactions();
    double scoring = (options.method() == Method.KITH ? 4 : 2) * (1 + density) / 2;
    return ingestAndOutput + scoring + divisionMicroseconds(options.divider(), density);
  }

  private static double divisionMicroseconds(Divider divider, double density) {
    return switch (divider) {
      case LOUVAIN -> 2 * density;
      case AUTO -> 8 * density;
      case GN_BATCH -> 15 * density * density;
      case GN -> 35 * density * density * density;
    };
  }
}
