package dev.kith.features;

import dev.kith.api.Divider;
import dev.kith.api.Drift;
import dev.kith.ego.Division;
import dev.kith.events.Log;
import dev.kith.job.Job;
import dev.kith.job.Ranges;
import dev.kith.storage.Graph;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a graph's ties are like on average, from a sample of its arcs, labelled or not. A model
 * keeps the profile of its training graph to tell when another has drifted from it.
 */
public record Profile(List<Measure> measures) {
  private static final int EGOS_SAMPLED = 1000;

  /** Keeps a measure that hardly varies from making much of a small shift. */
  private static final double LEAST_DEVIATION = 0.01;

  /** The mean and standard deviation over arcs of a measure of ties, attributes or events. */
  public record Measure(String name, double mean, double deviation) {}

  /** Needs no division, so a drifted graph is known before the long work starts. */
  public static Profile of(Job job, Columns columns) {
    Log log = columns.log();
    IntArrayList egos = new IntArrayList();
    IntArrayList draws = new IntArrayList();
    sample(job.graph(), egos, draws);
    try (Division unused = Division.onDemand(job, Divider.AUTO)) {
      Ego unloaded = new Ego(columns, unused);
      List<String> names =
          Stream.of(
                  new Ties(unloaded, true).measures(),
                  unloaded.attributes().names(),
                  log == null ? List.<String>of() : Habits.MAIN)
              .flatMap(List::stream)
              .toList();
      double[][] moments = new double[egos.size()][];
      job.forEach(
          "Profiling the graph",
          Ranges.of(job.graph(), egos.toIntArray()),
          () -> {
            Ego ego = new Ego(columns, unused);
            Ties ties = new Ties(ego, true);
            Habits habits = log == null ? null : new Habits(ego, log, false, false);
            return position -> {
              ego.loadUndivided(egos.getInt(position));
              ties.measure();
              if (habits != null) {
                habits.measure();
              }
              moments[position] = moments(ego, ties.table(), habits, names.size());
            };
          });
      return new Profile(
          IntStream.range(0, names.size())
              .mapToObj(i -> measure(names.get(i), i, moments, draws))
              .toList());
    }
  }

  /** The egos of evenly spaced arcs, and how often each was drawn. */
  private static void sample(Graph graph, IntArrayList egos, IntArrayList draws) {
    long stride = Math.ceilDiv(graph.arcs(), EGOS_SAMPLED);
    for (int person = 0; person < graph.people(); person++) {
      long drawn =
          Math.ceilDiv(graph.firstArc(person + 1), stride)
              - Math.ceilDiv(graph.firstArc(person), stride);
      if (drawn > 0) {
        egos.add(person);
        draws.add((int) drawn);
      }
    }
  }

  /** For each column, its mean and then its mean square. */
  private static double[] moments(Ego ego, MemberTable ties, @Nullable Habits habits, int width) {
    double[] moments = new double[2 * width];
    float[] values = new float[width];
    FeatureRow row = new FeatureRow();
    int members = ego.network().size();
    for (int member = 0; member < members; member++) {
      ties.putOwn(member, row.moveTo(values, 0));
      ego.attributes().put(member, row);
      if (habits != null) {
        habits.putMain(member, row);
      }
      for (int column = 0; column < width; column++) {
        double value = values[column];
        moments[2 * column] += value / members;
        moments[2 * column + 1] += value * value / members;
      }
    }
    return moments;
  }

  private static Measure measure(String name, int column, double[][] moments, IntArrayList draws) {
    double total = draws.intStream().sum();
    double mean = 0;
    double square = 0;
    for (int ego = 0; ego < moments.length; ego++) {
      mean += moments[ego][2 * column] * draws.getInt(ego) / total;
      square += moments[ego][2 * column + 1] * draws.getInt(ego) / total;
    }
    return new Measure(name, mean, Math.sqrt(Math.max(0, square - mean * mean)));
  }

  /** The largest shift from this profile to another of the same columns, in pooled deviations. */
  public Drift driftTo(Profile other) {
    Drift worst = new Drift(0, measures.getFirst().name());
    for (int i = 0; i < measures.size(); i++) {
      Measure before = measures.get(i);
      Measure after = other.measures.get(i);
      double deviation = Math.hypot(before.deviation(), after.deviation()) / Math.sqrt(2);
      double shift = Math.abs(after.mean() - before.mean()) / Math.max(deviation, LEAST_DEVIATION);
      if (shift > worst.score()) {
        worst = new Drift(shift, before.name());
      }
    }
    return worst;
  }
}
