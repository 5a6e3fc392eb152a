package dev.kith.api;

import dev.kith.storage.api.UsageException;
import java.nio.file.Path;
import java.util.List;

/**
 * Where to write a report, and whose ego networks it shows.
 *
 * @param out the HTML file; {@code -} is standard output
 * @param people the ids of the egos to draw, who appear with their friends under their ids; if it
 *     is empty, a few are drawn at random and the report names nobody
 */
public record ReportOptions(Path out, List<String> people) {
  /** The most ego networks that a report draws. */
  public static final int MOST_PEOPLE = 30;

  public ReportOptions {
    people = people.stream().distinct().toList();
    if (people.size() > MOST_PEOPLE) {
      throw new UsageException(
          "A report draws at most %d ego networks, and %d people are named. Name fewer."
              .formatted(MOST_PEOPLE, people.size()));
    }
  }

  public static ReportOptions to(Path out) {
    return new ReportOptions(out, List.of());
  }

  public ReportOptions withPeople(List<String> people) {
    return new ReportOptions(out, people);
  }
}
