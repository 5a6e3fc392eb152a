package dev.kith.report;

import dev.kith.labels.KnownLabels;
import dev.kith.storage.Graph;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.LongArrayList;

/** Some ties with their types, each as the arc from one of its ends. */
final class TieList {
  private final IntArrayList people = new IntArrayList();
  private final LongArrayList arcs = new LongArrayList();
  private final IntArrayList types = new IntArrayList();

  static TieList of(KnownLabels labels, Graph graph) {
    TieList ties = new TieList();
    for (int label = 0; label < labels.size(); label++) {
      int person = labels.source(label);
      ties.add(person, graph.findArc(person, labels.target(label)), labels.type(label));
    }
    return ties;
  }

  void add(int person, long arc, int type) {
    people.add(person);
    arcs.add(arc);
    types.add(type);
  }

  int size() {
    return types.size();
  }

  int person(int tie) {
    return people.getInt(tie);
  }

  long arc(int tie) {
    return arcs.getLong(tie);
  }

  int type(int tie) {
    return types.getInt(tie);
  }
}
