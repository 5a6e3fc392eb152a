package dev.kith.storage.ingest;

import dev.kith.storage.task.Workers;
import java.math.BigDecimal;
import java.util.regex.Pattern;

/** What the numbers in an attribute's cells are like. */
final class NumberCensus {
  /** From here on, a float skips whole numbers. */
  private static final float EXACT = 0x1p24f;

  private static final Pattern WHOLE = Pattern.compile("[-+]?\\d+(\\.0+)?");

  private long cells;
  private long numbers;
  private long longNumbers;
  private boolean rounded;

  NumberCensus(TextRecords records, Workers workers) {
    for (long position : records.positions()) {
      byte[] cell = records.text(position);
      float number = NodeRows.numberOf(cell);
      Cancellation.pollPeriodically(workers, cells++);
      numbers += Float.isNaN(number) ? 0 : 1;
      if (Math.abs(number) >= EXACT) {
        addLong(number, NodeRows.textOf(cell).strip());
      }
    }
  }

  private void addLong(float number, String text) {
    if (WHOLE.matcher(text).matches()) {
      longNumbers++;
      rounded = rounded || new BigDecimal(text).compareTo(new BigDecimal(number)) != 0;
    }
  }

  boolean isMostlyNumbers() {
    return 2 * numbers > cells;
  }

  /**
   * Whether most are long whole numbers that floats would run together, as households or phones
   * are.
   */
  boolean areCodes() {
    return rounded && 2 * longNumbers > numbers;
  }
}
