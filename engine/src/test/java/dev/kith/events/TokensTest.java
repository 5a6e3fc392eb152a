package dev.kith.events;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.List;
import org.junit.jupiter.api.Test;

class TokensTest {
  private static final Tokens TOKENS =
      Tokens.from(new Tokens.Saved("Europe/Berlin", List.of(50.0, 52.0)));

  private static int day(String date) {
    return (int) LocalDate.parse(date).toEpochDay();
  }

  @Test
  void commonAmountsAreExactAndOthersShareBuckets() {
    assertThat(List.of(50.0, 52.0, 53.0, 53.5, 60.0, -53.0, Double.NaN))
        .map(TOKENS::amount)
        .doesNotHaveDuplicates();
    assertThat(TOKENS.amount(53)).isEqualTo(TOKENS.amount(57));
    assertThat(TOKENS.amount(1e300)).isLessThan(TOKENS.amounts());
  }

  @Test
  void festivalsHaveTheSameLunarDayInEveryYear() {
    Days days = new Days(TOKENS);
    assertThat(List.of("2019-02-05", "2020-01-25", "2024-02-10"))
        .map(newYear -> days.lunarDay(day(newYear)))
        .containsOnly(0);
    assertThat(days.lunarDay(day("2019-09-13"))).isEqualTo(7 * 30 + 14);
    assertThat(days.date(day("2019-03-01"))).isEqualTo(days.date(day("2020-03-01")));
    assertThat(Days.weekday(day("1969-12-29"))).isZero();
  }

  @Test
  void clocksFollowSummerTime() {
    Days days = new Days(TOKENS);
    Instant start = Instant.parse("2019-03-29T00:10:00Z");
    for (int hour = 0; hour < 120; hour++) {
      Instant time = start.plusSeconds(3600L * hour);
      int offset = ZoneId.of("Europe/Berlin").getRules().getOffset(time).getTotalSeconds();
      assertThat(days.local(time.toEpochMilli())).isEqualTo(time.toEpochMilli() + 1000L * offset);
    }
  }
}
