package dev.kith.generate;

import java.util.SplittableRandom;

/**
 * Why a gift is sent, after section 2.3 of the CASM paper. Each occasion has its hours, its share
 * in percent of the gifts of family, colleagues, schoolmates and others, and its lucky amounts.
 */
enum Occasion {
  SPRING_FESTIVAL(8, 24, 22, 5, 9, 8, 66, 88, 200, 666, 888, 1000),
  BACK_TO_WORK(8, 12, 1, 9, 1, 2, 6.66, 8.88, 18.8, 88),
  VALENTINES_DAY(0, 24, 4, 0, 2, 1, 5.2, 13.14, 52, 520, 1314),
  QIXI(0, 24, 4, 0, 1, 1, 5.2, 7.7, 52, 77, 520),
  MOTHERS_DAY(8, 22, 5, 0, 0, 0, 52, 99, 200, 520),
  MID_AUTUMN(9, 23, 6, 4, 2, 2, 8.88, 66, 88, 200),
  NEW_YEAR(0, 24, 2, 4, 7, 3, 1.11, 6.66, 8.88, 66),
  /** A day that means something to one type of tie, in one year only. */
  CRAZE(8, 24, 5, 5, 5, 5, 1, 6.66, 11.11, 50),
  BIRTHDAY(0, 24, 8, 2, 10, 4, 52, 66, 88, 99, 200),
  ALLOWANCE(8, 22, 10, 1, 1, 1, 500, 800, 1000, 2000),
  LUNCH(11, 14, 3, 35, 6, 10),
  NIGHT_OUT(18, 24, 5, 8, 25, 15),
  ANY_DAY(7, 24, 25, 27, 31, 48);

  private static final Occasion[] ALL = values();
  private static final double SHARE_LUCKY = 0.6;
  private static final double USUAL_AMOUNT = 30;

  private final int firstHour;
  private final int endHour;

  @SuppressWarnings("ImmutableEnumChecker") // Never written.
  private final int[] shares;

  @SuppressWarnings("ImmutableEnumChecker")
  private final double[] lucky;

  Occasion(
      int firstHour,
      int endHour,
      int family,
      int colleague,
      int schoolmate,
      int other,
      double... lucky) {
    this.firstHour = firstHour;
    this.endHour = endHour;
    this.shares = new int[] {family, colleague, schoolmate, other};
    this.lucky = lucky;
  }

  @SuppressWarnings("EnumOrdinal") // The shares are in the order of the types.
  static Occasion draw(TieType type, SplittableRandom random) {
    int percent = random.nextInt(100);
    for (Occasion occasion : ALL) {
      percent -= occasion.shares[type.ordinal()];
      if (percent < 0) {
        return occasion;
      }
    }
    return ANY_DAY;
  }

  boolean isFromTheElder() {
    return this == SPRING_FESTIVAL || this == ALLOWANCE;
  }

  int drawSecondOfDay(SplittableRandom random) {
    return random.nextInt(3600 * firstHour, 3600 * endHour);
  }

  long drawCents(SplittableRandom random) {
    if (lucky.length > 0 && random.nextDouble() < SHARE_LUCKY) {
      return Math.round(100 * lucky[random.nextInt(lucky.length)]);
    }
    double amount = USUAL_AMOUNT * Population.logNormal(random, 1);
    // A bill is split to the cent.
    return this == LUNCH || this == NIGHT_OUT
        ? (long) Math.ceil(100 * amount)
        : 100 * (long) Math.ceil(amount);
  }
}
