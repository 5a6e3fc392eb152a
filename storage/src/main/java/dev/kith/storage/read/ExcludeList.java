package dev.kith.storage.read;

import dev.kith.storage.api.ReadOptions;
import dev.kith.storage.api.TableSummary;
import dev.kith.storage.api.UsageException;
import dev.kith.storage.file.AtomicFile;
import dev.kith.storage.task.Workers;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The content of an {@code --exclude} or {@code --readmit} file. Every text that could be an id is
 * kept, since one that is not merely matches nobody.
 *
 * @param table how the file was read, or null if there is none
 * @param ids the id of each row, and comments of a single word such as {@code #dee}, in file order
 * @param candidateIds headers, titles and comments, which count as ids only if a table has them
 * @param nullLikeIds the candidates that are unquoted words for null, such as {@code NA}
 * @param hasRows false for a header without rows, which says that nobody has opted out
 */
public record ExcludeList(
    @Nullable TableSummary table,
    Set<String> ids,
    Set<String> candidateIds,
    Set<String> nullLikeIds,
    boolean hasRows) {

  static final ExcludeList EMPTY = new ExcludeList(null, Set.of(), Set.of(), Set.of(), false);

  /** An id before a remark or a line break, as in {@code ann # asked} or {@code 42 moved}. */
  private static final Pattern ID_BEFORE_REMARK =
      Pattern.compile("(?s)(.*?\\S)\\s+(?:#|%|//|--).*|(-?\\d+)\\s+\\D.*");

  private static final Pattern SINGLE_WORD_COMMENT = Pattern.compile("[#%]++[^\\s,;|]+");
  private static final Pattern ADDRESS = Pattern.compile("[^\\s;,|<>()\"']++");

  /** Reads a list, or returns an empty one if {@code path} is null. A bad row is an error. */
  public static ExcludeList read(@Nullable Path path, ReadOptions options, Workers workers) {
    if (path == null) {
      return EMPTY;
    }
    if (AtomicFile.isDirect(path)) {
      throw new UsageException(
          "--exclude and --readmit must be files and not pipes, since they are read more than once.");
    }
    Set<String> ids = new LinkedHashSet<>();
    Set<String> nullLikeIds = new LinkedHashSet<>();
    Table table = new Table(Shape.EXCLUDE, List.of(path), options.withBadRows(null), workers);
    TableSummary summary =
        table.readInOrder(
            Layout::source,
            (column, row) ->
                (row.isMissing(column) && !options.exactIds() ? nullLikeIds : ids)
                    .add(row.text(column)));
    Set<String> candidateIds = new TreeSet<>(table.getCandidateIds());
    candidateIds.addAll(nullLikeIds);
    if (!summary.header() && startsWithProbableHeader(ids)) {
      candidateIds.add(ids.iterator().next());
      ids.remove(ids.iterator().next());
    }
    for (String id : List.copyOf(ids)) {
      workers.poll();
      addEmbeddedIds(id, ids);
    }
    candidateIds.stream().filter(SINGLE_WORD_COMMENT.asMatchPredicate()).forEach(ids::add);
    candidateIds.removeIf(ids::contains);
    return new ExcludeList(
        summary, ids, candidateIds, nullLikeIds, summary.rows() > 0 || !summary.header());
  }

  /** Whether the first id is a column name such as {@code email}, or the only word among codes. */
  private static boolean startsWithProbableHeader(Set<String> ids) {
    return !ids.isEmpty()
        && isWord(ids.iterator().next())
        && (Names.describesIds(ids.iterator().next())
            || (ids.size() > 1 && ids.stream().skip(1).noneMatch(ExcludeList::isWord)));
  }

  private static boolean isWord(String id) {
    return id.chars().noneMatch(c -> c == '@' || Character.isDigit(c));
  }

  private static void addEmbeddedIds(String cell, Set<String> ids) {
    if (cell.chars().noneMatch(c -> c <= ' ' || ";,|<".indexOf(c) >= 0)) {
      return;
    }
    Matcher remark = ID_BEFORE_REMARK.matcher(cell);
    if (remark.matches()) {
      ids.add(remark.group(remark.group(1) != null ? 1 : 2));
    }
    cell.lines().map(String::strip).filter(line -> !line.isEmpty()).forEach(ids::add);
    ADDRESS
        .matcher(cell)
        .results()
        .map(item -> item.group())
        .filter(item -> item.indexOf('@') > 0)
        .forEach(ids::add);
  }

  /** The ids and then the candidates. */
  public Set<String> getAllIds() {
    Set<String> all = new LinkedHashSet<>(ids);
    all.addAll(candidateIds);
    return all;
  }

  /** The ids, and the candidates unless one of them is a recognized header. */
  public Set<String> getIdsBelowHeader() {
    return table != null && table.header() ? ids : getAllIds();
  }

  String getFileName() {
    return table == null ? "" : table.file();
  }
}
