package dev.kith.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kith.storage.Attribute;
import dev.kith.storage.Directions;
import dev.kith.storage.Events;
import dev.kith.storage.Store;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Compares every column of the released stores with the tables that they were built from. */
class ReleasedStoresTest {
  @TempDir Path directory;

  @BeforeEach
  void copyFixtures() throws IOException {
    ReleaseFixtures.copyTo(directory);
  }

  @ParameterizedTest
  @ValueSource(strings = {"plain", "events", "excluded"})
  void holdsEveryEdgeCountAndAttribute(String name) throws IOException {
    Set<String> excludedIds = name.equals("excluded") ? Set.of("5", "43") : Set.of();
    List<String> columns = List.of("like_picture", "like_article", "like_game");
    try (Store store = openStore(name)) {
      List<String[]> edges = readRows("edges.csv");
      edges.removeIf(row -> excludedIds.contains(row[0]) || excludedIds.contains(row[1]));
      assertThat(store.edges()).isEqualTo(edges.size());
      for (String[] row : edges) {
        for (int i = 0; i < columns.size(); i++) {
          int column = store.interactions().names().indexOf(columns.get(i));
          assertThat(store.interactions().count(findArc(store, row[0], row[1]), column))
              .isEqualTo(store.interactions().count(findArc(store, row[1], row[0]), column))
              .isEqualTo(Float.parseFloat(row[2 + i]));
        }
      }

      List<String[]> nodes = readRows("nodes.csv");
      nodes.removeIf(row -> excludedIds.contains(row[0]));
      assertThat(store.people()).isEqualTo(nodes.size());
      Attribute.Numeric age = (Attribute.Numeric) store.attributes().get(0);
      Attribute.Text sex = (Attribute.Text) store.attributes().get(1);
      for (String[] row : nodes) {
        int node = store.ids().find(row[0]);
        assertThat(sex.values().get(sex.code(node))).isEqualTo(row[1]);
        assertThat(age.value(node)).isEqualTo(Float.parseFloat(row[2]));
      }
    }
  }

  @Test
  void holdsEveryDirection() throws IOException {
    List<String> arcs = new ArrayList<>();
    try (Store store = openStore("directed")) {
      for (long arc = 0; arc < store.graph().arcs(); arc++) {
        if ((store.directions().of(arc) & Directions.OUT) != 0) {
          arcs.add(
              store.ids().id(store.graph().source(arc))
                  + ","
                  + store.ids().id(store.graph().target(arc)));
        }
      }
    }
    assertThat(arcs)
        .containsExactlyInAnyOrderElementsOf(
            readRows("arcs.csv").stream().map(row -> row[0] + "," + row[1]).toList());
  }

  @Test
  void holdsEveryEvent() throws IOException {
    try (Store store = openStore("events")) {
      Events events = store.events();
      List<String[]> rows = readRows("events.csv");
      assertThat(events.size()).isEqualTo(rows.size());
      assertThat(events.zone()).isEqualTo(ZoneId.of("Asia/Shanghai"));
      for (String[] row : rows) {
        int source = store.ids().find(row[0]);
        long edge = events.edge(source, findArc(store, row[0], row[1]));
        List<List<Object>> stored = new ArrayList<>();
        for (long i = events.first(edge); i < events.first(edge) + events.count(edge); i++) {
          stored.add(List.of(events.time(i), events.fromLesser(i), events.amount(i)));
        }
        assertThat(stored)
            .contains(
                List.of(
                    LocalDateTime.parse(row[2]).atZone(events.zone()).toInstant().toEpochMilli(),
                    source < store.ids().find(row[1]),
                    Double.parseDouble(row[3])));
      }
    }
  }

  @Test
  void holdsEveryGroupMembership() throws IOException {
    List<String[]> rows = readRows("groups.csv");
    try (Store store = openStore("events")) {
      for (String[] row : rows) {
        int node = store.ids().find(row[1]);
        List<String> names = new ArrayList<>();
        int groupCount =
            store
                .groups()
                .forEachCommon(node, node, id -> names.add(store.groups().names().get(id)));
        assertThat((long) groupCount)
            .isEqualTo(rows.stream().filter(other -> other[1].equals(row[1])).count());
        assertThat(names).contains(row[2]);
      }
    }
  }

  private Store openStore(String name) {
    return Store.open(directory.resolve("released").resolve(name));
  }

  private static long findArc(Store store, String source, String target) {
    return store.graph().findArc(store.ids().find(source), store.ids().find(target));
  }

  private List<String[]> readRows(String table) throws IOException {
    return new ArrayList<>(
        Files.readAllLines(directory.resolve("tables").resolve(table)).stream()
            .skip(1)
            .map(line -> line.split(",", -1))
            .toList());
  }
}
