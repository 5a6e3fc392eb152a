package dev.kith.api;

import dev.kith.storage.api.UsageException;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.Locale;
import java.util.Set;

/**
 * What synthetic network to make. The ties depend on the size and the seed alone, so tables that
 * are written in separate runs belong together.
 *
 * @param out the folder for the tables; {@code -} is standard output, which takes one table
 * @param interactions how many count columns the edges have
 * @param surveyShare the share of people who label all their ties
 * @param subtypes whether labels have a subtype, often empty, and a reporter
 * @param textIds whether ids are text and not integers
 * @param shuffledIds whether ids are dealt at random; otherwise friends mostly have close ones
 * @param events how many gifts the table of events has, or 0
 * @param year the year in which they are given
 */
public record GenerateOptions(
    Path out,
    NetworkSize size,
    Set<Table> tables,
    int interactions,
    double surveyShare,
    boolean subtypes,
    boolean textIds,
    boolean shuffledIds,
    long events,
    int year) {
  private static final int MOST_INTERACTIONS = 128;
  private static final int MOST_EVENTS_A_PERSON = 1000;
  private static final int FIRST_YEAR = 1900;
  private static final int LAST_YEAR = 2100;

  /** A table of a synthetic network. */
  public enum Table {
    EDGES,
    /** Gifts, at least one on every edge. */
    EVENTS,
    NODES,
    /** Chat groups, a fifth of which have a name that tells their type. */
    GROUPS,
    /** Every tie of the people surveyed. */
    LABELS,
    /** The types of edges between people who were not surveyed: a sample of about 200,000. */
    TRUTH;

    public String fileName() {
      return this + ".csv";
    }

    /** The name on the command line. */
    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  public GenerateOptions {
    tables = Set.copyOf(tables);
    if (interactions < 0 || interactions > MOST_INTERACTIONS) {
      throw new UsageException(
          "The number of interaction columns must be from 0 to "
              + MOST_INTERACTIONS
              + ", not "
              + interactions
              + ".");
    }
    if (!(surveyShare >= 0 && surveyShare <= 1)) {
      throw new UsageException(
          "The share of people surveyed must be from 0 to 1, not " + surveyShare + ".");
    }
    if ((events != 0 || tables.contains(Table.EVENTS))
        && (events < size.edges() || events > (long) MOST_EVENTS_A_PERSON * size.people())) {
      throw new UsageException(
          String.format(
              Locale.ROOT,
              "The number of events (--events) must be from %,d, one for each edge, to %,d, not %,d.",
              size.edges(),
              (long) MOST_EVENTS_A_PERSON * size.people(),
              events));
    }
    if (year < FIRST_YEAR || year > LAST_YEAR) {
      throw new UsageException(
          "The year must be from " + FIRST_YEAR + " to " + LAST_YEAR + ", not " + year + ".");
    }
    if (isStandardOutput(out) && tables.size() != 1) {
      throw new UsageException("Standard output takes one table. Choose one, or name a folder.");
    }
  }

  /**
   * Seven interaction columns, a survey of 3%, and shuffled integer ids. A folder gets every table
   * but the events and the groups, standard output the edges.
   */
  public static GenerateOptions to(Path out, NetworkSize size) {
    Set<Table> tables =
        isStandardOutput(out)
            ? Set.of(Table.EDGES)
            : EnumSet.complementOf(EnumSet.of(Table.EVENTS, Table.GROUPS));
    return new GenerateOptions(out, size, tables, 7, 0.03, false, false, true, 0, 2024);
  }

  /** Where a table goes. */
  public Path pathOf(Table table) {
    return isStandardOutput(out) ? out : out.resolve(table.fileName());
  }

  public GenerateOptions withTables(Set<Table> tables) {
    return new GenerateOptions(
        out, size, tables, interactions, surveyShare, subtypes, textIds, shuffledIds, events, year);
  }

  public GenerateOptions withInteractions(int interactions) {
    return new GenerateOptions(
        out, size, tables, interactions, surveyShare, subtypes, textIds, shuffledIds, events, year);
  }

  public GenerateOptions withSurveyShare(double surveyShare) {
    return new GenerateOptions(
        out, size, tables, interactions, surveyShare, subtypes, textIds, shuffledIds, events, year);
  }

  public GenerateOptions withSubtypes(boolean subtypes) {
    return new GenerateOptions(
        out, size, tables, interactions, surveyShare, subtypes, textIds, shuffledIds, events, year);
  }

  public GenerateOptions withTextIds(boolean textIds) {
    return new GenerateOptions(
        out, size, tables, interactions, surveyShare, subtypes, textIds, shuffledIds, events, year);
  }

  public GenerateOptions withShuffledIds(boolean shuffledIds) {
    return new GenerateOptions(
        out, size, tables, interactions, surveyShare, subtypes, textIds, shuffledIds, events, year);
  }

  /** Adds a table of so many gifts. On standard output it takes the place of any other. */
  public GenerateOptions withEvents(long events) {
    Set<Table> more = EnumSet.of(Table.EVENTS);
    more.addAll(isStandardOutput(out) ? Set.of() : tables);
    return new GenerateOptions(
        out, size, more, interactions, surveyShare, subtypes, textIds, shuffledIds, events, year);
  }

  public GenerateOptions withYear(int year) {
    return new GenerateOptions(
        out, size, tables, interactions, surveyShare, subtypes, textIds, shuffledIds, events, year);
  }

  private static boolean isStandardOutput(Path out) {
    return out.toString().equals("-");
  }
}
