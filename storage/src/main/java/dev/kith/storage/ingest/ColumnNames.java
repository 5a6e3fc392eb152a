package dev.kith.storage.ingest;

import dev.kith.storage.api.BadInputException;
import dev.kith.storage.cell.BadRow;
import dev.kith.storage.cell.Spellings;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Numbers the columns of all files by their folded names, and knows which of them the user asked
 * for.
 */
final class ColumnNames {
  private final String option;
  private final int limit;
  private final @Nullable Set<String> wanted;
  private final Map<String, Integer> numbers = new TreeMap<>();
  private final Set<String> offered = new TreeSet<>();
  private final BitSet omittedFromMinCount = new BitSet();

  /** Takes the names that an option asks for, or null for all. */
  ColumnNames(String option, @Nullable List<String> wanted, int limit) {
    this.option = option;
    this.limit = limit;
    this.wanted =
        wanted == null
            ? null
            : wanted.stream().map(Spellings::fold).collect(Collectors.toCollection(TreeSet::new));
  }

  /** Whether the user left the choice of columns to the reader. */
  boolean takesAll() {
    return wanted == null;
  }

  /** Whether the user asked for this column by name. */
  boolean isAskedFor(String name) {
    return wanted != null && wanted.contains(Spellings.fold(name));
  }

  /** A column's number, or -1 if it is not wanted. */
  synchronized int number(String name) {
    String folded = Spellings.fold(name);
    if (wanted != null && !wanted.contains(folded)) {
      if (offered.size() < 12) {
        offered.add(folded);
      }
      return -1;
    }
    if (!numbers.containsKey(folded) && numbers.size() == limit) {
      throw new BadInputException(
          String.format(
              Locale.ROOT,
              "There are more than the limit of %,d columns or kinds to keep; one is %s. Choose among them with %s.",
              limit,
              BadRow.quote(name),
              option));
    }
    return numbers.computeIfAbsent(folded, _ -> numbers.size());
  }

  /** The same for a column that Kith works out, and that no file may therefore have. */
  synchronized int numberNew(String name) {
    if (numbers.containsKey(name)) {
      throw new BadInputException(
          "A table has a column "
              + BadRow.quote(name)
              + ", which --groups would count again. Leave out one of the two.");
    }
    int number = number(name);
    omitFromMinCount(number);
    return number;
  }

  /** Leaves a column, unless it is -1, out of the sum that {@code --min-count} tests. */
  synchronized void omitFromMinCount(int number) {
    if (number >= 0) {
      omittedFromMinCount.set(number);
    }
  }

  /** The numbers of the columns that {@code --min-count} adds up, in their final order. */
  synchronized int[] getMinCountColumns() {
    return Arrays.stream(numbers()).filter(number -> !omittedFromMinCount.get(number)).toArray();
  }

  /** Refuses a name that was asked for and is in no file. */
  synchronized void requireAllFound() {
    for (String name : wanted == null ? Set.<String>of() : wanted) {
      if (!numbers.containsKey(name)) {
        throw new BadInputException(
            option
                + " names "
                + BadRow.quote(name)
                + ", which is not in the inputs."
                + (offered.isEmpty()
                    ? ""
                    : " They have "
                        + offered.stream().map(BadRow::quote).collect(Collectors.joining(", "))
                        + "."));
      }
    }
  }

  synchronized int size() {
    return numbers.size();
  }

  /** The names in their final order. */
  synchronized List<String> sorted() {
    return List.copyOf(numbers.keySet());
  }

  /** For each column in its final order, its number. */
  synchronized int[] numbers() {
    return numbers.values().stream().mapToInt(Integer::intValue).toArray();
  }
}
