package dev.kith.report;

import dev.kith.storage.Events;
import dev.kith.storage.Graph;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;

/** The events on some ties: all of them, or a bounded sample in which each is as likely. */
final class EventSample {
  private static final int MOST = 200_000;

  /**
   * One payment, gift or call.
   *
   * @param amount NaN if it has none
   */
  record Event(int tie, int type, int sender, int receiver, long time, double amount) {}

  /** Tie by tie. */
  final List<Event> events = new ArrayList<>();

  /** By type, how many events each tie has, in the sample or not. */
  final Crosstab.Cell[] perTie;

  final long total;

  EventSample(Events stored, Graph graph, TieList ties, int types, long seed) {
    perTie = Crosstab.cells(types);
    long[] edges = new long[ties.size()];
    long sum = 0;
    for (int tie = 0; tie < edges.length; tie++) {
      edges[tie] = stored.edge(ties.person(tie), ties.arc(tie));
      perTie[ties.type(tie)].add(tie, stored.count(edges[tie]));
      sum += stored.count(edges[tie]);
    }
    total = sum;
    long stride = Math.max(1, Math.ceilDiv(total, MOST));
    // A fixed step could keep time with a weekly payment.
    SplittableRandom random = new SplittableRandom(seed);
    long skip = random.nextLong(stride);
    for (int tie = 0; tie < edges.length; tie++) {
      int friend = graph.target(ties.arc(tie));
      int lesser = Math.min(ties.person(tie), friend);
      int greater = Math.max(ties.person(tie), friend);
      for (; skip < stored.count(edges[tie]); skip += random.nextLong(1, 2 * stride)) {
        long event = stored.first(edges[tie]) + skip;
        boolean up = stored.fromLesser(event);
        events.add(
            new Event(
                tie,
                ties.type(tie),
                up ? lesser : greater,
                up ? greater : lesser,
                stored.time(event),
                stored.amount(event)));
      }
      skip -= stored.count(edges[tie]);
    }
  }
}
