package dev.kith.features;

import dev.kith.ego.EgoNetwork;
import dev.kith.events.Bag;
import dev.kith.events.Log;
import dev.kith.events.Sequence;
import dev.kith.models.kernel.Kernels;
import java.util.ArrayList;
import java.util.List;

/**
 * Summaries of the events on each of an ego's ties: how much, who gives, when and how regularly.
 * The first few are also averaged over the tie's triangles, its community and the ego. None depends
 * on a date.
 */
public final class Habits implements FeatureGroup {
  /** The measures that are averaged, and watched for drift. */
  static final List<String> MAIN =
      List.of(
          "total amount",
          "usual amount",
          "whole amounts",
          "events at weekends",
          "events in working hours",
          "share of events sent");

  private static final List<Clue> OWN =
      List.of(
          new Clue("size of their amounts", 3),
          new Clue("when their events happen", 2),
          new Clue("who gives to whom", 4),
          new Clue("size of their amounts", 5),
          new Clue("rhythm of their events", 8));

  private static final int FIRST_WORKING_HOUR = 9;
  private static final int END_WORKING_HOUR = 18;
  private static final int SATURDAY = 5;
  private static final float MINUTE = 60_000;
  private static final float PROMPT_MINUTES = 60;

  /** Amounts are taken in hundredths, so that the logarithm of 1 more tells small ones apart. */
  private static final float HUNDREDTHS = 100;

  private final Ego ego;
  private final boolean withTriangles;
  private final boolean withCommunities;
  private final Sequence sequence;
  private final MemberTable table;
  private final FeatureRow cursor = new FeatureRow();
  private final Spread amounts = new Spread();
  private final Spread gaps = new Spread();

  // Of the tie in hand: sums of amounts, then counts of events.
  private float total;
  private float totalSent;
  private int whole;
  private int refunds;
  private int sent;
  private int atWeekends;
  private int atWork;
  private int days;
  private int prompt;
  private int returned;
  private int repeated;

  public Habits(Ego ego, Log log, boolean withTriangles, boolean withCommunities) {
    this.ego = ego;
    this.withTriangles = withTriangles;
    this.withCommunities = withCommunities;
    sequence = log.newSequence();
    table = new MemberTable(ego, OWN.stream().mapToInt(Clue::width).sum());
  }

  @Override
  public int width() {
    return table.width() + MAIN.size() * (1 + (withTriangles ? 1 : 0) + (withCommunities ? 1 : 0));
  }

  @Override
  public List<Clue> clues() {
    List<Clue> clues = new ArrayList<>(OWN);
    clues.add(new Clue("events on their other ties", width() - table.width()));
    return clues;
  }

  void putMain(int member, FeatureRow row) {
    row.put(table.values(), table.offset(member), MAIN.size());
  }

  /** Fills the table. This needs the ego network only, and not its division. */
  void measure() {
    EgoNetwork network = ego.network();
    float[] values = table.reset();
    for (int member = 0; member < network.size(); member++) {
      sequence.read(network.ego(), network.firstArc() + member, Bag.MOST_EVENTS);
      if (sequence.size() > 0) {
        tallyAmounts();
        tallyTimes();
        put(cursor.moveTo(values, table.offset(member)));
      }
    }
  }

  private void tallyAmounts() {
    amounts.clear();
    total = totalSent = 0;
    whole = refunds = sent = 0;
    for (int step = 0; step < sequence.size(); step++) {
      double amount = sequence.value(step);
      sent += sequence.sent(step) ? 1 : 0;
      if (!Double.isNaN(amount)) {
        float size = HUNDREDTHS * (float) Math.abs(amount);
        amounts.add(Kernels.log1p(size));
        total += size;
        totalSent += sequence.sent(step) ? size : 0;
        whole += amount == Math.rint(amount) ? 1 : 0;
        refunds += amount < 0 ? 1 : 0;
      }
    }
  }

  private void tallyTimes() {
    gaps.clear();
    atWeekends = atWork = days = prompt = returned = repeated = 0;
    for (int step = 0, lastDay = Integer.MIN_VALUE; step < sequence.size(); step++) {
      boolean weekend = sequence.weekday(step) >= SATURDAY;
      int hour = sequence.hour(step);
      atWeekends += weekend ? 1 : 0;
      atWork += !weekend && hour >= FIRST_WORKING_HOUR && hour < END_WORKING_HOUR ? 1 : 0;
      days += sequence.day(step) == lastDay ? 0 : 1;
      lastDay = sequence.day(step);
      if (step > 0) {
        float minutes = (sequence.time(step) - sequence.time(step - 1)) / MINUTE;
        gaps.add(Kernels.log1p(minutes));
        boolean isPrompt = sequence.answers(step) && minutes < PROMPT_MINUTES;
        prompt += isPrompt ? 1 : 0;
        returned += isPrompt && sequence.repeats(step) ? 1 : 0;
        repeated += !sequence.answers(step) && sequence.repeats(step) ? 1 : 0;
      }
    }
  }

  private void put(FeatureRow row) {
    float events = sequence.size();
    float shareSent = sent / events;
    float shareOfAmountSent = total > 0 ? totalSent / total : shareSent;
    row.put(Kernels.log1p(total));
    row.put(amounts.mean());
    row.put(whole / events);

    row.put(atWeekends / events);
    row.put(atWork / events);

    row.put(shareSent);
    row.put(shareOfAmountSent);
    row.put(Math.abs(2 * shareSent - 1));
    row.put(Math.abs(2 * shareOfAmountSent - 1));

    row.put(amounts.deviation());
    row.put(amounts.least);
    row.put(amounts.most);
    row.put(refunds / events);
    row.put(amounts.count / events);

    row.putLog(sequence.total());
    row.putLog(days);
    row.put(gaps.mean());
    row.put(gaps.deviation());
    row.put(gaps.most);
    row.put(prompt / events);
    row.put(returned / events);
    row.put(repeated / events);
  }

  @Override
  public void prepare() {
    measure();
    table.sum();
  }

  @Override
  public void write(int member, FeatureRow row) {
    table.putOwn(member, row);
    row.putScaled(table.whole(), 0, MAIN.size(), 1f / ego.network().size());
    if (withTriangles) {
      int common = Math.max(1, ego.network().inner().degree(member));
      row.putScaled(table.overTriangles(member), 0, MAIN.size(), 1f / common);
    }
    if (withCommunities) {
      int community = ego.communities().of(member);
      row.putScaled(
          table.byCommunity(),
          table.offset(community),
          MAIN.size(),
          1f / ego.communities().size(community));
    }
  }

  /** A summary of numbers that are not negative. Of none, all its figures are 0. */
  private static final class Spread {
    int count;
    float least;
    float most;
    private double sum;
    private double squares;

    void clear() {
      sum = squares = least = most = count = 0;
    }

    void add(float value) {
      least = count++ == 0 ? value : Math.min(least, value);
      most = Math.max(most, value);
      sum += value;
      squares += (double) value * value;
    }

    float mean() {
      return (float) (sum / Math.max(1, count));
    }

    float deviation() {
      return (float) (Math.sqrt(Math.max(0, count * squares - sum * sum)) / Math.max(1, count));
    }
  }
}
