package dev.kith.questions;

import dev.kith.api.DivisionSummary;
import dev.kith.ego.CommunityTable;
import dev.kith.ego.Division;
import dev.kith.job.Job;
import dev.kith.job.Ranges;
import dev.kith.storage.table.Column;
import dev.kith.storage.table.Rows;
import dev.kith.types.Basis;
import dev.kith.types.Predictions;
import dev.kith.types.TypedEgo;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;

/** The {@link CommunityTable}, with each community's type, purity and probabilities. */
public final class TypedCommunityTable {
  private TypedCommunityTable() {}

  /**
   * Opens the table before it classifies, so that a bad path is known before the long work.
   *
   * @param divide gives the division to read and to sum up
   */
  public static DivisionSummary write(
      Job job,
      Ranges egos,
      Path out,
      Basis basis,
      Supplier<Predictions> classify,
      Function<Predictions, Division> divide) {
    List<Column> columns = new ArrayList<>(CommunityTable.COLUMNS);
    columns.add(Column.choice("type", basis.types()));
    columns.add(Column.decimal("purity"));
    basis.types().forEach(type -> columns.add(Column.decimal("p_" + type)));
    return job.write(
        out,
        columns,
        table -> {
          try (Predictions predictions = classify.get()) {
            Division division = divide.apply(predictions);
            job.stream(
                "Writing communities",
                egos,
                table,
                () -> {
                  TypedEgo typed = predictions.newEgo(division);
                  return (rows, ego) -> write(typed, ego, rows);
                });
            return division.summary();
          }
        });
  }

  private static void write(TypedEgo typed, int ego, Rows rows) {
    typed.moveTo(ego);
    for (int member = 0; member < typed.network().size(); member++) {
      int community = typed.communities().of(member);
      CommunityTable.writeMember(typed.network(), typed.communities(), member, rows);
      rows.choice(typed.type(community)).decimal(typed.purity(community));
      for (int type = 0; type < typed.ties().types(); type++) {
        rows.decimal(typed.probability(community, type));
      }
      rows.endRow();
    }
  }
}
