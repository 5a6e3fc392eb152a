package dev.kith.generate;

import java.util.Locale;

/** The paper's four types of tie. */
enum TieType {
  FAMILY,
  COLLEAGUE,
  SCHOOLMATE,
  OTHER;

  final String label = name().toLowerCase(Locale.ROOT);
}
