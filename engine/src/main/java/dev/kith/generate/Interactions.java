package dev.kith.generate;

import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/** What two friends do together in a month, after the paper's figures 2 to 4. */
final class Interactions {
  private static final List<String> KINDS =
      List.of(
          "like_picture",
          "like_article",
          "like_game",
          "comment_picture",
          "comment_article",
          "comment_game",
          "groups");
  private static final int GROUPS = KINDS.size() - 1;
  private static final int MOST_GROUPS = 8;
  private static final double SHARE_INTERACTING = 0.41;

  // Of the pairs that interact at all, the share that does so in each way.
  private static final double[] FAMILY = {0.80, 0.38, 0.13, 0.60, 0.17, 0.07};
  private static final double[] COLLEAGUE = {0.75, 0.56, 0.15, 0.50, 0.34, 0.04};
  private static final double[] SCHOOLMATE = {0.80, 0.53, 0.34, 0.58, 0.22, 0.31};
  private static final double[] OTHER = {0.70, 0.46, 0.19, 0.40, 0.21, 0.10};

  private Interactions() {}

  /** The names of so many columns. Beyond the paper's seven the kinds come round again. */
  static List<String> columns(int count) {
    return IntStream.range(0, count)
        .mapToObj(i ->
            KINDS.get(i % KINDS.size()) + (i < KINDS.size() ? "" : "_" + (i / KINDS.size() + 1)))
        .toList();
  }

  /** Draws the counts of one tie, one for each column. */
  static void draw(Town town, int tie, SplittableRandom random, int[] counts) {
    Circle circle = town.circle(tie);
    double activity =
        town.members().get(town.source(tie)).activity()
            * town.members().get(town.target(tie)).activity();
    boolean silent = random.nextDouble() >= SHARE_INTERACTING * activity * town.liveliness(tie);
    double[] rates = ratesOf(circle.type);
    boolean any = false;
    for (int column = 0; column < counts.length; column++) {
      int kind = column % KINDS.size();
      if (kind == GROUPS) {
        counts[column] = commonGroups(circle.commonGroups * town.liveliness(tie), random);
      } else {
        counts[column] = silent ? 0 : repeats(rates[kind], random);
        any |= counts[column] > 0;
      }
    }
    if (!silent && !any && counts.length > 0) {
      counts[0] = 1;
    }
  }

  private static double[] ratesOf(TieType type) {
    return switch (type) {
      case FAMILY -> FAMILY;
      case COLLEAGUE -> COLLEAGUE;
      case SCHOOLMATE -> SCHOOLMATE;
      case OTHER -> OTHER;
    };
  }

  /** Geometric: what has happened happens again at the same rate. */
  private static int repeats(double rate, SplittableRandom random) {
    double draw = random.nextDouble();
    int count = 0;
    for (double chance = rate; draw < chance; chance *= rate) {
      count++;
    }
    return count;
  }

  /** Binomial, with one byte of a random number for each group that a pair might share. */
  private static int commonGroups(double mean, SplittableRandom random) {
    int threshold = (int) (256 * mean / MOST_GROUPS);
    long bytes = random.nextLong();
    int count = 0;
    for (int group = 0; group < MOST_GROUPS; group++, bytes >>>= Byte.SIZE) {
      count += (bytes & 0xff) < threshold ? 1 : 0;
    }
    return count;
  }
}
