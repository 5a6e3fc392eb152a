package dev.kith.ego;

import dev.kith.api.Divider;
import dev.kith.api.DivisionSummary;
import dev.kith.divide.Partitioner;
import dev.kith.job.ArcColumn;
import dev.kith.job.Byproduct;
import dev.kith.job.Job;
import dev.kith.job.Key;
import dev.kith.job.Pass;
import java.nio.ByteBuffer;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/**
 * The local communities of a store's egos. Dividing everyone is a pass, kept as one int per arc and
 * independent of labels and seed. A job that needs few egos divides them as it meets them instead.
 */
public final class Division implements AutoCloseable {
  private static final List<Divider> TAKERS =
      List.of(Divider.GN, Divider.GN_BATCH, Divider.LOUVAIN);
  private static final int EGOS = 0;
  private static final int COMMUNITIES = 1;
  private static final int SAMPLED = 2;
  private static final int COMPONENTS = 3;
  private static final int EDGES = COMPONENTS + TAKERS.size();
  private static final int TALLIES = EDGES + TAKERS.size();

  private final Job job;
  private final Divider divider;
  private final boolean everyone;
  private final Pass pass;
  private final List<long[]> talliesOnDemand = new CopyOnWriteArrayList<>();
  private @Nullable ArcColumn column;
  private @Nullable Byproduct byproduct;

  private Division(Job job, Divider divider, boolean everyone) {
    this.job = job;
    this.divider = divider;
    this.everyone = everyone;
    pass =
        new Pass(
            "Dividing ego networks",
            "division-" + divider,
            Key.EMPTY,
            Integer.BYTES,
            TALLIES,
            () -> new Cursor()::record);
  }

  public static Division ofEveryone(Job job, Divider divider) {
    Division division = duringFirstPass(job, divider);
    division.complete();
    return division;
  }

  /** Divides everyone too, but in the first pass given to {@link #fill}, which saves extracting. */
  public static Division duringFirstPass(Job job, Divider divider) {
    return new Division(job, divider, true);
  }

  public static Division onDemand(Job job, Divider divider) {
    return new Division(job, divider, false);
  }

  /** Reads the division of everyone if that is finished, and else divides on demand. */
  public static Division asFound(Job job, Divider divider) {
    Division division = onDemand(job, divider);
    Pass pass = division.pass;
    division.column =
        job.finished(pass.name(), pass.key(), pass.bytesPerArc(), pass.tallies()).orElse(null);
    return division;
  }

  /** Runs a pass whose workers each move one new {@link Cursor} to every ego they are given. */
  public ArcColumn fill(Pass user) {
    try (Byproduct unbegun =
        everyone && column == null ? job.asByproduct(pass).orElse(null) : null) {
      if (unbegun == null) {
        complete();
      }
      byproduct = unbegun;
      return job.fill(user);
    } finally {
      byproduct = null;
    }
  }

  /** Finishes a division of everyone, so that cursors read it. */
  public void complete() {
    if (everyone && column == null) {
      column = job.fill(pass);
    }
  }

  private static void addShares(Partitioner partitioner, int sign, long[] tallies) {
    for (int i = 0; i < TAKERS.size(); i++) {
      tallies[COMPONENTS + i] += sign * partitioner.componentsDividedBy(TAKERS.get(i));
      tallies[EDGES + i] += sign * partitioner.edgesDividedBy(TAKERS.get(i));
    }
  }

  public Divider divider() {
    return divider;
  }

  /** One worker's way to ego networks and their communities. */
  public Cursor newCursor() {
    return new Cursor();
  }

  /** Holds one divided ego network at a time. */
  public final class Cursor {
    private final EgoNetwork network = new EgoNetwork(job.graph(), job.workers()::poll);
    private final LocalCommunities communities = new LocalCommunities(network);
    private final Partitioner partitioner = new Partitioner(divider, job.workers()::poll);
    private final long[] tallies = new long[TALLIES];

    private final @Nullable IntConsumer recorder =
        byproduct == null ? null : byproduct.recorder(this::record);

    private Cursor() {
      talliesOnDemand.add(tallies);
    }

    public void moveTo(int ego) {
      if (column != null) {
        network.extract(ego);
        communities.load(column);
      } else if (recorder != null) {
        recorder.accept(ego);
      } else {
        divide(ego, tallies);
      }
      communities.measure();
    }

    private void record(int ego, ByteBuffer slice, long[] tallies) {
      divide(ego, tallies);
      for (int member = 0; member < network.size(); member++) {
        slice.putInt(communities.of(member));
      }
    }

    private void divide(int ego, long[] tallies) {
      network.extract(ego);
      addShares(partitioner, -1, tallies);
      communities.divide(partitioner);
      addShares(partitioner, 1, tallies);
      tallies[EGOS]++;
      tallies[COMMUNITIES] += communities.count();
      tallies[SAMPLED] += network.sampled() ? 1 : 0;
    }

    public EgoNetwork network() {
      return network;
    }

    public LocalCommunities communities() {
      return communities;
    }
  }

  /** Covers everyone, or else the egos met so far. */
  public DivisionSummary summary() {
    complete();
    return new DivisionSummary(
        tally(EGOS), tally(COMMUNITIES), tally(SAMPLED), byDivider(COMPONENTS), byDivider(EDGES));
  }

  private Map<Divider, Long> byDivider(int first) {
    Map<Divider, Long> shares = new EnumMap<>(Divider.class);
    TAKERS.forEach(taker -> shares.put(taker, tally(first + TAKERS.indexOf(taker))));
    return Collections.unmodifiableMap(shares);
  }

  private long tally(int index) {
    return column != null
        ? column.tally(index)
        : talliesOnDemand.stream().mapToLong(tallies -> tallies[index]).sum();
  }

  @Override
  public void close() {
    if (column != null) {
      column.close();
    }
  }
}
