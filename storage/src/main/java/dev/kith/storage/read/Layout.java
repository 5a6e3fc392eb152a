package dev.kith.storage.read;

import dev.kith.storage.api.BadInputException;
import dev.kith.storage.api.ReadOptions;
import dev.kith.storage.api.Role;
import dev.kith.storage.cell.BadRow;
import dev.kith.storage.cell.Numbers;
import dev.kith.storage.cell.Spellings;
import dev.kith.storage.cell.Times;
import dev.kith.storage.task.Workers;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The columns of one file: their names, a sample of their cells, and the role that each has been
 * given. The columns that name people are found here; whoever reads the table assigns the rest.
 */
public final class Layout {
  /** What opening a file showed. {@code names} is null if it has none. */
  record Found(
      String format,
      char separator,
      boolean adjacency,
      @Nullable List<String> names,
      int width,
      List<Row> sample) {}

  final Source source;
  final Found found;
  final List<String> partitionValues = new ArrayList<>();
  private final Shape shape;
  private final ReadOptions options;
  private final Workers workers;
  private final List<String> names = new ArrayList<>();
  private final List<String> keys;

  private final Role[] roles;
  private final int[] people;

  private final Numbers numbers;

  Layout(Source source, Shape shape, ReadOptions options, Found found, Workers workers) {
    this.workers = workers;
    this.source = source;
    this.shape = shape;
    this.options = options;
    this.found = found;
    if (found.width() > Limits.COLUMNS) {
      throw tooWide(found.width());
    }
    List<String> given = found.names();
    for (int i = 0; i < found.width(); i++) {
      names.add(given == null ? "column" + (i + 1) : Spellings.tidy(given.get(i)));
    }
    source
        .partitions()
        .forEach((name, value) -> {
          if (names.stream().noneMatch(name::equalsIgnoreCase)) {
            names.add(name);
            partitionValues.add(value);
          }
        });
    keys =
        given == null && partitionValues.isEmpty()
            ? names
            : names.stream().map(Names::key).toList();
    roles = new Role[names.size()];
    Arrays.fill(roles, Role.IGNORED);
    people = new int[shape.keys];

    findPeople();

    numbers = findNumbers();
  }

  static BadRow tooWide(int columns) {
    return BadRow.ambiguous(
        String.format(
            Locale.ROOT, "there are %,d columns, and the limit is %,d.", columns, Limits.COLUMNS));
  }

  private void findPeople() {
    if (shape.isList()
        && !hasNames()
        && found.sample().size() == 1
        && found.sample().getFirst().filled() > 1) {
      throw BadRow.ambiguous(
          "a list of people has one id on each line, and this is a single line with several fields.");
    }
    int[] usual = hasNames() ? Names.people(names, shape) : null;
    int start = hasNames() && size() > shape.keys && Names.isRowNumber(name(0)) ? 1 : 0;
    boolean doubtful =
        shape.keys == 1
            ? shape != Shape.GROUPS
                && Doubts.hasRival(this, usual != null ? usual[0] : start, shape)
            : usual == null && Doubts.precedesEnds(this, start);
    for (int i = 0; i < shape.keys; i++) {
      Role role = shape.keys == 1 ? Role.ID : i == 0 ? Role.SOURCE : Role.TARGET;
      int asked = asked(role, usual != null && !doubtful);
      if (asked < 0 && i == 0 && doubtful) {
        throw unclearPeople();
      }
      people[i] =
          asked >= 0
              ? asked
              : usual != null ? usual[i] : guess(start + i + (shape == Shape.GROUPS ? 1 : 0));
      if (roles[people[i]] != Role.IGNORED
          || (asked < 0 && Names.isOtherEnd(name(people[i]), role))) {
        throw unclearPeople();
      }
      roles[people[i]] = role;
    }
  }

  /** Takes a column by its position, unless its name or its cells speak against that. */
  private int guess(int column) {
    if (column >= found.width()) {
      throw BadRow.ambiguous(
          "there is only one column, and "
              + shape.noun
              + " need two. If there is an unusual separator, name it with --separator.");
    }
    List<String> cells = sample(column);
    boolean edgeNumber =
        shape.keys == 2
            && size() > 2
            && keys.get(column).equals("id")
            && Collections.frequency(keys, "id") == 1;
    if ((hasNames() && (edgeNumber || Names.isNoPerson(name(column))))
        || (!cells.isEmpty() && cells.stream().allMatch(Times::isDate))) {
      throw unclearPeople();
    }
    return column;
  }

  private BadRow unclearPeople() {
    return BadRow.ambiguous(
        "it is not clear which columns name people: "
            + describe()
            + ". Say so with "
            + (shape.keys == 1 ? "--id-column" : "--source-column and --target-column")
            + (shape.isList() ? ", or give a file with the ids alone." : "."));
  }

  /**
   * The column that an option names, or -1. A position gives way to usual names in tables that it
   * is not meant for.
   */
  private int asked(Role role, boolean hasUsual) {
    String wanted = options.columns().get(role);
    if (wanted == null || found.adjacency()) {
      return -1;
    }
    int column = column(wanted);
    if (column < 0 && wanted.matches("[1-9]\\d{0,4}") && (shape.owns(role) || !hasUsual)) {
      column = Integer.parseInt(wanted) <= found.width() ? Integer.parseInt(wanted) - 1 : -1;
    }
    if (column < 0 && shape.owns(role)) {
      throw refuse(
          "there is no column "
              + BadRow.quote(wanted)
              + " for --"
              + role.name().toLowerCase(Locale.ROOT)
              + "-column, only "
              + describe()
              + ".");
    }
    return column;
  }

  private Numbers findNumbers() {
    Character mark = options.decimalMark();
    if (mark != null) {
      return Numbers.withMark(mark);
    }
    List<String> cells = new ArrayList<>();
    for (Row row : found.sample()) {
      for (int column = 0; column < Math.min(row.size(), found.width()); column++) {
        if (roles[column] == Role.IGNORED && !row.isInteger(column)) {
          cells.add(row.text(column));
        }
      }
    }
    return Numbers.like(cells, found.separator() == ';');
  }

  public int size() {
    return names.size();
  }

  /** A column's name, which is "column3" and so on if the file has none. */
  public String name(int column) {
    return names.get(column);
  }

  public boolean hasNames() {
    return found.names() != null;
  }

  /** Whether each row is a person and then any number of their friends. */
  public boolean isAdjacency() {
    return found.adjacency();
  }

  /** Whether a column comes from the name of a {@code key=value} folder. */
  public boolean isPartition(int column) {
    return column >= found.width();
  }

  /** The column of the source, or of the only person. */
  public int source() {
    return people[0];
  }

  public int target() {
    return people[people.length - 1];
  }

  public Role role(int column) {
    return roles[column];
  }

  public void assign(int column, Role role) {
    roles[column] = role;
  }

  /** The column with this name, in any letter case, or -1. */
  public int column(String name) {
    String folded = Spellings.fold(name);
    return IntStream.range(0, size())
        .filter(column -> Spellings.fold(name(column)).equals(folded))
        .findFirst()
        .orElse(-1);
  }

  /** The free column that an option names for a role, or else has a usual name for it; or -1. */
  public int find(Role role) {
    int usual =
        Names.usual(
            IntStream.range(0, size())
                .mapToObj(i -> roles[i] == Role.IGNORED && !isDirection(i) ? keys.get(i) : "")
                .toList(),
            role);
    int asked = asked(role, usual >= 0);
    return asked >= 0 && roles[asked] == Role.IGNORED ? asked : usual;
  }

  /** Whether an option gives this column's name for a role, in whichever table. */
  public boolean isNamedFor(int column, Role role) {
    String wanted = options.columns().get(role);
    return wanted != null && Spellings.fold(wanted).equals(Spellings.fold(name(column)));
  }

  /** Whether this is Gephi's Type, which says only whether an edge is directed. */
  public boolean isDirection(int column) {
    List<String> cells = keys.get(column).equals("type") ? sample(column) : List.of();
    return !cells.isEmpty()
        && cells.stream().allMatch(cell -> cell.matches("(?i)(un)?directed|mixed|mutual"));
  }

  /** Whether a column seems to be no more than a separator at the end of each row. */
  public boolean isTrailing(int column) {
    return !hasNames()
        && !isPartition(column)
        && found.sample().stream().allMatch(row -> row.filled() <= column);
  }

  /**
   * The columns that are left out for no better reason than that they {@link #isTrailing trail}.
   */
  public List<Integer> trailing() {
    return IntStream.range(0, size())
        .filter(column -> roles[column] == Role.IGNORED && isTrailing(column))
        .boxed()
        .toList();
  }

  /** Refuses a value in a trailing column, which the option would have kept. */
  public void requireEmpty(Row row, List<Integer> trailing, String option) {
    for (int i = 0; i < trailing.size(); i++) {
      int column = trailing.get(i);
      if (!row.isMissing(column)) {
        throw BadRow.ambiguous(
                BadRow.quote(row.text(column))
                    + " follows many rows that have nothing there. Add a header, or name the columns to keep with "
                    + option
                    + ".")
            .inColumn(name(column));
      }
    }
  }

  /** A column's cells in the first rows, leaving out the missing ones. */
  public List<String> sample(int column) {
    workers.poll(); // Every loop over the columns of a wide table comes here.
    if (isPartition(column)) {
      return List.of(partitionValues.get(column - found.width()));
    }
    return found.sample().stream()
        .filter(row -> !row.isMissing(column) && !isHeader(row))
        .map(row -> row.text(column))
        .toList();
  }

  /** How this file writes numbers. */
  public Numbers numbers() {
    return numbers;
  }

  /** A cell's value, or NaN if it is no number. */
  public double number(Row row, int column) {
    try {
      return row.isInteger(column) ? (double) row.integer(column) : numbers.parse(row.text(column));
    } catch (BadRow e) {
      throw e.inColumn(name(column));
    }
  }

  /** A failure of one cell. The cause follows the cell's text. */
  public BadRow bad(Row row, int column, String cause) {
    return new BadRow(BadRow.quote(row.text(column)) + " " + cause).inColumn(name(column));
  }

  /** A failure of the whole file. */
  public BadInputException refuse(String cause) {
    return new BadInputException(source.name() + ": " + cause);
  }

  /** The columns' names, for a message. */
  public String describe() {
    return names.stream().limit(12).map(BadRow::quote).collect(Collectors.joining(", "))
        + (size() > 12 ? " and more" : "");
  }

  /** Whether a row repeats the header, as happens where parts have been joined. */
  boolean isHeader(Row row) {
    List<String> given = found.names();
    return given != null
        && !row.isInteger(source())
        && !found.adjacency()
        && row.text(source()).equals(given.get(Math.min(source(), given.size() - 1)))
        && row.cells().equals(given);
  }

  @Nullable List<String> namesIfWidth(int width) {
    return width == found.width() ? found.names() : null;
  }
}
