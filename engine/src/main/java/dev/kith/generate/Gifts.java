package dev.kith.generate;

import static java.time.temporal.TemporalAdjusters.dayOfWeekInMonth;

import com.tyme.lunar.LunarDay;
import com.tyme.solar.SolarDay;
import dev.kith.generate.Population.Purpose;
import java.math.BigDecimal;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.format.DateTimeFormatter;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SplittableRandom;
import java.util.function.Predicate;

/** The gifts of one year. Every tie has at least one, so they alone define the network. */
final class Gifts {
  private static final int DAYS_OF_SPRING_FESTIVAL = 4;

  /** Takes a town's gifts, tie by tie. */
  interface Sink {
    void accept(int giver, int receiver, String time, String amount);
  }

  private final Population population;
  private final long total;
  private final int year;
  private final List<LocalDate> everyDay;
  private final Map<Occasion, List<LocalDate>> days = new EnumMap<>(Occasion.class);

  Gifts(Population population, long total, int year) {
    this.population = population;
    this.total = total;
    this.year = year;
    everyDay = LocalDate.of(year, 1, 1).datesUntil(LocalDate.of(year + 1, 1, 1)).toList();
    for (Occasion occasion : Occasion.values()) {
      days.put(occasion, everyDay.stream().filter(fallsOn(occasion)).toList());
    }
  }

  private Predicate<LocalDate> fallsOn(Occasion occasion) {
    return switch (occasion) {
      case SPRING_FESTIVAL -> {
        LocalDate eve = lunar(1, 1).minusDays(1);
        yield eve.datesUntil(eve.plusDays(DAYS_OF_SPRING_FESTIVAL)).toList()::contains;
      }
      case BACK_TO_WORK -> lunar(1, 8)::equals;
      case VALENTINES_DAY -> LocalDate.of(year, 2, 14)::equals;
      case QIXI -> lunar(7, 7)::equals;
      case MOTHERS_DAY ->
          LocalDate.of(year, 5, 1).with(dayOfWeekInMonth(2, DayOfWeek.SUNDAY))::equals;
      case MID_AUTUMN -> lunar(8, 15)::equals;
      case NEW_YEAR -> everyDay.getFirst()::equals;
      case CRAZE -> {
        SplittableRandom random = population.random(Purpose.CRAZES, year);
        yield random
                .ints(0, everyDay.size())
                .distinct()
                .limit(TieType.values().length)
                .mapToObj(everyDay::get)
                .toList()
            ::contains;
      }
      case ALLOWANCE -> day -> day.getDayOfMonth() == 1;
      case LUNCH -> day -> day.getDayOfWeek().compareTo(DayOfWeek.FRIDAY) <= 0;
      case NIGHT_OUT -> day -> day.getDayOfWeek().compareTo(DayOfWeek.FRIDAY) >= 0;
      case BIRTHDAY, ANY_DAY -> _ -> true;
    };
  }

  private LocalDate lunar(int month, int day) {
    SolarDay solar = LunarDay.fromYmd(year, month, day).getSolarDay();
    return LocalDate.of(solar.getYear(), solar.getMonth(), solar.getDay());
  }

  /** Draws the gifts of a settled town, and returns their number. */
  int draw(Town town, int number, Sink sink) {
    SplittableRandom random =
        new SplittableRandom(population.random(Purpose.GIFTS, number).nextLong() + year).split();
    double[] eagerness = new double[town.ties()];
    double sum = 0;
    for (int tie = 0; tie < town.ties(); tie++) {
      double closeness = town.circle(tie).type == TieType.FAMILY ? 2 : 1;
      sum += closeness * town.liveliness(tie) * Population.logNormal(random, 0.8);
      eagerness[tie] = sum;
    }
    int further = furtherGifts(number);
    for (int tie = 0, given = 0; tie < town.ties(); tie++) {
      int due = tie + 1 + (int) Math.round(further * (eagerness[tie] / sum));
      for (; given < due; given++) {
        give(town, tie, random, sink);
      }
    }
    return town.ties() + further;
  }

  /** A town's part of the gifts beyond the first of each tie. */
  private int furtherGifts(int town) {
    long further = total - population.size().edges();
    long towns = Math.min(population.towns(), population.size().edges());
    return town >= towns ? 0 : (int) (further / towns + (town < further % towns ? 1 : 0));
  }

  @SuppressWarnings("EnumOrdinal") // Each type has one craze.
  private void give(Town town, int tie, SplittableRandom random, Sink sink) {
    TieType type = town.circle(tie).type;
    Occasion occasion = Occasion.draw(type, random);
    int one = town.source(tie);
    int other = town.target(tie);
    boolean forward =
        occasion.isFromTheElder()
            ? town.members().get(one).age() >= town.members().get(other).age()
            : random.nextBoolean();
    int receiver = forward ? other : one;
    List<LocalDate> choices = Objects.requireNonNull(days.get(occasion));
    int choice =
        switch (occasion) {
          case CRAZE -> type.ordinal();
          case BIRTHDAY -> town.members().get(receiver).number() % choices.size();
          default -> random.nextInt(choices.size());
        };
    sink.accept(
        forward ? one : other,
        receiver,
        choices
            .get(choice)
            .atTime(LocalTime.ofSecondOfDay(occasion.drawSecondOfDay(random)))
            .format(DateTimeFormatter.ISO_LOCAL_DATE_TIME),
        BigDecimal.valueOf(occasion.drawCents(random), 2).toPlainString());
  }
}
