package dev.kith.types;

import dev.kith.features.Clue;
import dev.kith.features.Ego;
import dev.kith.features.FeatureGroup;
import dev.kith.features.FeatureRow;
import dev.kith.models.Network;
import java.util.ArrayList;
import java.util.List;

/** What each stage of a method reads about single arcs. Stages are numbered from the first. */
final class StageRows {
  /** An arc's features, stage by stage. */
  record Arc(List<float[]> rows) {
    float[] row(int stage) {
      return rows.get(stage);
    }
  }

  private final Ego ego;
  private final List<Network> networks = new ArrayList<>();
  private final List<FeatureGroup> groups = new ArrayList<>();

  StageRows(Ego ego, Scoring.Stage last) {
    this.ego = ego;
    for (Scoring.Stage stage = last; stage != null; stage = stage.earlier()) {
      networks.addFirst(stage.network());
      groups.addFirst(stage.features().apply(ego));
    }
  }

  int stages() {
    return groups.size();
  }

  Network network(int stage) {
    return networks.get(stage);
  }

  List<Clue> clues(int stage) {
    return groups.get(stage).clues();
  }

  boolean has(String clue) {
    return groups.getFirst().clues().stream().anyMatch(each -> each.name().equals(clue));
  }

  /** The first stage's features of an arc under one clue; none if it has no such clue. */
  List<Float> values(Arc arc, String clue) {
    List<Float> values = new ArrayList<>();
    int column = 0;
    for (Clue span : clues(0)) {
      for (int end = column + span.width(); column < end; column++) {
        if (span.name().equals(clue)) {
          values.add(arc.row(0)[column]);
        }
      }
    }
    return values;
  }

  void load(int person) {
    ego.load(person);
    groups.forEach(FeatureGroup::prepare);
  }

  /** The arc from the loaded ego to a member. */
  Arc arc(int member) {
    return new Arc(groups.stream().map(group -> row(group, member)).toList());
  }

  static float[] row(FeatureGroup group, int member) {
    float[] row = new float[group.width()];
    group.write(member, new FeatureRow().moveTo(row, 0));
    return row;
  }
}
