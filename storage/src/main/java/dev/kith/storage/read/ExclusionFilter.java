package dev.kith.storage.read;

import dev.kith.storage.api.ReadOptions;
import dev.kith.storage.api.Role;
import dev.kith.storage.cell.BadRow;
import dev.kith.storage.cell.IdSearch;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Applies the excluded ids to the rows of one file, once its columns have roles. Thread-safe. */
final class ExclusionFilter {
  static final String REDACTED = "[excluded id]";

  private static final Pattern QUOTED_TEXT = Pattern.compile("(?<!\\w)'.*?'(?!\\w)");
  private static final Set<Role> ID_ROLES =
      Set.of(Role.SOURCE, Role.TARGET, Role.ID, Role.REPORTER);
  private static final Set<Role> CATEGORY_ROLES = Set.of(Role.TYPE, Role.SUBTYPE, Role.KIND);
  private static final int MAX_CACHED_CATEGORIES = 1 << 14;

  private final OptOuts optOuts;
  private final boolean adjacency;
  private final boolean exactIds;
  private final @Nullable Predicate<String> isNode;
  private final IdSearch listSearch;
  private final IdSearch rowSearch;
  private final IdSearch valueSearch;
  private final int[] idColumns;
  private final int[] categoryColumns;
  private final int[] referenceColumns;
  private final int[] valueColumns;
  private final Map<String, Boolean> excludedCategories = new ConcurrentHashMap<>();

  /**
   * Plans the checks, and rejects a column that is named after an excluded id.
   *
   * @param isNode the ids of the graph, if the table cannot add to them; otherwise null. Any other
   *     id is also compared in normalized form and with the store's digests.
   */
  ExclusionFilter(
      OptOuts optOuts,
      Layout layout,
      Shape shape,
      ReadOptions options,
      @Nullable Predicate<String> isNode) {
    this.optOuts = optOuts;
    this.adjacency = layout.isAdjacency();
    this.exactIds = options.exactIds();
    this.isNode = isNode;
    this.listSearch = optOuts.getListSearch();
    this.rowSearch = optOuts.getRowSearch();
    this.valueSearch = optOuts.getValueSearch();
    // The other columns of pairs are copied to the result.
    IntPredicate isCopied = column -> shape == Shape.PAIRS && layout.role(column) == Role.IGNORED;
    idColumns = findColumns(layout, column -> ID_ROLES.contains(layout.role(column)));
    categoryColumns = findColumns(layout, column -> CATEGORY_ROLES.contains(layout.role(column)));
    valueColumns = findColumns(layout, isCopied);
    referenceColumns =
        findColumns(
            layout,
            column ->
                isCopied.test(column)
                    ? Names.mayReferToPeople(layout.name(column))
                    : layout.role(column) == Role.COUNT
                        && Names.refersToPeople(layout.name(column)));
    requireNoIdsInHeader(layout);
  }

  private static int[] findColumns(Layout layout, IntPredicate test) {
    return IntStream.range(0, layout.size()).filter(test).toArray();
  }

  private void requireNoIdsInHeader(Layout layout) {
    for (int column = 0; layout.hasNames() && column < layout.size(); column++) {
      String name = layout.name(column);
      if (IdSearch.isDistinctive(name)
          && optOuts.containsId(name)
          && !(ID_ROLES.contains(layout.role(column)) && Names.isNumberedEndpoint(name))) {
        throw layout.refuse(
            "the name of column " + (column + 1) + " is an excluded id. Remove or rename it.");
      }
    }
  }

  /**
   * Returns whether to keep a row, and clears its other cells that hold an excluded id. An
   * adjacency list loses only the excluded neighbors.
   */
  boolean filterRow(Row row) {
    if (adjacency) {
      return filterAdjacencyList(row);
    }
    if (hasExcludedIdCell(row)) {
      return false;
    }
    for (int column : categoryColumns) {
      if (isExcludedCategory(row.text(column))) {
        return false;
      }
    }
    for (int column : referenceColumns) {
      clearIf(row, column, valueSearch::containsAnyId);
    }
    for (int column : valueColumns) {
      clearIf(row, column, valueSearch::containsIdInValue);
    }
    return true;
  }

  /** Whether an id cell names an excluded person. The row may have the wrong number of fields. */
  boolean hasExcludedIdCell(Row row) {
    if (adjacency) {
      return isExcluded(row, 0);
    }
    boolean excluded = false;
    for (int column : idColumns) {
      excluded |= isExcluded(row, column); // No short circuit: each match is counted.
    }
    return excluded;
  }

  private boolean filterAdjacencyList(Row row) {
    int size = 1;
    for (int neighbor = 1; neighbor < row.size(); neighbor++) {
      if (!isExcluded(row, neighbor)) {
        row.set(size++, row.text(neighbor), true);
      }
    }
    row.resize(size);
    return !isExcluded(row, 0);
  }

  private boolean isExcluded(Row row, int column) {
    if (optOuts.matchIdCell(row, column, listSearch)) {
      return true;
    }
    if (isNode == null) {
      // Other spellings are distinct people, but not those of an address, or 52.0 for 52.
      return !row.isInteger(column)
          && (row.text(column).indexOf('@') > 0 || (!exactIds && row.text(column).endsWith(".0")))
          && optOuts.matchVariant(row.text(column));
    }
    String id = row.text(column);
    return !isNode.test(id) && (optOuts.matchVariant(id) || optOuts.matchesDigest(id));
  }

  /** A plain word stays, since a person called {@code family} must not erase that type. */
  private boolean isExcludedCategory(String category) {
    Boolean excluded = excludedCategories.get(category);
    if (excluded == null) {
      excluded = rowSearch.containsDistinctiveId(category);
      if (excludedCategories.size() < MAX_CACHED_CATEGORIES) {
        excludedCategories.put(category, excluded);
      }
    }
    return excluded;
  }

  private void clearIf(Row row, int column, Predicate<String> containsId) {
    String cell = row.text(column);
    if (containsId.test(cell) && (isNode == null || !isNode.test(cell))) {
      row.set(column, "", false);
    }
  }

  /** Replaces each cell of a bad row that holds an excluded id, in the row and in the cause. */
  BadRow redactBadRow(Row row, BadRow cause) {
    String message = String.valueOf(cause.getMessage());
    for (int column = 0; column < row.size(); column++) {
      if (rowSearch.containsAnyId(row.text(column))) {
        message = message.replace(BadRow.quote(row.text(column)), REDACTED);
        row.set(column, REDACTED, true);
      }
    }
    // A separator may have split an id, so that only the whole row contains it.
    if (rowSearch.containsAnyId(String.join(" ", row.cells()).replace(REDACTED, ""))) {
      row.clear();
      row.add(REDACTED, true);
    }
    return cause.isAmbiguous() ? BadRow.ambiguous(message) : new BadRow(message);
  }

  /** Replaces each quoted text of a message that contains an excluded id. */
  static String redactMessage(String message, IdSearch search) {
    return QUOTED_TEXT
        .matcher(message)
        .replaceAll(quoted -> search.containsAnyId(quoted.group()) ? REDACTED : "$0");
  }
}
