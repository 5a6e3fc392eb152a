package dev.kith.storage.lists;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kith.storage.Store;
import dev.kith.storage.Workbench;
import dev.kith.storage.api.BadInputException;
import dev.kith.storage.api.Inputs;
import dev.kith.storage.api.LabelSummary;
import dev.kith.storage.api.ReadOptions;
import dev.kith.storage.api.Role;
import dev.kith.storage.read.Limits;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ListsTest extends Workbench {
  private static final String GRAPH = "1,2 / 1,3 / 2,3 / 3,4 / 4,ann / ann,bob";

  private Labels labels(String lines, ReadOptions options) {
    try (Store store = open(edges(GRAPH))) {
      return Labels.read(file("labels.csv", lines), options, store, workers);
    }
  }

  private Labels labels(String lines) {
    return labels(lines, ReadOptions.DEFAULTS);
  }

  private static List<String> rows(Labels labels) {
    return IntStream.range(0, labels.size())
        .mapToObj(i ->
            labels.source(i)
                + "-"
                + labels.target(i)
                + " "
                + labels.types().get(labels.type(i))
                + (labels.subtype(i) < 0
                    ? ""
                    : "/" + labels.subtypes(labels.type(i)).get(labels.subtype(i)))
                + (labels.reporter(i) < 0 ? "" : " by " + labels.reporter(i)))
        .toList();
  }

  @Test
  void foldsSpellingsAndSortsByPair() {
    Labels labels =
        labels(
            "Type,Target,Source / work,3,4 / \"family \",2,1 / FAMILY,3,1 / Family,3,2 / Family,ann,4");
    assertThat(labels.types()).containsExactly("Family", "work");
    assertThat(rows(labels))
        .containsExactly("0-1 Family", "0-2 Family", "1-2 Family", "2-3 work", "3-4 Family");
  }

  @Test
  void theMajorityWinsAndATieIsUnlabelled() {
    Labels labels = labels("1,2,a / 2,1,b / 1,2,b / 1,3,a / 3,1,c / 2,3,a / 2,3,a / 3,4,");
    assertThat(rows(labels)).containsExactly("0-1 b", "1-2 a");
    assertThat(labels.types()).containsExactly("a", "b");
    assertThat(labels.summary())
        .extracting(
            LabelSummary::outvoted, LabelSummary::tied, LabelSummary::repeats, LabelSummary::blank)
        .containsExactly(1, 1, 4L, 1L);
  }

  @Test
  void readsSubtypesAndReporters() {
    assertThat(
            rows(
                labels(
                    "source,target,type,subtype,reporter / 1,2,kin,Sister,2.0 / 1,3,kin.,aunt, / 2,3,job,boss,3 / 3,4,job")))
        .containsExactly("0-1 kin/Sister by 1", "0-2 kin/aunt", "1-2 job/boss by 2", "2-3 job");
    assertThat(rows(labels("1,2,kin,2 / 1,3,job,1")))
        .containsExactly("0-1 kin by 1", "0-2 job by 0");
    assertThat(rows(labels("ann,bob,kin,son / 1,3,job,boss")))
        .containsExactly("0-2 job/boss", "4-5 kin/son");
  }

  @Test
  void countsPairsThatAreNoEdgeAndRefusesAMajority() {
    LabelSummary summary = labels("1,2,a / 1,3,b / 1,4,a / 1,99,a").summary();
    assertThat(summary.notEdges()).isEqualTo(2);
    assertThat(summary.notEdgeExamples()).containsExactly("'1' and '4'", "'1' and '99'");
    assertThatThrownBy(() -> labels("1,2,a / 1,4,a / 1,99,a"))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining("not edges");
    assertThatThrownBy(() -> labels("source,target / 1,2")).hasMessageContaining("--type-column");
    assertThatThrownBy(() -> labels("source,target,type")).hasMessageContaining("labels no edge");
    assertThatThrownBy(() ->
            labels(
                IntStream.rangeClosed(0, Limits.TYPES)
                    .mapToObj(i -> "1,2,t" + i)
                    .collect(Collectors.joining(" / "))))
        .hasMessageContaining("limit of 250 types");
  }

  @Test
  void dropsLabelsOfPeopleWhoOptedOutAndRefusesAStoreThatHoldsThem() {
    assertThatThrownBy(
            () -> labels("1,2,a", ReadOptions.DEFAULTS.withExclude(file("out.txt", "id / bob"))))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining("still holds")
        .hasMessageContaining("Ingest again");
    ReadOptions options = ReadOptions.DEFAULTS.withExclude(file("out.txt", "9"));
    try (Store store = open(edges("1,2 / 2,9").withReadOptions(options))) {
      assertThat(
              Labels.read(file("labels.csv", "1,2,a / 9,1,b / 9,2,b"), options, store, workers)
                  .summary())
          .extracting(LabelSummary::excluded, LabelSummary::notEdges)
          .containsExactly(2L, 0L);
    }
  }

  @Test
  void aWholeNumberIsOneTypeWithOrWithoutAPoint() {
    assertThat(
            rows(labels("source,target,type / 1,2,1.0 / 1,3,1.0 / 2,3,1 / 3,4,1.5 / 4,ann,10.0")))
        .containsExactly("0-1 1", "0-2 1", "1-2 1", "2-3 1.5", "3-4 10");
  }

  @Test
  void gephisDirectionIsNoType() {
    assertThat(
            rows(
                labels(
                    "Source,Target,Type,Id,Label,Weight / 1,2,Undirected,0,kin,1 / 1,3,Directed,1,job,1")))
        .containsExactly("0-1 kin", "0-2 job");
    for (String lines :
        List.of(
            "Source,Target,Type / 1,2,Directed", "Source,Target,Weight,Type / 1,2,1,Directed")) {
      assertThatThrownBy(() -> labels(lines)).hasMessageContaining("--type-column");
    }
  }

  @Test
  void theLabelIsNeverACount() {
    Inputs named = edges("source,target,calls,Y / 1,2,5,1 / 2,3,6, / 3,4,7,2");
    Path table = named.edges().getFirst();
    ReadOptions options = ReadOptions.DEFAULTS.withColumn(Role.TYPE, "y");
    try (Store store = open(named.withReadOptions(options))) {
      assertThat(store.interactions().names()).containsExactly("calls");
      assertThat(Labels.read(table, options, store, workers).types()).containsExactly("1", "2");
    }
    try (Store store = open(named)) {
      assertThatThrownBy(() ->
              Labels.read(
                  file("l.csv", "source,target,y / 1,2,1"), ReadOptions.DEFAULTS, store, workers))
          .hasMessageContaining("given the answer");
    }
    try (Store store = open(edges("1,2,1 / 2,3,2"))) {
      assertThatThrownBy(() -> Labels.read(table, ReadOptions.DEFAULTS, store, workers))
          .hasMessageContaining("--type-column column3");
      assertThat(Labels.read(file("l.csv", "1,2,7"), ReadOptions.DEFAULTS, store, workers).types())
          .containsExactly("7");
    }
  }

  @Test
  void readsPeopleAndPairs() {
    try (Store store = open(edges(GRAPH))) {
      People people =
          People.read(
              file("people.txt", "bob / 2 / Cy Day / 2"), ReadOptions.DEFAULTS, store, workers);
      assertThat(people.toArray()).containsExactly(1, 5);
      assertThat(people.unknown()).isEqualTo(1);
      assertThatThrownBy(
              () -> People.read(file("people.txt", "77"), ReadOptions.DEFAULTS, store, workers))
          .hasMessageContaining("Nobody");

      Pairs pairs =
          Pairs.readWhole(
              file("pairs.csv", "Id Source Sink Id / 1 4 1 a / 2 007 ann b / 03 2 cy c"),
              ReadOptions.DEFAULTS,
              store,
              workers);
      assertThat(pairs.ends()).containsExactly(3, 0, -1, 4, 1, -1);
      assertThat(pairs.sourceId(1)).isEqualTo("007");
      assertThat(pairs.otherColumns()).containsExactly("Id", "Id");
      assertThat(pairs.otherCells(2)).containsExactly("03", "c");
    }
  }
}
