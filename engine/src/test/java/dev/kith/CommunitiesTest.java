package dev.kith;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kith.api.CommunityOptions;
import dev.kith.api.Divider;
import dev.kith.api.DivisionSummary;
import dev.kith.api.Settings;
import dev.kith.storage.api.Inputs;
import dev.kith.testing.Tables;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class CommunitiesTest {
  @TempDir Path folder;

  /** The members of person 1, as "member community tightness". */
  private List<String> divide(Divider divider, int lastFriend, String... innerEdges) {
    List<String> edges = new ArrayList<>(List.of(innerEdges));
    for (int friend = 2; friend <= lastFriend; friend++) {
      edges.add("1," + friend);
    }
    Path out = folder.resolve("out.csv");
    try (Kith kith = Kith.start(Settings.defaults().withTempDir(folder));
        SocialGraph graph =
            kith.ingest(Inputs.ofEdges(Tables.write(folder.resolve("edges.csv"), edges)))) {
      graph.communities(CommunityOptions.to(out).withDivider(divider));
    }
    return Tables.rows(out).stream()
        .filter(row -> row.get("ego").equals("1"))
        .map(row ->
            row.get("member")
                + " "
                + row.get("community")
                + " "
                + Float.parseFloat(row.get("tightness")))
        .toList();
  }

  @ParameterizedTest
  @EnumSource
  void thePapersExample(Divider divider) {
    assertThat(divide(divider, 6, "2,3", "2,4", "3,4", "4,6", "5,6"))
        .containsExactly("2 0 1.0", "3 0 1.0", "4 0 0.6667", "5 1 1.0", "6 1 0.5");
  }

  @ParameterizedTest
  @EnumSource
  void friendsWithoutEdgesAreTightSingletons(Divider divider) {
    assertThat(divide(divider, 3)).containsExactly("2 0 1.0", "3 1 1.0");
  }

  @Test
  void someEgosGetTheCommunitiesThatTheyHaveAmongAll() {
    Inputs inputs = Tables.generate(folder, 5000, 3);
    Path all = folder.resolve("all.csv");
    Path some = folder.resolve("some.csv");
    try (Kith kith = Kith.start(Settings.defaults().withTempDir(folder));
        SocialGraph graph = kith.ingest(inputs)) {
      DivisionSummary summary = graph.communities(CommunityOptions.to(all));
      assertThat(Tables.rows(all)).hasSize((int) (2 * graph.info().edges()));
      assertThat(summary.communities())
          .isEqualTo(
              Tables.rows(all).stream()
                  .map(row -> row.get("ego") + " " + row.get("community"))
                  .distinct()
                  .count());

      List<String> egos =
          Tables.rows(all).stream()
              .map(row -> row.get("ego"))
              .distinct()
              .skip(40)
              .limit(3)
              .toList();
      Path people = Tables.write(folder.resolve("people.csv"), egos);
      assertThat(graph.communities(CommunityOptions.to(some).withPeople(people)).egos())
          .isEqualTo(3);
      assertThat(Tables.rows(some))
          .isEqualTo(
              Tables.rows(all).stream().filter(row -> egos.contains(row.get("ego"))).toList());
    }
  }
}
