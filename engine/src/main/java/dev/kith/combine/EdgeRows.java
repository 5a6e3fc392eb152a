package dev.kith.combine;

import dev.kith.labels.LabelIndex;
import dev.kith.storage.table.Rows;
import java.util.function.ObjIntConsumer;

/**
 * Writes a row for each edge of one ego after another. Without {@code bothDirections}, an edge is
 * written from its lesser end only.
 */
public record EdgeRows(
    EdgeScores edges, LabelIndex given, PredictionRows predictions, boolean bothDirections)
    implements ObjIntConsumer<Rows> {

  @Override
  public void accept(Rows rows, int ego) {
    edges.moveTo(ego, bothDirections);
    int slot = given.slot(ego);
    for (int member = edges.first(); member < edges.end(); member++) {
      rows.person(ego).person(edges.friend(member));
      predictions.writeEdge(edges.of(member), given.find(slot, edges.friend(member)), rows);
      rows.endRow();
    }
  }
}
