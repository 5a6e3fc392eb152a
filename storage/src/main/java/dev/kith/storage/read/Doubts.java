package dev.kith.storage.read;

import dev.kith.storage.Ids;
import dev.kith.storage.cell.Times;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * Signs that the column which a name or a position points to may not be the one with the people.
 */
final class Doubts {
  /** Fewer rows than this show no pattern. */
  private static final int FEWEST_ROWS = 10;

  private static final int FEWEST_PEOPLE = 5;

  private Doubts() {}

  /**
   * Whether another column could as well be the person, as user_id could beside a database's own
   * id. Ids of different kinds are no rivals: the wrong ones match nobody, which is refused.
   */
  static boolean hasRival(Layout layout, int id, Shape shape) {
    boolean named = Names.isPerson(layout.name(id));
    boolean vague = !named || Names.key(layout.name(id)).equals("id");
    List<String> ids = layout.sample(id);
    return IntStream.range(0, layout.found.width())
        .filter(other ->
            // A wrong guess in a list leaves someone in who opted out, so more is doubted
            // there.
            Names.isPerson(layout.name(other))
                ? shape.isList() ? vague || !Names.key(layout.name(other)).equals("id") : vague
                : shape.isList() && vague && mayNamePeople(layout.name(other)))
        .mapToObj(layout::sample)
        .anyMatch(cells -> !cells.equals(ids) && areAlike(ids, cells));
  }

  private static boolean mayNamePeople(String name) {
    return !Names.isRowNumber(name) && !Names.isNoPerson(name) && !Names.suggestsTime(name);
  }

  /** Whether a column is a constant or a row number that stands before the two ends of a tie. */
  static boolean precedesEnds(Layout layout, int column) {
    if (column + 2 >= layout.found.width()) {
      return false;
    }
    List<String> first = layout.sample(column);
    List<String> second = layout.sample(column + 1);
    List<String> third = layout.sample(column + 2);
    if (first.size() < FEWEST_ROWS
        || Set.copyOf(third).size() < FEWEST_PEOPLE
        || !areAlike(second, third)) {
      return false;
    }
    if (Set.copyOf(first).size() > 1) {
      return countsUp(first);
    }
    // A sorted file may well begin with one person's friends, but it names each of them once.
    return Set.copyOf(second).size() < second.size()
        || !areAlike(first, second)
        || first.getFirst().matches("(19|20)\\d\\d(\\d\\d){0,2}");
  }

  private static boolean countsUp(List<String> cells) {
    return cells.stream().allMatch(Ids::isInteger)
        && IntStream.range(1, cells.size())
            .allMatch(i -> Long.parseLong(cells.get(i)) == Long.parseLong(cells.get(i - 1)) + 1);
  }

  /** Whether other cells could be ids of the same kind as these, integer or text. */
  private static boolean areAlike(List<String> ids, List<String> others) {
    return !others.isEmpty()
        && areIntegers(ids) == areIntegers(others)
        && !Times.isDate(others.getLast());
  }

  /** Half are enough, since a list's header may be among its cells. */
  private static boolean areIntegers(List<String> cells) {
    return 2 * cells.stream().filter(cell -> cell.matches("-?\\d+(\\.0+)?")).count()
        >= cells.size();
  }
}
