package dev.kith.storage.ingest;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.kith.storage.Groups;
import dev.kith.storage.api.Role;
import dev.kith.storage.api.TableSummary;
import dev.kith.storage.cell.IdSearch;
import dev.kith.storage.format.ColumnWriter;
import dev.kith.storage.format.Manifest;
import dev.kith.storage.format.StoreFolder;
import dev.kith.storage.format.TextsWriter;
import dev.kith.storage.read.Layout;
import dev.kith.storage.read.OptOuts;
import dev.kith.storage.read.Row;
import dev.kith.storage.read.Table;
import dev.kith.storage.task.Workers;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.lang.foreign.Arena;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The rows of chat groups. They wait on the heap, at 8 bytes each, beside the groups' names. */
final class GroupRows implements Table.Sink<GroupRows.Plan> {
  private static final int LONGEST_NAME = 200;

  record Plan(Layout layout, int group, int name) {}

  private final IdTable ids;
  private final @Nullable IdSearch excludedIds;
  private final Workers workers;
  private final IdBatch people = new IdBatch(IdBatch.CAPACITY);
  private final int[] groupsOfBatch = new int[IdBatch.CAPACITY];
  private final Map<String, Integer> numbers = new HashMap<>();
  private final List<String> names = new ArrayList<>();

  /** Each a person above a group, both under provisional numbers. */
  private final LongArrayList memberships = new LongArrayList();

  long strangers;
  private @Nullable String aStranger;

  GroupRows(IdTable ids, OptOuts optOuts, Workers workers) {
    this.ids = ids;
    this.excludedIds = optOuts.isEmpty() ? null : optOuts.getValueSearch();
    this.workers = workers;
  }

  TableSummary read(Table table) {
    return table.readInOrder(GroupRows::plan, this);
  }

  /** Without an id of its own, a group goes by its name. */
  private static Plan plan(Layout layout) {
    int group = layout.hasNames() ? layout.find(Role.GROUP) : 0;
    int name = layout.hasNames() ? layout.find(Role.NAME) : layout.size() > 2 ? 2 : -1;
    if (group < 0 && name < 0) {
      throw layout.refuse(
          "there is no column of groups among " + layout.describe() + ". Name it \"group\".");
    }
    if (name >= 0) {
      layout.assign(name, Role.NAME);
    }
    layout.assign(group < 0 ? name : group, Role.GROUP);
    return new Plan(layout, group < 0 ? name : group, name < 0 ? group : name);
  }

  @Override
  public void accept(Plan plan, Row row) {
    if (row.isMissing(plan.group())) {
      throw plan.layout().bad(row, plan.group(), "is no group.");
    }
    int group = numbers.computeIfAbsent(row.text(plan.group()), _ -> names.size());
    if (group == names.size()) {
      names.add("");
    }
    // Of a group's names the least stands, whatever the order of the rows.
    String name = row.isMissing(plan.name()) ? "" : row.text(plan.name());
    if (names.get(group).isEmpty() || (!name.isEmpty() && name.compareTo(names.get(group)) < 0)) {
      if (excludedIds == null || !excludedIds.containsIdInValue(name)) {
        names.set(group, name);
      }
    }
    groupsOfBatch[people.size] = group;
    people.add(row, plan.layout().source());
    if (people.size == IdBatch.CAPACITY) {
      finish();
    }
  }

  @Override
  public void finish() {
    ids.number(people, false);
    for (int i = 0; i < people.size; i++) {
      if (people.numbers[i] >= 0) {
        memberships.add((long) people.numbers[i] << 32 | groupsOfBatch[i]);
      } else if (strangers++ == 0) {
        aStranger = people.id(i);
      }
    }
    people.size = 0;
  }

  /** An id from the table, if none of its people is known. */
  @Nullable String unmatchedId() {
    return memberships.isEmpty() ? aStranger : null;
  }

  /** Numbers the groups in the order of their ids, and writes the store's files. */
  Groups write(Numbering numbering, StoreFolder store, Arena arena) {
    int[] finalNumbers = new int[names.size()];
    try (TextsWriter out = store.texts(Manifest.GROUP_NAMES)) {
      int next = 0;
      for (int group : sortGroups()) {
        workers.poll();
        finalNumbers[group] = next++;
        int[] letters = names.get(group).codePoints().limit(LONGEST_NAME).toArray();
        out.add(new String(letters, 0, letters.length).getBytes(UTF_8));
      }
      out.finish();
    }
    long[] rows = memberships.elements();
    for (int i = 0; i < memberships.size(); i++) {
      Cancellation.pollPeriodically(workers, i);
      rows[i] = (long) numbering.person((int) (rows[i] >>> 32)) << 32 | finalNumbers[(int) rows[i]];
    }
    PairSort.sort(rows, null, 0, memberships.size(), workers);
    writeLists(rows, numbering.size(), store);
    return new Groups(
        store.map(Manifest.GROUP_OFFSETS, arena), store.map(Manifest.GROUPS, arena), List.of());
  }

  /** The groups' provisional numbers, in the order of their ids. */
  private Collection<Integer> sortGroups() {
    Map<String, Integer> sorted = new TreeMap<>();
    numbers.forEach((id, number) -> {
      workers.poll();
      sorted.put(id, number);
    });
    return sorted.values();
  }

  private void writeLists(long[] sorted, int peopleCount, StoreFolder store) {
    try (ColumnWriter offsets = store.column(Manifest.GROUP_OFFSETS);
        ColumnWriter groups = store.column(Manifest.GROUPS)) {
      long written = 0;
      for (int person = 0, at = 0; person <= peopleCount; person++) {
        offsets.room(Long.BYTES).putLong(written);
        Cancellation.pollPeriodically(workers, person);
        for (; at < memberships.size() && sorted[at] >>> 32 == person; at++) {
          Cancellation.pollPeriodically(workers, at);
          if (at == 0 || sorted[at] != sorted[at - 1]) {
            groups.room(Integer.BYTES).putInt((int) sorted[at]);
            written++;
          }
        }
      }
      offsets.finish();
      groups.finish();
    }
  }
}
