package dev.kith.generate;

import java.util.Locale;

/**
 * A kind of circle in which people meet: a subtype of tie. The shares are those of the paper's
 * Table I, with the unknown subtypes spread over the known. A pair that meets in several circles
 * keeps the first.
 */
enum Circle {
  KIN(TieType.FAMILY, 0.21, 1.0, 0.8, 150, 0.9),
  IN_LAW(TieType.FAMILY, 0.07, 0.5, 0.6, 60, 0.7),
  CURRENT(TieType.COLLEAGUE, 0.15, 0.65, 0.55, 50, 2.6),
  PAST(TieType.COLLEAGUE, 0.26, 0.65, 0.55, 35, 1.6),
  PRIMARY(TieType.SCHOOLMATE, 0.02, 0.2, 0.6, 3, 1.0),
  MIDDLE(TieType.SCHOOLMATE, 0.045, 0.35, 0.6, 4, 1.2),
  UNIVERSITY(TieType.SCHOOLMATE, 0.085, 0.45, 0.6, 7, 1.4),
  INTEREST(TieType.OTHER, 0.10, 0.4, 0.3, 60, 1.4),
  /** No circle at all: friends of friends, and chance meetings. */
  ACQUAINTANCE(TieType.OTHER, 0.06, 1.0, 0, 0, 0.6);

  final TieType type;
  final String subtype = name().toLowerCase(Locale.ROOT).replace('_', '-');
  final double shareOfTies;

  /** The share of people who are in a circle of this kind. */
  final double attendance;

  /** The share of a typical circle's pairs that are tied. */
  final double density;

  /** The years that one circle's ages may span. */
  final int ageSpan;

  /** The mean number of chat groups that a pair shares. */
  final double commonGroups;

  Circle(
      TieType type,
      double shareOfTies,
      double attendance,
      double density,
      int ageSpan,
      double commonGroups) {
    this.type = type;
    this.shareOfTies = shareOfTies;
    this.attendance = attendance;
    this.density = density;
    this.ageSpan = ageSpan;
    this.commonGroups = commonGroups;
  }
}
