package dev.kith.cli;

import dev.kith.Kith;
import dev.kith.api.WorkEntry;
import dev.kith.storage.api.UsageException;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "work",
    customSynopsis = "kith work (--store DIR | --work DIR) [--remove [--force]] [--json]",
    description = "List or remove cached work.",
    footer = {"  kith work --store store", "  kith work --work cache --remove"})
final class WorkCommand extends Job {
  @Option(
      names = "--store",
      converter = Values.Folder.class,
      paramLabel = "DIR",
      description = "The work of this store, also what jobs cached for it under --work.")
  @Nullable Path store;

  @Option(
      names = "--work",
      converter = Values.Folder.class,
      paramLabel = "DIR",
      description = "The work of all stores in this directory.")
  @Nullable Path workDirectory;

  @Option(names = "--remove", description = "Remove what no running or unfinished job needs.")
  boolean remove;

  @Option(names = "--force", description = "With --remove: remove what such jobs need too.")
  boolean force;

  @Option(names = "--json", description = "Write JSON.")
  boolean json;

  WorkCommand(Terminal terminal) {
    super(terminal);
  }

  @Override
  public void run() {
    List<Path> directories = Stream.of(store, workDirectory).filter(Objects::nonNull).toList();
    if (directories.size() != 1) {
      throw new UsageException("Give either --store DIR or --work DIR.");
    }
    if (force && !remove) {
      throw new UsageException("--force needs --remove.");
    }
    Path directory = directories.getFirst();
    try (Kith kith = Kith.start(settings())) {
      if (remove) {
        List<WorkEntry> removed = kith.removeWork(directory, force);
        summary.put("removed", removed);
        tell("Removed " + formatTotal(removed) + ".");
      }
      List<WorkEntry> entries = kith.listWork(directory);
      summary.put("work", entries);
      terminal.result(json ? Text.json(entries) : formatTable(entries));
    }
  }

  private static String formatTable(List<WorkEntry> entries) {
    if (entries.isEmpty()) {
      return "There is no cached work.";
    }
    StringBuilder text = new StringBuilder();
    for (Path directory :
        entries.stream().map(entry -> entry.path().getParent()).distinct().toList()) {
      TextTable table = new TextTable();
      table.add("kind", "size", "last used", "in use");
      entries.stream()
          .filter(entry -> entry.path().startsWith(directory))
          .forEach(entry ->
              table.add(
                  entry.kind(),
                  Text.bytes(entry.bytes()),
                  entry.lastUsed().toString(),
                  entry.inUse() ? "yes" : "no"));
      text.append(Text.safe(directory.toString())).append('\n').append(table).append('\n');
    }
    return text + "In all: " + formatTotal(entries) + ".";
  }

  private static String formatTotal(List<WorkEntry> entries) {
    return Text.count(entries.size(), "entry", "entries")
        + ", "
        + Text.bytes(entries.stream().mapToLong(WorkEntry::bytes).sum());
  }
}
