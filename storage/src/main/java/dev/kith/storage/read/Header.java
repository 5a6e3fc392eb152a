package dev.kith.storage.read;

import dev.kith.storage.Ids;
import dev.kith.storage.api.ReadOptions;
import dev.kith.storage.api.Role;
import dev.kith.storage.cell.BadRow;
import dev.kith.storage.cell.Times;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Where a text's data begins.
 *
 * @param names of the columns, or null if there are none
 * @param rowsAbove rows of the sample that are a title or the header, and no data
 */
record Header(@Nullable List<String> names, int rowsAbove) {
  private static final Header NONE = new Header(null, 0);

  /**
   * Decides from a sample, and refuses to guess. {@code isPerson} knows the ids that a store has.
   */
  static Header find(
      Sample sample,
      Shape shape,
      ReadOptions options,
      Predicate<String> isPerson,
      @Nullable Layout earlierPart) {
    ReadOptions.Header asked = options.header();
    if (asked == ReadOptions.Header.ABSENT && shape.makesEdges()) {
      return NONE;
    }
    List<Row> rows = sample.rows();
    int named = namedRow(sample, shape, options, earlierPart);
    if (named >= 0 && !(asked == ReadOptions.Header.DETECT && looksLikeData(rows, named, shape))) {
      return at(rows, named);
    }
    // Taken for a person, a header merely matches nobody. The other mistake would leave a person
    // in.
    if (shape == Shape.EXCLUDE) {
      return isAboveRowNumbers(rows) ? at(rows, 0) : NONE;
    }
    int first = afterTitle(sample);
    if (asked == ReadOptions.Header.PRESENT && shape.makesEdges()) {
      return at(rows, first);
    }
    Row row = rows.get(first);
    List<Row> rest = rows.subList(first + 1, rows.size());
    if (IntStream.range(0, shape.keys).anyMatch(key -> isPerson.test(row.text(key)))) {
      return NONE;
    }
    if (standsOut(row, rest, shape)) {
      return at(rows, first);
    }
    if (rest.isEmpty() || blendsIn(row, rest, shape) || earlierPart != null) {
      return NONE;
    }
    return switch (asked) {
      case PRESENT -> at(rows, first);
      case ABSENT -> NONE;
      case DETECT ->
          throw BadRow.ambiguous(
              BadRow.quote(String.join(String.valueOf(sample.dialect().separator()), row.cells()))
                  + " may be a header or data. Say which with --header or --no-header.");
    };
  }

  /** Whether the first row leaves a column of integers unnamed, as pandas does its index. */
  private static boolean isAboveRowNumbers(List<Row> rows) {
    return rows.size() > 1 && rows.getFirst().isEmpty(0) && rows.get(1).isInteger(0);
  }

  private static Header at(List<Row> rows, int index) {
    return new Header(rows.get(index).cells(), index + 1);
  }

  /**
   * The row with the names that the user gave, those of an earlier part, or the usual ones; or -1.
   */
  private static int namedRow(
      Sample sample, Shape shape, ReadOptions options, @Nullable Layout earlierPart) {
    String given = options.columns().get(shape.keys == 1 ? Role.ID : Role.SOURCE);
    for (int i = 0; i < Math.min(Sample.HEAD, sample.rows().size()); i++) {
      List<String> cells = sample.rows().get(i).cells();
      if ((given != null
              && !Ids.isInteger(given)
              && cells.stream().anyMatch(given::equalsIgnoreCase))
          || (earlierPart != null && earlierPart.isHeader(sample.rows().get(i)))) {
        return i;
      }
    }
    return sample.usualHeader(shape);
  }

  /** Whether usual names are really ids, as user1 and user2 are among user3 and user4. */
  private static boolean looksLikeData(List<Row> rows, int index, Shape shape) {
    Row row = rows.get(index);
    List<Row> rest =
        rows.subList(index + 1, rows.size()).stream()
            .filter(other -> !other.cells().equals(row.cells()))
            .toList();
    if (shape.keys == 1) {
      boolean numbersFollow = !rest.isEmpty() && rest.getFirst().isInteger(0);
      return index > 0
          && (shape == Shape.EXCLUDE
              || (!numbersFollow && rows.getFirst().filled() == row.filled()));
    }
    return recurs(row, rest, shape)
        || sameForm(row, rest, shape)
        || rows.subList(0, index).stream()
            .anyMatch(above -> above.filled() == row.filled() && recurs(above, rest, shape));
  }

  /** The first row below any lines of text that are narrower than the table. */
  private static int afterTitle(Sample sample) {
    List<Row> rows = sample.rows();
    int width = sample.usualWidth();
    int first = 0;
    while (first < Math.min(Sample.HEAD, rows.size() - 1)
        && !rows.get(first).isNumber(0)
        && (rows.get(first).filled() < Math.min(2, width)
            || (rows.get(first).size() != width && !rows.get(first + 1).isNumber(0)))) {
      first++;
    }
    return first;
  }

  /** Whether a row has words where the rows below it have numbers or dates. */
  private static boolean standsOut(Row row, List<Row> rest, Shape shape) {
    if (row.isEmpty(0)
        && row.filled() > shape.keys
        && !rest.isEmpty()
        && rest.getFirst().isInteger(0)
        && rest.getFirst().integer(0) <= 1) {
      return true; // pandas: an unnamed column of row numbers
    }
    if (rest.isEmpty() || IntStream.range(0, row.size()).anyMatch(column -> isValue(row, column))) {
      return false;
    }
    return IntStream.range(0, row.size())
        .anyMatch(column ->
            !row.isMissing(column)
                && rest.stream().anyMatch(other -> isValue(other, column))
                && 10
                        * rest.stream()
                            .filter(other ->
                                !isValue(other, column)
                                    && !other.isMissing(column)
                                    && !other.text(column).equals(row.text(column)))
                            .count()
                    <= rest.size()
                && !(column < shape.keys
                    && recurs(
                        row,
                        rest.stream().filter(other -> !other.cells().equals(row.cells())).toList(),
                        shape)));
  }

  private static boolean isValue(Row row, int column) {
    return row.isNumber(column) || Times.isDate(row.text(column));
  }

  private static boolean blendsIn(Row row, List<Row> rest, Shape shape) {
    return IntStream.range(0, row.size())
            .anyMatch(column ->
                isValue(row, column)
                    || (column >= shape.keys
                        && !row.isEmpty(column)
                        && rest.stream()
                            .anyMatch(
                                other -> other.text(column).equalsIgnoreCase(row.text(column)))))
        || recurs(row, rest, shape)
        || sameForm(row, rest, shape);
  }

  /** Whether one of a row's people is in another row too. */
  private static boolean recurs(Row row, List<Row> rest, Shape shape) {
    Set<String> people = new HashSet<>(row.cells().subList(0, Math.min(shape.keys, row.size())));
    people.remove("");
    return rest.stream()
        .anyMatch(
            other -> people.contains(other.text(0)) || people.contains(other.text(shape.keys - 1)));
  }

  /** Whether each of a row's people is written like one below: u17, ann@example.org, or a hash. */
  private static boolean sameForm(Row row, List<Row> rest, Shape shape) {
    return IntStream.range(0, shape.keys)
        .allMatch(key -> {
          String form = form(row.text(key));
          return form.contains("0")
              && rest.stream()
                  .limit(Sample.HEAD)
                  .anyMatch(other -> form(other.text(key)).equals(form));
        });
  }

  private static String form(String id) {
    if (id.indexOf('@') >= 0 || id.contains("://")) {
      return "0@";
    }
    return id.length() >= 8
            && id.chars().filter(Character::isDigit).count() >= 2
            && id.matches("[\\p{Alnum}-]+")
        ? "0 of " + id.length()
        : id.replaceAll("\\d+", "0");
  }
}
