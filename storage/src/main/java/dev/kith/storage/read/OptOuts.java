package dev.kith.storage.read;

import dev.kith.storage.Ids;
import dev.kith.storage.Store;
import dev.kith.storage.api.BadInputException;
import dev.kith.storage.api.ReadOptions;
import dev.kith.storage.api.TableSummary;
import dev.kith.storage.cell.BadRow;
import dev.kith.storage.cell.IdSearch;
import dev.kith.storage.format.ExclusionDigests;
import dev.kith.storage.task.Workers;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The excluded ids: those of an exclude list, and the digests of those that a store excluded
 * earlier. It matches cells against them, and records which listed ids have matched. Thread-safe.
 */
public final class OptOuts {
  public static final OptOuts NONE = new OptOuts(ExcludeList.EMPTY, ExclusionDigests.EMPTY);

  private final ExcludeList list;
  private final LongOpenHashSet integers = new LongOpenHashSet();
  private final Set<String> texts = new HashSet<>();
  private final Set<String> normalizedIds = new HashSet<>();
  private final Map<String, String> idsBySearchKey = new HashMap<>();
  private final Set<String> matchedIds = ConcurrentHashMap.newKeySet();
  private final Set<String> matchedVariants = ConcurrentHashMap.newKeySet();

  /** The listed ids that the store had excluded before. */
  private final Set<String> recordedIds = new HashSet<>();

  /** The search keys of all but the candidates that are not known to be people. */
  private final Set<String> confirmedKeys = ConcurrentHashMap.newKeySet();

  /** Without the listed ids, so that a cumulative list leaves no cell to hash. */
  private ExclusionDigests unlistedDigests;

  private int maxTokenCount;

  private OptOuts(ExcludeList list, ExclusionDigests digests) {
    this.list = list;
    this.unlistedDigests = digests;
  }

  /** Reads the list that the options name, if any. */
  public static OptOuts read(ReadOptions options, Workers workers) {
    return read(options, ExclusionDigests.EMPTY, workers);
  }

  /** The same, together with a store's earlier exclusions. */
  public static OptOuts read(ReadOptions options, ExclusionDigests digests, Workers workers) {
    OptOuts optOuts = new OptOuts(ExcludeList.read(options.exclude(), options, workers), digests);
    Set<String> allIds = optOuts.list.getAllIds();
    for (String id : allIds) {
      workers.poll();
      optOuts.add(id, digests.containsSearchableId(id));
    }
    optOuts.unlistedDigests = digests.withoutIds(allIds, workers);
    if (!optOuts.unlistedDigests.isEmpty()) {
      optOuts.maxTokenCount = Math.max(optOuts.maxTokenCount, digests.getMaxTokenCount());
    }
    return optOuts;
  }

  /**
   * Reads the list and the store's digests, and rejects a store that holds a listed id or may hold
   * it in another form.
   */
  public static OptOuts requireAbsent(ReadOptions options, Store store, Workers workers) {
    OptOuts optOuts = read(options, ExclusionDigests.read(store.directory()), workers);
    new StoreExclusionCheck(optOuts, store, workers).run();
    return optOuts;
  }

  private void add(String id, boolean recorded) {
    if (Ids.isInteger(id)) {
      integers.add(Long.parseLong(id));
    } else {
      texts.add(id);
    }
    if (recorded) {
      recordedIds.add(id);
    }
    boolean confirmed = isConfirmed(id);
    if (confirmed || id.indexOf(' ') < 0) {
      String searchKey = IdSearch.toSearchKey(id);
      idsBySearchKey.putIfAbsent(searchKey, id);
      maxTokenCount = Math.max(maxTokenCount, IdSearch.countTokens(searchKey));
      if (confirmed) {
        confirmedKeys.add(searchKey);
        normalizedIds.add(IdSearch.normalizeId(id));
      }
    }
  }

  public ExcludeList getList() {
    return list;
  }

  /** How the list was read, without a header that proved to be an id; null if there is no list. */
  public @Nullable TableSummary getListSummary() {
    TableSummary table = list.table();
    if (table == null) {
      return null;
    }
    return table.withColumns(
        table.columns().stream()
            .map(column ->
                isConfirmed(column.name())
                    ? new TableSummary.Column(ExclusionFilter.REDACTED, column.role())
                    : column)
            .toList());
  }

  /** The digests of the ids that the store excluded earlier and that the list lacks. */
  public ExclusionDigests getUnlistedDigests() {
    return unlistedDigests;
  }

  public boolean isEmpty() {
    return integers.isEmpty() && texts.isEmpty() && unlistedDigests.isEmpty();
  }

  /** Whether a text in the list is known to be an id, and not a header or a comment. */
  public boolean isConfirmed(String id) {
    return list.ids().contains(id) || matchedIds.contains(id) || recordedIds.contains(id);
  }

  /** Whether the store had already excluded this listed id. */
  boolean isRecorded(String id) {
    return recordedIds.contains(id);
  }

  /** Whether the store had already excluded any listed id. */
  public boolean hasRecordedIds() {
    return !recordedIds.isEmpty();
  }

  /** The number of listed ids that have matched a row. */
  public int getMatchCount() {
    return matchedIds.size();
  }

  /** Searches values for the confirmed ids. */
  public IdSearch getValueSearch() {
    return new IdSearch(
        key -> confirmedKeys.contains(key) || unlistedDigests.containsSearchKey(key),
        maxTokenCount);
  }

  /** Also searches for candidates, so that the result is independent of the rows read so far. */
  IdSearch getRowSearch() {
    return new IdSearch(
        key -> idsBySearchKey.containsKey(key) || unlistedDigests.containsSearchKey(key),
        maxTokenCount);
  }

  IdSearch getListSearch() {
    return new IdSearch(idsBySearchKey::containsKey, maxTokenCount);
  }

  /** Whether an id cell names a listed person, alone or as one of several items. */
  boolean matchIdCell(Row row, int column, IdSearch listSearch) {
    if (row.isInteger(column)) {
      return integers.contains(row.integer(column)) && recordMatch(row.text(column));
    }
    String cell = row.text(column);
    if (texts.contains(cell)) {
      return recordMatch(cell);
    }
    String searchKey = listSearch.findListItem(cell);
    return searchKey != null && recordMatch(idsBySearchKey.getOrDefault(searchKey, cell));
  }

  /** Whether a cell has the normalized form of a listed id. */
  boolean matchVariant(String cell) {
    boolean matches = normalizedIds.contains(IdSearch.normalizeId(cell));
    if (matches) {
      matchedVariants.add(cell);
    }
    return matches;
  }

  private boolean recordMatch(String id) {
    if (matchedIds.add(id)) {
      confirmedKeys.add(IdSearch.toSearchKey(id));
    }
    return true;
  }

  /** Whether {@code id} is exactly that of a person who is listed or was excluded earlier. */
  boolean containsId(String id) {
    return list.ids().contains(id)
        || recordedIds.contains(id)
        || unlistedDigests.containsSearchableId(id);
  }

  /** Whether {@code id} is a variant of an id that only the digests have, or a list with one. */
  public boolean matchesDigest(String id) {
    return !unlistedDigests.isEmpty()
        && (unlistedDigests.containsVariant(id)
            || new IdSearch(unlistedDigests::containsSearchKey, maxTokenCount).findListItem(id)
                != null);
  }

  /** Quotes an example id for a message, unless it is or contains an excluded id. */
  public String quoteExample(String id) {
    return getValueSearch().containsAnyId(id) ? ExclusionFilter.REDACTED : BadRow.quote(id);
  }

  /**
   * Rejects a list that matched nobody, whose ids probably have another format than the tables'.
   */
  public void requireMatch(String idInTables) {
    if (list.hasRows() && matchedIds.isEmpty()) {
      throw new BadInputException(
          "Nobody in %s is in the inputs. It has ids such as %s, and they have ids such as %s. Write the ids alike, or leave out --exclude."
              .formatted(
                  list.getFileName(),
                  BadRow.quote(list.getAllIds().stream().findFirst().orElse("")),
                  BadRow.quote(idInTables)));
    }
  }

  /** Rejects a word for null that matched nobody, since it then stands for an id that was lost. */
  public void requireNoMissingIds() {
    for (String id : list.nullLikeIds()) {
      if (!isConfirmed(id)) {
        throw new BadInputException(
            "%s has a null id (%s), which matches nobody. Fill it in or, if it is a real id, put it in quotes."
                .formatted(list.getFileName(), id));
      }
    }
  }

  /**
   * Rejects an id that matched nobody if the tables have it in another form. A spreadsheet that
   * drops the zeros of some ids would otherwise leave those people in.
   */
  public void requireNoLookalikes(Stream<String> idsInTables, Workers workers) {
    requireNoLookalikes(list.getIdsBelowHeader().stream(), idsInTables, workers);
  }

  void requireNoLookalikes(Stream<String> listedIds, Stream<String> idsInTables, Workers workers) {
    Map<String, String> unmatched = new HashMap<>();
    listedIds
        .filter(id -> !matchedIds.contains(id))
        .forEach(id -> unmatched.putIfAbsent(IdSearch.normalizeId(id), id));
    if (unmatched.isEmpty()) {
      return;
    }
    Stream.concat(matchedVariants.stream().sorted(), idsInTables)
        .forEach(id -> {
          workers.poll();
          String listed = unmatched.get(IdSearch.normalizeId(id));
          if (listed != null) {
            throw new BadInputException(
                "%s lists %s, who is not in the inputs, but %s is. If they are one person, write the id as the inputs do; if not, take it off the list."
                    .formatted(list.getFileName(), BadRow.quote(listed), BadRow.quote(id)));
          }
        });
  }
}
