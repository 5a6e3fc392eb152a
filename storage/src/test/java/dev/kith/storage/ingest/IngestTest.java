package dev.kith.storage.ingest;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kith.storage.Attribute;
import dev.kith.storage.Ids;
import dev.kith.storage.Store;
import dev.kith.storage.Workbench;
import dev.kith.storage.api.Filters;
import dev.kith.storage.api.IngestSummary;
import dev.kith.storage.api.Inputs;
import dev.kith.storage.api.Listener;
import dev.kith.storage.api.ReadOptions;
import dev.kith.storage.api.Role;
import dev.kith.storage.api.Sharing;
import dev.kith.storage.file.Folders;
import dev.kith.storage.format.Manifest;
import dev.kith.storage.task.Workers;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class IngestTest extends Workbench {
  @Test
  void equalsAPlainOracleAtAnyThreadCountAndRowOrder() throws IOException {
    Random random = new Random(7);
    List<String> rows = new ArrayList<>();
    Map<List<Integer>, BigDecimal[]> oracle =
        new TreeMap<>(
            Comparator.<List<Integer>, Integer>comparing(List::getFirst)
                .thenComparing(List::getLast));
    for (int i = 0; i < 150_000; i++) {
      int a = 70_001 * (int) (3000 * Math.pow(random.nextDouble(), 3));
      int b = 70_001 * (int) (3000 * Math.pow(random.nextDouble(), 3));
      float[] counts = {
        random.nextInt(2),
        random.nextInt(5) == 0 ? random.nextInt(50) : 0,
        random.nextInt(3) == 0 ? random.nextFloat() : 0
      };
      rows.add(a + "," + b + "," + (int) counts[0] + "," + (int) counts[1] + "," + counts[2]);
      if (a != b) {
        BigDecimal[] sums =
            oracle.computeIfAbsent(
                List.of(Math.min(a, b), Math.max(a, b)),
                _ -> new BigDecimal[] {BigDecimal.ZERO, BigDecimal.ZERO, BigDecimal.ZERO});
        Arrays.setAll(sums, column -> sums[column].add(new BigDecimal((double) counts[column])));
      }
    }
    StringJoiner expected = new StringJoiner(" / ");
    oracle.forEach((pair, sums) ->
        expected.add(
            pair.getFirst()
                + "-"
                + pair.getLast()
                + IntStream.range(0, 3)
                    .mapToObj(column ->
                        sums[column].signum() == 0
                            ? ""
                            : " " + "abc".charAt(column) + "=" + sums[column].floatValue())
                    .collect(Collectors.joining())));

    Set<String> fingerprints = new HashSet<>();
    for (int threads : new int[] {1, 2, 7}) {
      Collections.shuffle(rows, random);
      Folders.delete(store());
      try (Workers some = new Workers(threads, Listener.NONE)) {
        Ingest.run(
            edges("source,target,a,b,c / " + String.join("\n", rows)),
            store(),
            folder,
            Sharing.OWNER,
            some);
      }
      try (Store store = Store.open(store())) {
        assertThat(describe(store)).isEqualTo(expected.toString());
        fingerprints.add(store.fingerprint());
      }
    }
    assertThat(fingerprints).hasSize(1);
  }

  @Test
  void onePersonMayHaveMostOfALog() {
    int times = SortKeys.MOST_ON_HEAP / 4 + 1;
    assertThat(graph(edges("1,3,0\n2,1,1\n1,2,0\n1,4,0\n".repeat(times))))
        .isEqualTo("1-2 column3=" + (float) times + " / 1-3 / 1-4");
  }

  @Test
  void usesTheNarrowestExactType() {
    assertThat(graph(edges("source,target,a,b,c,d / 1,2,255,255,65535,0.5 / 2,1,0,1,1,0")))
        .isEqualTo("1-2 a=255.0 b=256.0 c=65536.0 d=0.5");
    assertThat(Manifest.read(store()).counts())
        .extracting(Manifest.Count::bytes)
        .containsExactly(1, 2, 4, 4);
  }

  @Test
  void idsOffTheHeapGiveTheSameStore() {
    Random random = new Random(3);
    Supplier<String> id =
        () -> {
          int person = random.nextInt(40_000);
          return person % 3 == 0
              ? Long.toString(person * 1_000_003L)
              : "a long common prefix " + "é".repeat(person % 7 == 0 ? person / 100 : 1) + person;
        };
    Inputs inputs =
        edges(
            "source,target / "
                + Stream.generate(() -> id.get() + "," + id.get())
                    .limit(40_000)
                    .collect(Collectors.joining("\n")));
    Ingest.run(inputs, folder.resolve("small"), folder, Sharing.OWNER, workers, 100_000);
    assertThat(notices).anyMatch(notice -> notice.contains("did not all fit the heap"));
    try (Store onHeap = open(inputs);
        Store offHeap = Store.open(folder.resolve("small"))) {
      assertThat(offHeap.fingerprint()).isEqualTo(onHeap.fingerprint());
      Ids ids = onHeap.ids();
      assertThat(IntStream.range(ids.integerCount(), onHeap.people()).mapToObj(ids::id).toList())
          .isSorted()
          .doesNotHaveDuplicates();
      assertThat(IntStream.range(0, onHeap.people()))
          .allMatch(person -> ids.find(ids.id(person)) == person);
      assertThat(List.of(ids.find("a"), ids.find("1"), ids.find("zz"))).containsOnly(-1);
    }
  }

  @Test
  void idsWithOneHashStayApart() {
    TextIds ids = new TextIds();
    ids.put(5, "ann", 70_000);
    ids.put(5, "bob", 1);
    ids.put(6, "cy", 2);
    assertThat(List.of(ids.get(5, "ann"), ids.get(5, "bob"), ids.get(6, "cy"), ids.get(5, "di")))
        .containsExactly(70_000, 1, 2, -1);
  }

  @Test
  void chronicleCannotReportUsage() {
    assertThat(System.getProperty("java.class.path"))
        .contains("chronicle-map")
        .doesNotContain("chronicle-analytics");
    assertThatThrownBy(() -> Class.forName("net.openhft.chronicle.analytics.Analytics"))
        .isInstanceOf(ClassNotFoundException.class);
    OffHeapAccess.prepare();
    assertThat(System.getProperty("chronicle.analytics.disable")).isEqualTo("true");
  }

  @Test
  void addsInteractionsWideOrLong() {
    Inputs inputs =
        edges("source,target,like / 1,2,1 / 2,3,0")
            .withInteractions(
                file("wide.csv", "source,target,Like,call / 2,1,2,5 / 1,3,1,1 / 1,9,1,1"),
                file("long.csv", "source,target,kind,count / 3,2,Gift,4 / 2,3,gift ,1"),
                file("log.csv", "source,target,kind / 1,2,call"));
    assertThat(graph(inputs)).isEqualTo("1-2 call=6.0 like=3.0 / 2-3 gift=5.0");
    assertThat(ingest(inputs))
        .extracting(
            IngestSummary::unknownPeopleRows, IngestSummary::nonEdgeRows, IngestSummary::people)
        .containsExactly(1L, 1L, 3);
    assertThat(graph(inputs.withFilters(Filters.NONE.withColumns(List.of("GIFT")))))
        .isEqualTo("1-2 / 2-3 gift=5.0");
    refusal(inputs.withFilters(Filters.NONE.withColumns(List.of("gifts"))))
        .hasMessageContaining("--columns names 'gifts'");
    refusal(inputs.withInteractions(file("other.csv", "source,target,n / u1,u2,1")))
        .hasMessageContaining("'u1'")
        .hasMessageContaining("'1'");
  }

  @Test
  void readsAttributes() {
    Path nodes =
        file(
            "nodes.csv",
            "Age,ID,City,school_id,unused / 30,1,Paris,7, / NA,2,paris ,7, / \\N,3,PARIS,8, / ,4,Paris,, / 4.5,5,Rome,, / 4.5,5,Oslo,,");
    try (Store store = open(edges("1,2 / 3,4 / 4,6").withNodes(nodes))) {
      assertThat(attributes(store))
          .isEqualTo(
              Map.of(
                  "age",
                  List.of(30f, "?", "?", "?", 4.5f, "?"),
                  "city",
                  List.of("Paris", "Paris", "Paris", "Paris", "?", "?"),
                  "school_id",
                  List.of("7", "7", "8", "?", "?", "?"),
                  "unused",
                  Collections.nCopies(6, "?")));
      assertThat(store.attributes().getLast()).isInstanceOf(Attribute.Numeric.class);
      assertThat(store.summary())
          .extracting(
              IngestSummary::unknownPeopleRows,
              IngestSummary::peopleWithoutTies,
              IngestSummary::conflictingAttributes)
          .containsExactly(2L, 1, 1L);
    }
    refusal(edges("u1,u2").withNodes(nodes)).hasMessageContaining("No row of nodes");
  }

  @Test
  void aWordAmongNumbersIsNotPassedOver() {
    Inputs inputs =
        edges("1,2").withNodes(file("nodes.csv", "id,kids / 1,0 / 2,1 / 3,2 / 4,3 / 5,4+"));
    refusal(inputs)
        .hasMessageContaining("line 6: in column 'kids'")
        .hasMessageContaining("--categories");
    try (Store store = open(inputs.withFilters(Filters.NONE.withCategories(List.of("kids"))))) {
      assertThat(attributes(store).get("kids")).containsExactly("0", "1", "2", "3", "4+");
    }
  }

  @Test
  void longCodesStayApart() {
    Path nodes =
        file(
            "nodes.csv",
            "id,home,birthday,income / 1,440305000100,19900101,900 / 2,440305000101,19900103,25000001 / 3,440305000100.0,,70 / 4,?,,");
    try (Store store = open(edges("1,2 / 3,4").withNodes(nodes))) {
      assertThat(attributes(store))
          .isEqualTo(
              Map.of(
                  "home", List.of("440305000100", "440305000101", "440305000100", "?"),
                  "birthday", List.of(19900100f, 19900104f, "?", "?"),
                  "income", List.of(900f, 25e6f, 70f, "?")));
      assertThat(((Attribute.Text) store.attributes().get(1)).code(3)).isEqualTo(-1);
    }
    assertThat(notices).singleElement().asString().contains("'home' is read as text");
  }

  @Test
  void saysWhenWordsMakeTextOfNumbers() {
    ingest(edges("1,2").withNodes(file("nodes.csv", "id,age / 1,30 / 2,unknown / 3,40")));
    assertThat(notices).singleElement().asString().contains("'age' is read as text");
  }

  @Test
  void nodesWithTwoIdsAreAmbiguous() {
    Inputs inputs = edges("1,2").withNodes(file("nodes.csv", "id,user_id,age / 1,2,30 / 2,1,40"));
    refusal(inputs).hasMessageContaining("--id-column");
    try (Store store =
        open(inputs.withReadOptions(ReadOptions.DEFAULTS.withColumn(Role.ID, "user_id")))) {
      assertThat(attributes(store).get("age")).containsExactly(40f, 30f);
    }
    assertThat(
            ingest(inputs.withNodes(file("nodes.csv", "id,username / 1,ann / 2,bob"))).attributes())
        .containsExactly("username");
  }

  @Test
  void dropsPeopleWhoOptedOutFromEverything() throws IOException {
    ReadOptions options =
        ReadOptions.DEFAULTS
            .withExclude(file("out.txt", "cy / nobody"))
            .withBadRows(folder.resolve("bad.csv"));
    Inputs inputs =
        edges("source,target / ann,bob / bob,cy / cy,di / cy,")
            .withNodes(file("nodes.csv", "id,job / ann,cook / cy,spy"))
            .withReadOptions(options);
    try (Store store = open(inputs)) {
      assertThat(describe(store)).isEqualTo("ann-bob");
      assertThat(store.people()).isEqualTo(2);
      assertThat(((Attribute.Text) store.attributes().getFirst()).values()).containsExactly("cook");
      assertThat(store.summary().dropped())
          .extracting(IngestSummary.Dropped::excludedPeople, IngestSummary.Dropped::excludedRows)
          .containsExactly(1, 4L);
    }
    assertThat(Files.readAllLines(folder.resolve("bad.csv"))).hasSize(1);
    assertThat(
            graph(Inputs.ofEdges(file("g.adjlist", "ann cy bob / cy di")).withReadOptions(options)))
        .isEqualTo("ann-bob");
    assertThat(
            graph(
                edges("source,target / 1,2 / 2,cy / 2,3")
                    .withReadOptions(options.withExclude(file("mixed.txt", "cy / 3 / 4")))))
        .isEqualTo("1-2");
    Folders.delete(store());
    refusal(edges("1,2").withReadOptions(options))
        .hasMessageContaining("'cy'")
        .hasMessageContaining("'1'");
    refusal(edges("1,2").withReadOptions(options.withExclude(file("row.txt", "1,2,3"))))
        .hasMessageContaining("one id on each line");
  }

  @Test
  void filtersByCountAndDegree() {
    Inputs inputs =
        edges("source,target,a,b / 1,2,1,0 / 2,1,0,1 / 2,3,1,0 / 0,1,2,0 / 0,2,2,0 / 0,3,2,0");
    Filters filters = Filters.NONE.withMinCount(2).withMaxDegree(2);
    assertThat(graph(inputs.withFilters(filters))).isEqualTo("1-2 a=1.0 b=1.0");
    assertThat(ingest(inputs.withFilters(filters)).dropped())
        .isEqualTo(new IngestSummary.Dropped(0, 0, 0, 1, 1, 3));
    assertThat(graph(edges("1,2 / 2,1 / 2,3").withFilters(filters))).isEqualTo("1-2");
    refusal(edges("1,2").withFilters(filters)).hasMessageContaining("--min-count");
  }

  @Test
  void filtersByTime() {
    Filters april =
        Filters.NONE.withPeriod(
            Instant.parse("2019-04-01T00:00:00Z"), Instant.parse("2019-05-01T00:00:00Z"));
    assertThat(
            graph(
                edges("source,target,time / 1,2,2019-03-31 23:59 / 2,3,2019-04-01 / 3,4,2019-05-01")
                    .withFilters(april)))
        .isEqualTo("2-3 rows=1.0");
    String unclear = "source,target,date / " + "1,2,03/04/2019 / ".repeat(20_000);
    refusal(edges(unclear).withFilters(april))
        .hasMessageContaining("line 2:")
        .hasMessageContaining("--time-format");
    assertThat(graph(edges(unclear + "2,3,13/03/2019").withFilters(april)))
        .isEqualTo("1-2 rows=20000.0");
    refusal(edges("1,2").withFilters(april)).hasMessageContaining("--time-column");
  }
}
