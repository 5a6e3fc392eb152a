package dev.kith.storage.ingest;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kith.storage.Store;
import dev.kith.storage.Workbench;
import dev.kith.storage.api.Inputs;
import dev.kith.storage.api.ReadOptions;
import dev.kith.storage.lists.Labels;
import dev.kith.storage.lists.Pairs;
import dev.kith.storage.read.OptOuts;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** An excluded id is removed from other cells too, and values that only resemble it stay. */
class RedactionTest extends Workbench {
  private ReadOptions exclude(String ids) {
    return ReadOptions.DEFAULTS.withExclude(file("list.txt", ids));
  }

  private Inputs createGraphExcluding(String id) {
    return edges("source,target / p,q / p,\"" + id + "\"").withReadOptions(exclude("id / " + id));
  }

  private Path getBadRowsFile() {
    return folder.resolve("bad.csv");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          ann       | ann                   | true
          ann       | Married to Ann.       | true
          ann       | bob;ann               | true
          ann       | ['bob', 'ann']        | true
          ann       | ann@example.org       | true
          ann lee   | with Ann  Lee's dog   | true
          a@x.org   | Ann <A@X.org>         | true
          user-4    | dm_user-4_user-5      | true
          #dee      | see #dee              | true
          张三       | 张三的家庭群            | true
          4915112345| call +4915112345      | true
          ann       | joanna                | false
          ann       | annette               | false
          ann lee   | ann                   | false
          user-4    | user-43               | false
          #dee      | dee                   | false
          42        | room 42               | false
          1234567   | 48.1234567            | false
          """)
  void redactsAttributesAndGroupNames(String id, String value, boolean redacted) {
    Inputs inputs =
        createGraphExcluding(id)
            .withNodes(file("nodes.csv", "id,note / p,\"" + value + "\" / q,other"))
            .withGroups(file("groups.csv", "group,person,name / g,p,\"" + value + "\""));
    try (Store store = open(inputs)) {
      assertThat(attributes(store).get("note")).containsExactly(redacted ? "?" : value, "other");
      assertThat(store.groups().names()).containsExactly(redacted ? "" : value);
    }
  }

  @Test
  void keepsAValueThatIsAnotherNodeOrTheHeaderOfTheList() {
    Inputs inputs =
        edges("source,target / ann,bob / ann-marie,bob")
            .withNodes(file("nodes.csv", "id,partner,role / bob,ann-marie,user"))
            .withReadOptions(exclude("user / ann"));
    try (Store store = open(inputs)) {
      assertThat(attributes(store).get("partner")).containsExactly("?", "ann-marie");
      assertThat(attributes(store).get("role")).containsExactly("?", "user");
    }
  }

  @ParameterizedTest
  @CsvSource({
    "partner_id, true", "spouse, true", "managerId, true", "invited_by, true", "twin_id, true",
    "age, false", "friends, false", "partner_age, false", "household_id, false", "n_user, false"
  })
  void redactsAShortNumberOnlyInAColumnThatRefersToPeople(String column, boolean redacted) {
    Inputs inputs =
        edges("source,target / 1,2 / 2,3 / 3,4 / 1,42")
            .withNodes(file("nodes.csv", "id," + column + " / 1,42 / 2,1 / 3,2 / 4,3"))
            .withReadOptions(exclude("42"));
    try (Store store = open(inputs)) {
      Object value = attributes(store).values().iterator().next().getFirst();
      assertThat(value.toString()).matches(redacted ? "\\?" : "42(\\.0)?");
    }
  }

  @Test
  void recognizesReferencesAmongSparseIdsByTheirValues() {
    Inputs inputs =
        edges("source,target,n,introduced_by / 101,202,420,420 / 303,404,1,101 / 101,420,1,0")
            .withNodes(
                file(
                    "nodes.csv", "id,x,kg / 101,420.0,420 / 202,101,80 / 303,404,101 / 404,303,70"))
            .withReadOptions(exclude("420"));
    try (Store store = open(inputs)) {
      assertThat(attributes(store).get("x")).containsExactly("?", 101f, 404f, 303f);
      assertThat(attributes(store).get("kg")).startsWith(420f);
      assertThat(describe(store)).startsWith("101-202 n=420.0 / ");
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          a@x   | a@x; b@x          | true
          a@x   | b@x a@x           | true
          a@x   | Ann <A@x>         | true
          a@x   | mailto:a@x        | true
          a@x   | A@X               | true
          carol | dan,carol         | true
          #dee  | dan; #dee         | true
          42    | 41;42             | true
          a@x   | a@x/b@x           | true
          a@x   | b@x&a@x           | true
          42    | 42 3              | true
          42    | 3/42              | true
          42    | 421 3             | false
          42    | 42.0              | true
          a@x   | b.a@x; a@x.org    | false
          ann   | ann-marie         | false
          ann   | ann lee           | false
          ann   | joanna; bob       | false
          42    | room 42           | false
          """)
  void dropsARowWhoseIdCellListsAnExcludedId(String id, String cell, boolean dropped) {
    Inputs inputs =
        edges("source,target / p,q / p,\"" + id + "\" / q,\"" + cell + "\"")
            .withReadOptions(exclude("id / " + id));
    assertThat(ingest(inputs).people()).isEqualTo(dropped ? 2 : 3);
  }

  @Test
  void badRowsAndTheirMessagesOmitTheId() {
    Inputs inputs =
        edges(
                "source,target,n / p,q,1 / p,carol,2 / q,r,1 / carol;q;3 / p,r,carol / p,r,1,Carol / p,joanna / p,s,1 / q,s,1")
            .withReadOptions(exclude("carol"));
    refusal(inputs).hasMessageContaining("line 6").hasMessageNotContaining("carol");
    ingest(inputs.withReadOptions(inputs.readOptions().withBadRows(getBadRowsFile())));
    assertThat(getBadRowsFile())
        .content()
        .doesNotContainIgnoringCase("carol")
        .contains("p,r,[excluded id]", "p,r,1,[excluded id]", "p,joanna");
  }

  @Test
  void removesTheIdFromBadRowsOfEarlierRuns() {
    ReadOptions options = ReadOptions.DEFAULTS.withBadRows(getBadRowsFile());
    Inputs inputs = edges("source,target / p,q / p,2");
    try (Store store = open(inputs)) {
      Path labels = file("labels.csv", "source,target,type / p,q,a / 2,,a / q,,a");
      Labels.read(labels, options, store, workers);
    }
    ingest(inputs.withReadOptions(options.withExclude(file("list.txt", "2"))));
    assertThat(getBadRowsFile()).content().contains("\"q,,a\"").doesNotContain("\"2,,a\"");
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void laterTablesOmitTheIdWithOrWithoutTheList(boolean withList) {
    Inputs inputs = edges("source,target / p,q / q,r / p,carol").withReadOptions(exclude("carol"));
    ReadOptions options =
        (withList ? inputs.readOptions() : ReadOptions.DEFAULTS).withBadRows(getBadRowsFile());
    try (Store store = open(inputs)) {
      Path labelsFile =
          file(
              "labels.csv",
              "source,target,type,reporter / p,q,a,p / p,carol,b,p / q,r,c,carol / ,q,a,carol / ,q,carol,p");
      Labels labels = Labels.read(labelsFile, options, store, workers);
      assertThat(labels.types()).containsExactly("a");
      assertThat(labels.summary().notEdgeExamples()).isEmpty();
      Path pairsFile =
          file(
              "pairs.csv",
              "source,target,note / Carol,p,x / p,q;carol,x / p,r,via carol / p,zed,x");
      Pairs pairs = Pairs.readWhole(pairsFile, options, store, workers);
      assertThat(pairs.size()).isEqualTo(2);
      assertThat(List.of(pairs.otherCells(0), pairs.otherCells(1)))
          .containsExactly(List.of(""), List.of("x"));
    }
    assertThat(getBadRowsFile()).content().contains("labels,").doesNotContain("carol");
    assertThat(notices).noneMatch(notice -> notice.contains("carol"));
  }

  @Test
  void aKindOrAColumnIsNeverNamedAfterADistinctiveId() {
    Inputs inputs =
        edges("source,target / p,q / p,u-17 / p,call")
            .withReadOptions(exclude("call / u-17 / zed"));
    Path kinds = file("kinds.csv", "source,target,kind / p,q,call / p,q,via u-17");
    assertThat(ingest(inputs.withInteractions(kinds)).interactions()).containsExactly("call");
    refusal(inputs.withNodes(file("nodes.csv", "id,u-17 / p,1")))
        .hasMessageContaining("column 2")
        .hasMessageNotContaining("u-17");
  }

  @Test
  void theManifestAndMessagesOmitAnIdOnAFirstLine() {
    Inputs inputs = edges("member,p / p,q / q,r").withReadOptions(exclude("member / zed"));
    ingest(inputs.withNodes(file("nodes.csv", "id,job / p,cook")));
    assertThat(store().resolve("manifest.json")).content().doesNotContain("member");
    refusal(
            edges("source,target / p,q / p,carol")
                .withReadOptions(exclude("carol"))
                .withNodes(file("nodes.csv", "xi,carol / yan,cook")))
        .hasMessageContaining("may be a header")
        .hasMessageNotContaining("carol");
  }

  @Test
  void rejectsAStoreThatHoldsANewlyListedIdInAnAttribute() {
    Inputs inputs =
        createGraphExcluding("zed").withNodes(file("nodes.csv", "id,partner / p,carol"));
    try (Store store = open(inputs)) {
      assertThatThrownBy(() -> OptOuts.requireAbsent(exclude("zed / carol"), store, workers))
          .hasMessageContainingAll("attributes", "Ingest again")
          .hasMessageNotContaining("carol");
    }
  }
}
