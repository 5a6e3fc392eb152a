package dev.kith.storage.read;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kith.storage.Store;
import dev.kith.storage.Workbench;
import dev.kith.storage.api.Inputs;
import dev.kith.storage.api.ReadOptions;
import dev.kith.storage.api.Role;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class OptOutsTest extends Workbench {
  private static final String GRAPH = "1,2 / 2,20 / 1,29";

  private ReadOptions excluding(String lines) {
    return ReadOptions.DEFAULTS.withExclude(file("out.csv", lines));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "id,user_id,opted_out_at / 1,20,2020-01-01 / 2,29,2020-01-02",
        "request_id,customer,date / 1,20,2020-01-01 / 2,29,2020-01-02",
        "id,subscriber / 1,20 / 2,29",
        "user_id,customer_id / 1,20 / 2,29",
        "0,20 / 1,29"
      })
  void twoColumnsOfIdsAreAmbiguous(String lines) {
    ReadOptions options = excluding(lines);
    refusal(edges(GRAPH).withReadOptions(options)).hasMessageContaining("--id-column");
    assertThat(graph(edges(GRAPH).withReadOptions(options.withColumn(Role.ID, "2"))))
        .isEqualTo("1-2");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        ",0 / 0,20 / 1,29",
        ",who / 7,20 / 9,29",
        "request_id,user_id / 1,20 / 2,29",
        "id,reason,created_at / 20,moved,1550136600 / 29,asked,1550136601",
        "20,2020-01-01 / 29,2020-01-02"
      })
  void findsTheOnlyColumnThatCanBeThePeople(String lines) {
    assertThat(graph(edges(GRAPH).withReadOptions(excluding(lines)))).isEqualTo("1-2");
  }

  @Test
  void aListThatCannotBeAboutAStoreIsRefused() {
    try (Store store = open(edges(GRAPH))) {
      assertThatThrownBy(() -> OptOuts.requireAbsent(excluding("020"), store, workers))
          .hasMessageContaining("Nobody in");
    }
    try (Store store = open(edges(GRAPH).withReadOptions(excluding("20")))) {
      assertThat(OptOuts.requireAbsent(excluding("20 / 77"), store, workers).getMatchCount())
          .isZero();
      assertThatThrownBy(
              () -> OptOuts.requireAbsent(excluding("user-20 / user-29"), store, workers))
          .hasMessageContaining("'user-20'");
    }
    try (Store store = open(edges("1,2 / 2,robot").withReadOptions(excluding("robot")))) {
      assertThat(OptOuts.requireAbsent(excluding("robot"), store, workers).getMatchCount())
          .isZero();
    }
  }

  @ParameterizedTest
  @CsvSource({"007, 7", "7, 007", "+4915, 4915", "Ann@x.org, ann@x.org", "52, 52.0"})
  void someoneListedInAnotherFormIsNotLeftIn(String inEdges, String listed) {
    Inputs inputs = edges("source,target / 1,2 / 2,20 / 1," + inEdges);
    refusal(inputs.withReadOptions(excluding("20 / " + listed)))
        .hasMessageContainingAll("'" + listed + "'", "'" + inEdges + "'");
    try (Store store = open(inputs.withReadOptions(excluding("20")))) {
      assertThatThrownBy(() -> OptOuts.requireAbsent(excluding("20 / " + listed), store, workers))
          .hasMessageContaining("'" + inEdges + "'");
    }
  }

  @Test
  void aLookalikeOfSomeoneWhoWasDroppedStays() {
    ReadOptions options = excluding("7");
    try (Store store = open(edges("1,7 / 1,007").withReadOptions(options))) {
      OptOuts.requireAbsent(options, store, workers);
      assertThat(describe(store)).isEqualTo("1-007");
    }
  }

  @Test
  void forgettingTheListDoesNotBringPeopleBack() {
    Inputs inputs = edges(GRAPH);
    ingest(inputs.withReadOptions(excluding("20")));
    refusal(inputs).hasMessageContaining("was built with --exclude");
    try (Store store = Store.open(store())) {
      assertThat(describe(store)).isEqualTo("1-2 / 1-29");
    }
  }
}
