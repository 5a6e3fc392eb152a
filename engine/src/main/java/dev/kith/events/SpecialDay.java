package dev.kith.events;

import java.time.LocalDate;
import java.util.List;

/**
 * A day with far more events than the days around it: a festival, a payday, a campaign.
 *
 * @param day since 1970, in the zone
 * @param events how many it has in a sample of the log
 * @param amounts the tokens of its commonest amounts
 */
public record SpecialDay(int day, int events, List<Integer> amounts) {

  /**
   * How sure it is that this day is the other come round again: 0 unless the calendar says so and
   * half the amounts agree. One log cannot tell which calendar a festival follows, so any will do.
   */
  int likeness(SpecialDay other, Days days) {
    if (day == other.day) {
      return Integer.MAX_VALUE;
    }
    boolean recurs =
        days.date(day) == days.date(other.day)
            || days.lunarDay(day) == days.lunarDay(other.day)
            || weekdayOfMonth() == other.weekdayOfMonth()
            || (isLunarEve(days) && other.isLunarEve(days));
    int shared = (int) amounts.stream().filter(other.amounts::contains).count();
    return recurs && 2 * shared >= amounts.size() ? shared : 0;
  }

  /** One number for such a thing as the second Sunday in May. */
  private int weekdayOfMonth() {
    LocalDate date = LocalDate.ofEpochDay(day);
    int week = (date.getDayOfMonth() - 1) / Tokens.WEEKDAYS;
    return 100 * date.getMonthValue() + 10 * week + date.getDayOfWeek().getValue();
  }

  /** The lunar year's last month has 29 days or 30. */
  private boolean isLunarEve(Days days) {
    return days.lunarDay(day + 1) == 0;
  }
}
