package dev.kith.storage.read;

import dev.kith.storage.Attribute;
import dev.kith.storage.Groups;
import dev.kith.storage.Ids;
import dev.kith.storage.Store;
import dev.kith.storage.api.BadInputException;
import dev.kith.storage.api.IngestSummary;
import dev.kith.storage.cell.IdSearch;
import dev.kith.storage.task.Workers;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Checks an existing store against the exclude list that a later command is given. */
record StoreExclusionCheck(OptOuts optOuts, Store store, Workers workers) {
  /** Rejects the store if it holds a listed id, or may hold it in another form. */
  void run() {
    ExcludeList list = optOuts.getList();
    if (list.table() == null) {
      return;
    }
    long presentCount = list.getAllIds().stream().filter(this::isStored).count();
    if (presentCount > 0) {
      throw createError(presentCount + " of the people");
    }
    if (!optOuts.hasRecordedIds() && !mayHaveBeenExcluded(list)) {
      optOuts.requireMatch(store.ids().id(0));
    }
    boolean hasNewIds = !list.ids().stream().allMatch(optOuts::isRecorded);
    // A store of format 1 records no ids, but its summary tells whether it was built with this
    // list.
    if ((hasNewIds && optOuts.hasRecordedIds())
        || !store.summary().tables().contains(list.table())) {
      Stream<String> newIds =
          list.getIdsBelowHeader().stream().filter(id -> !optOuts.isRecorded(id));
      optOuts.requireNoLookalikes(newIds, streamIds(0), workers);
    }
    if (hasNewIds) {
      requireNoMentions();
    }
  }

  private boolean isStored(String id) {
    workers.poll();
    return store.ids().find(id) >= 0;
  }

  /** Whether the listed people can be absent because ingest dropped them. */
  private boolean mayHaveBeenExcluded(ExcludeList list) {
    IngestSummary summary = store.summary();
    int integerCount = store.ids().integerCount();
    boolean sameFormat =
        list.ids().stream()
            .anyMatch(id -> Ids.isInteger(id) ? integerCount > 0 : integerCount < store.people());
    return summary.dropped().excludedPeople() > 0
        && (sameFormat || summary.tables().contains(list.table()));
  }

  private void requireNoMentions() {
    IdSearch search = optOuts.getValueSearch();
    requireNone(
        streamIds(store.ids().integerCount()), id -> search.findListItem(id) != null, "other ids");
    for (Attribute attribute : store.attributes()) {
      if (attribute instanceof Attribute.Text text) {
        boolean reference = Names.refersToPeople(text.name());
        requireNone(
            text.values().stream(),
            value ->
                (reference ? search.containsAnyId(value) : search.containsIdInValue(value))
                    && !isStored(value),
            "its attributes");
      }
    }
    Groups groups = store.groups();
    if (groups != null) {
      requireNone(groups.names().stream(), search::containsIdInValue, "its group names");
    }
  }

  private void requireNone(Stream<String> texts, Predicate<String> isMention, String location) {
    if (texts.anyMatch(
        text -> {
          workers.poll();
          return isMention.test(text);
        })) {
      throw createError("in " + location + " some of the ids");
    }
  }

  private Stream<String> streamIds(int firstNode) {
    return IntStream.range(firstNode, store.people()).mapToObj(store.ids()::id);
  }

  private BadInputException createError(String content) {
    return new BadInputException(
        "The store %s still holds %s in %s. Ingest again with --exclude."
            .formatted(store.directory(), content, optOuts.getList().getFileName()));
  }
}
