package dev.kith.storage.lists;

import dev.kith.storage.api.Role;
import dev.kith.storage.read.Layout;
import dev.kith.storage.read.Names;
import dev.kith.storage.read.Row;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Where a file of labels or predictions has its type, subtype and reporter; -1 for those it lacks.
 */
record LabelColumns(Layout layout, int type, int subtype, int reporter) {
  static LabelColumns of(Layout layout) {
    int subtype = take(layout, layout.find(Role.SUBTYPE), Role.SUBTYPE);
    int reporter = take(layout, layout.find(Role.REPORTER), Role.REPORTER);
    int type = take(layout, layout.find(Role.TYPE), Role.TYPE);
    int[] free =
        IntStream.range(0, layout.size())
            .filter(i ->
                layout.role(i) == Role.IGNORED
                    && !layout.isPartition(i)
                    && !Names.isRowNumber(layout.name(i))
                    && !layout.sample(i).isEmpty())
            .toArray();
    if (type < 0
        && free.length > 0
        && !layout.isDirection(free[0])
        && (free.length == 1 || !layout.hasNames())) {
      type = take(layout, free[0], Role.TYPE);
    }
    if (type < 0) {
      throw layout.refuse(
          "there is no column of types among "
              + layout.describe()
              + ". Name it with --type-column.");
    }
    if (!layout.hasNames() && type == 2 && layout.size() > 3) {
      // A fourth column that always names one of the two people is the reporter, with no subtype
      // before it.
      boolean reports =
          !layout.sample(3).isEmpty()
              && Stream.concat(layout.sample(0).stream(), layout.sample(1).stream())
                  .collect(Collectors.toSet())
                  .containsAll(layout.sample(3));
      subtype = take(layout, subtype >= 0 || reports ? subtype : 3, Role.SUBTYPE);
      reporter =
          take(
              layout,
              reporter >= 0 ? reporter : reports ? 3 : layout.size() > 4 ? 4 : -1,
              Role.REPORTER);
    }
    return new LabelColumns(layout, type, subtype, reporter);
  }

  private static int take(Layout layout, int column, Role role) {
    if (column >= 0) {
      layout.assign(column, role);
    }
    return column;
  }

  /** Whether a cell holds no category. None is a likely name for one, so it counts. */
  static boolean isBlank(Row row, int column) {
    return column < 0 || (row.isMissing(column) && !row.text(column).equals("None"));
  }
}
