package dev.kith.cli;

import dev.kith.storage.api.EventSummary;
import dev.kith.storage.api.IngestSummary;
import dev.kith.storage.api.LabelSummary;
import dev.kith.storage.api.Role;
import dev.kith.storage.api.TableSummary;
import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.stream.Collectors;

/** What was understood of the user's tables. Their text passes through {@link Text#safe}. */
final class IngestAccount {
  private static final int MOST_NAMES = 12;

  private final StringJoiner lines = new StringJoiner("\n  ");

  private IngestAccount(String headline) {
    lines.add(headline);
  }

  static String of(IngestSummary summary) {
    IngestAccount account =
        new IngestAccount(
            "The graph has "
                + Text.count(summary.people(), "person", "people")
                + " and "
                + Text.count(summary.edges(), "edge", "edges")
                + ".");
    summary.tables().forEach(account::add);
    Optional.ofNullable(summary.events()).ifPresent(account::add);
    IngestSummary.Dropped dropped = summary.dropped();
    return account
        .add("directed ties, two for a mutual edge", summary.directedTies())
        .add("interactions", summary.interactions())
        .add("attributes", summary.attributes())
        .add("repeated pairs, added up", summary.repeats())
        .add("self-loops, dropped", summary.selfLoops())
        .add(
            "highest degrees",
            summary.highestDegrees().stream()
                .map(top -> Text.count(top.degree()) + " (id " + top.id() + ")")
                .toList())
        .add("people without ties", summary.peopleWithoutTies())
        .add("rows about unknown people, who are in no edge", summary.unknownPeopleRows())
        .add("interactions and events of pairs that are no edge, dropped", summary.nonEdgeRows())
        .add("attributes left unknown because rows disagree", summary.conflictingAttributes())
        .add("people excluded", dropped.excludedPeople())
        .add("rows about them, dropped", dropped.excludedRows())
        .add("rows outside --from and --until, dropped", dropped.rowsOutsidePeriod())
        .add("pairs below --min-count, dropped", dropped.weakEdges())
        .add("people above --max-degree", dropped.hubs())
        .add("their edges, dropped", dropped.hubEdges())
        .toString();
  }

  static String of(LabelSummary summary) {
    return new IngestAccount(
            "Read labels for " + Text.count(summary.labelled(), "edge", "edges") + ".")
        .add(summary.table())
        .add("repeated pairs", summary.repeats())
        .add("disagreements settled by a majority", summary.outvoted())
        .add("disagreements left unlabelled", summary.tied())
        .add("rows without a type", summary.blank())
        .add("rows about excluded people, dropped", summary.excluded())
        .add("pairs that are no edge", summary.notEdges())
        .add("  such as", summary.notEdgeExamples())
        .toString();
  }

  private void add(EventSummary events) {
    DateTimeFormatter form =
        DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm", Locale.ROOT)
            .withZone(ZoneId.of(events.zone()));
    String period =
        Text.format(
            "from %s to %s (%s)",
            form.format(Instant.ofEpochMilli(events.earliest())),
            form.format(Instant.ofEpochMilli(events.latest())),
            events.zone());
    add("events kept", List.of(Text.count(events.count()), period))
        .add("  without an amount", events.withoutAmount());
  }

  private IngestAccount add(TableSummary table) {
    String files =
        table.file()
            + (table.files() > 1
                ? " and " + Text.count(table.files() - 1L, "more file", "more files")
                : "");
    add(
        table.table(),
        List.of(
            files,
            Text.count(table.rows(), "row", "rows"),
            table.format(),
            table.header() ? "with a header" : "no header"));
    Map<Role, List<String>> byRole = new EnumMap<>(Role.class);
    table
        .columns()
        .forEach(column ->
            byRole
                .computeIfAbsent(column.role(), _ -> new ArrayList<>())
                .add(column.name().isEmpty() ? "(unnamed)" : column.name()));
    String roles =
        byRole.entrySet().stream()
            .map(role -> Text.name(role.getKey()) + " = " + shorten(role.getValue()))
            .collect(Collectors.joining("; "));
    return add("  columns", List.of(roles))
        .add("  comments, titles and repeated headers, skipped", table.skippedLines())
        .add("  bad rows, set aside", table.badRows());
  }

  private static String shorten(List<String> names) {
    return names.size() <= MOST_NAMES
        ? String.join(", ", names)
        : String.join(", ", names.subList(0, MOST_NAMES))
            + " and "
            + Text.count(names.size() - MOST_NAMES)
            + " more";
  }

  private IngestAccount add(String what, long count) {
    return count == 0 ? this : add(what, List.of(Text.count(count)));
  }

  private IngestAccount add(String what, List<String> values) {
    if (!values.isEmpty()) {
      lines.add(what + ": " + Text.safe(shorten(values)));
    }
    return this;
  }

  @Override
  public String toString() {
    return lines.toString();
  }
}
