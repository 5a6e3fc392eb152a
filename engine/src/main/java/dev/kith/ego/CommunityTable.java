package dev.kith.ego;

import dev.kith.api.DivisionSummary;
import dev.kith.job.Job;
import dev.kith.job.Ranges;
import dev.kith.storage.table.Column;
import dev.kith.storage.table.Rows;
import java.nio.file.Path;
import java.util.List;
import java.util.function.ObjIntConsumer;
import java.util.function.Supplier;

/** Writes local communities: a row for each friend of each ego. */
public final class CommunityTable {
  public static final List<Column> COLUMNS =
      List.of(
          Column.person("ego"),
          Column.person("member"),
          Column.integer("community"),
          Column.decimal("tightness"));

  private CommunityTable() {}

  /** Opens the table before it divides, so that a bad path is known before the long work. */
  public static DivisionSummary write(Job job, Ranges egos, Path out, Supplier<Division> divide) {
    return job.write(
        out,
        COLUMNS,
        table -> {
          try (Division division = divide.get()) {
            job.stream("Writing communities", egos, table, () -> writer(division.newCursor()));
            return division.summary();
          }
        });
  }

  private static ObjIntConsumer<Rows> writer(Division.Cursor cursor) {
    return (rows, ego) -> write(cursor, ego, rows);
  }

  private static void write(Division.Cursor cursor, int ego, Rows rows) {
    cursor.moveTo(ego);
    for (int member = 0; member < cursor.network().size(); member++) {
      writeMember(cursor.network(), cursor.communities(), member, rows);
      rows.endRow();
    }
  }

  /** Writes the cells of {@link #COLUMNS}. */
  public static void writeMember(
      EgoNetwork network, LocalCommunities communities, int member, Rows rows) {
    rows.person(network.ego())
        .person(network.friend(member))
        .integer(communities.of(member))
        .decimal(communities.tightness(member));
  }
}
