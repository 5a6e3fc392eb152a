package dev.kith.events;

import dev.kith.models.Casm;
import dev.kith.storage.Events;
import it.unimi.dsi.fastutil.ints.Int2IntMap;
import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/**
 * The days of a log as CASM's date tokens, found among evenly spaced events. Token 0 stands for any
 * day that is too quiet to be found. Thread-safe.
 */
public final class Almanac {
  private static final int EVENTS_SAMPLED = 1_000_000;

  /** Training keeps tokens as 16-bit floats, which are exact up to 2,048. */
  private static final int MOST_DAYS = 2000;

  private final Log log;
  private final long stride;
  private final List<Integer> days;
  private final Int2IntMap tokens = new Int2IntOpenHashMap();

  public Almanac(Log log) {
    this.log = log;
    Events events = log.events();
    stride = Math.ceilDiv(events.size(), EVENTS_SAMPLED);
    Days calendar = new Days(log.tokens());
    Int2IntOpenHashMap counts = new Int2IntOpenHashMap();
    for (long event = 0; event < events.size(); event += stride) {
      counts.addTo(Days.of(calendar.local(events.time(event))), 1);
    }
    days = Peaks.byCount(counts).limit(MOST_DAYS).sorted().boxed().toList();
    days.forEach(day -> tokens.put((int) day, tokens.size() + 1));
  }

  /** Days since 1970, ascending. The first is token 1. */
  public List<Integer> days() {
    return days;
  }

  public int token(int day) {
    return tokens.get(day);
  }

  /**
   * The rows of each token in the table of a model that was trained on these days. The table has a
   * row for token 0 and each trained day, then for each date, lunar day and weekday. A day that the
   * model never met has only the last three, unless it is one of its special days come round again.
   */
  public Casm.Tokens rowsOf(List<Integer> trained) {
    int firstDate = 1 + trained.size();
    int firstLunar = firstDate + Tokens.DATES;
    int firstWeekday = firstLunar + Tokens.LUNAR_DAYS;
    Days calendar = new Days(log.tokens());
    List<List<Integer>> bags = new ArrayList<>(List.of(List.of(0)));
    for (int here : days) {
      int day = log.original(here);
      int place = Collections.binarySearch(trained, day);
      List<Integer> bag = new ArrayList<>(place < 0 ? List.of() : List.of(1 + place));
      bag.add(firstDate + calendar.date(day));
      bag.add(firstLunar + calendar.lunarDay(day));
      bag.add(firstWeekday + Days.weekday(day));
      bags.add(bag);
    }
    return new Casm.Tokens(firstWeekday + Tokens.WEEKDAYS, bags);
  }

  public AmountDateGraph amountDateGraph() {
    Events events = log.events();
    Days calendar = new Days(log.tokens());
    Long2IntOpenHashMap counts = new Long2IntOpenHashMap();
    for (long event = 0; event < events.size(); event += stride) {
      int amount = log.tokens().amount(events.amount(event));
      int date = log.amounts() + token(Days.of(calendar.local(events.time(event))));
      counts.addTo(AmountDateGraph.arc(amount, date), 1);
      counts.addTo(AmountDateGraph.arc(date, amount), 1);
    }
    return new AmountDateGraph(log.amounts(), 1 + days.size(), counts);
  }
}
