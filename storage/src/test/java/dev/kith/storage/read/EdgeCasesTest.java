package dev.kith.storage.read;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kith.storage.Store;
import dev.kith.storage.Workbench;
import dev.kith.storage.api.Filters;
import dev.kith.storage.api.IngestSummary;
import dev.kith.storage.api.Inputs;
import dev.kith.storage.api.ReadOptions;
import dev.kith.storage.api.Role;
import dev.kith.storage.api.TableSummary;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class EdgeCasesTest extends Workbench {
  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      quoteCharacter = '`',
      textBlock =
          """
          5 404000000 / 7 9 => 5-404000000 / 7-9
          1234567890123456789012,8278000000 => 8278000000-1234567890123456789012
          9223372036854775807,-9223372036854775808 / 9223372036854775808,-0 => -9223372036854775808-9223372036854775807 / -0-9223372036854775808
          007,7 / +8613800000000,@ann => 7-007 / +8613800000000-@ann
          ann#1 bob / # note / bob cy => ann#1-bob / bob-cy
          ann,bob / bob,cy / cy,ann => ann-bob / ann-cy / bob-cy
          caller,callee / 1,2 => 1-2
          left,right / 1,2 => 1-2
          1,2, / 2,3, => 1-2 / 2-3
          1   2 / 2\t3 => 1-2 / 2-3
          ann bob / bob\tcy => ann-bob / bob-cy
          Ann Lee\tBob Ray / Bob Ray\tCy => Ann Lee-Bob Ray / Bob Ray-Cy
          Ann Lee,Bob Ray / Bob Ray,Cy Day => Ann Lee-Bob Ray / Bob Ray-Cy Day
          Weight,TARGET,Source / 5,2,1 => 1-2 weight=5.0
          source,target,label,type,class,id,edge_id,groupId / 1,2,1,1,1,1,1,1 => 1-2
          source,target,time / 1,2,7 / 2,1,8 => 1-2 rows=2.0
          source,target,talk_time,created_at / 1,2,60,1550136600 => 1-2 rows=1.0 talk_time=60.0
          1 2 1550136600 / 1 2 1550136700 => 1-2 rows=2.0
          source,target,n / 1,2, / 2,3,NA / 3,4,1.5 => 1-2 / 2-3 / 3-4 n=1.5
          source,target,note,met / 1,2,hi,TRUE / 2,3,there,false => 1-2 met=1.0 / 2-3
          source;target;n / 1;2;0,5 / 2;3;1.234,5 / 3;4;1.000 => 1-2 n=0.5 / 2-3 n=1234.5 / 3-4 n=1000.0
          source,target,n / 1,2,"1,234.5" / 2,3,"2,000" => 1-2 n=1234.5 / 2-3 n=2000.0
          1 2 0,5 / 2 3 1,5 => 1-2 column3=0.5 / 2-3 column3=1.5
          1, 2 / 2, 3 => 1-2 / 2-3
          source, target / ann, "Ray, Bob" => Ray, Bob-ann
          source,target / ann,\t"Ray,Bob"\t => Ray,Bob-ann
          sep=; / source;target / a,b;c => a,b-c
          Friends, as of May / Exported by,ann /  / source,target / 1,2 / , / 2,3 => 1-2 / 2-3
          My friends / one,other / 1,2 / 2,3 => 1-2 / 2-3
          ,source,target / 0,5,6 / 1,6,7 => 5-6 / 6-7
          ,0,1 / 0,5,6 / 1,6,7 => 5-6 / 6-7
          `# weight target source / 3 1 2` => 1-2 weight=3.0
          source,target / 1,2 / source,target / 2,3 => 1-2 / 2-3
          user1,user2 / user3,user4 => user1-user2 / user3-user4
          user1,user2 / ann,bob => ann-bob
          u17,u4 / u9,u250 => u17-u4 / u250-u9
          user_id,friend_id / ann,bob => ann-bob
          t.src,t.dst / ann,bob => ann-bob
          :START_ID(P)|:END_ID(P)|:TYPE / ann|bob|KNOWS => ann-bob
          Person.id|Person.id / 1|2 => 1-2
          source,target / 1,2.0 / 2,3.0 => 1-2 / 2-3
          1.0,1 / 1.10,1.1 => 1-1.0 / 1.1-1.10
          source,target / "NULL","a ""b""\" => NULL-a "b"
          source,target / ann,"a \\"b\\" c" => a "b" c-ann
          source,target / '=1+1,'tis => 'tis-=1+1
          %%MatrixMarket matrix coordinate real general / % note / 3 3 2 / 1 2 0.5 / 2 3 2e0 => 1-2 weight=0.5 / 2-3 weight=2.0
          % sym positive / % 2 3 3 / 1 2 3 10 / 1 2 4 11 => 1-2 rows=2.0 weight=7.0
          """)
  void readsAsACleanFileWould(String lines, String expected) {
    assertThat(graph(edges(lines))).isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      quoteCharacter = '`',
      textBlock =
          """
          x,y1 / ann,bob / bob,cy => line 1: .*--header or --no-header
          1,2 / 3 / 4,5 => line 2: there is 1 field
          3 / 1,2 / 4,5 => line 1: there is 1 field
          1 2 / 3 4 / 4 5 6 => line 3: .*--format adjlist
          source,target,n / 1,2,3 / 2,3 => line 3: there are 2 fields
          1,2 / ,3 => line 2: .*the id is empty
          `# note /  / 1,2 / 3,NULL` => line 4: .*the id is null
          1,2 / \\N,3 => line 2: .*the id is null
          1,2 / 1.23457E+18,3 => line 2: .*rounded
          source,target,n / 1,2,-1 => line 2: in column 'n', '-1' is not a count
          source,target,n / 1,2,1 / 2,3,NaN => line 3: in column 'n'
          source,target,n / 1,2,Infinity => line 2: in column 'n'
          source,target,n / 1,2,1e99 => line 2: in column 'n'
          source,target,n / 1,2,1e30 / 2,3,2e30 => line 3: in column 'n'.* to 1e30
          year,a,b / 2020,1,2 / 2021,2,3 => --source-column
          source,target,n / 1,2,4 / 2,3,5 kg => line 3: in column 'n'
          source;target;n / 1;2;1,234 => line 2: .*--decimal
          source;target;n / 1;2;1.234 => line 2: .*--decimal
          source,target,n,N / 1,2,3,4 => same name
          source,weight / 1,2 => --source-column
          Id,Source / 1,2 => --source-column
          id,a,b / 1,2,3 => --source-column
          2019-02-14,1,2 => --source-column
          1 / 2 => only one column
          1,2 / #N/A,3 => line 2: .*the id is null
          "1",2 / #VALUE!,3 => line 2: .*spreadsheet's error
          `#REF!,3 / 1,2` => line 1: .*spreadsheet's error
          1,2 / 3,#DIV/0! => line 2: .*spreadsheet's error
          source,target => no edges: it is empty
          1,1 => no edges: every row ties
          `# only a comment` => is empty
          1,2 / 3,"4 / 5,6 => line 2: a quoted field is never closed
          {"source": 1, "target": 2} => not a table
          <?xml version="1.0"?> => not a table
          %%MatrixMarket matrix coordinate pattern general / 3 3 2 / 1 2 => says that it has 2 rows, but it has 1
          %%MatrixMarket matrix coordinate pattern general / 3 4 1 / 1 2 => square
          % bip unweighted / 1 2 => bipartite
          """)
  void refusesWithTheCauseAndLeavesNothing(String lines, String message) throws IOException {
    refusal(edges(lines))
        .hasMessageContaining("edges.csv")
        .hasMessageMatching("(?s).*" + message + ".*");
    assertThat(names(folder)).containsExactly("edges.csv");
  }

  @Test
  void countsRepeatsAndLoops() {
    IngestSummary summary = ingest(edges("1 2 / 2 1 / 1 2 / 3 3"));
    assertThat(
            List.of(
                (long) summary.people(), summary.edges(), summary.repeats(), summary.selfLoops()))
        .containsExactly(3L, 1L, 2L, 1L);
    assertThat(graph(edges("1 2 5 / 2 1 6"))).isEqualTo("1-2 column3=11.0");
  }

  @Test
  void accountsForWhatItUnderstood() {
    IngestSummary summary = ingest(edges("# note / to;from;calls;label / 1;2;1;x / 1;3;1;y"));
    TableSummary table = summary.tables().getFirst();
    assertThat(table.format()).isEqualTo("semicolon-separated");
    assertThat(table.columns())
        .extracting(TableSummary.Column::role)
        .containsExactly(Role.TARGET, Role.SOURCE, Role.COUNT, Role.IGNORED);
    assertThat(table.rows()).isEqualTo(2);
    assertThat(table.skippedLines()).isEqualTo(1);
    assertThat(summary.highestDegrees())
        .startsWith(new IngestSummary.Degree("1", 2), new IngestSummary.Degree("2", 1));
  }

  @Test
  void optionsSettleWhatIsAmbiguous() {
    ReadOptions defaults = ReadOptions.DEFAULTS;
    Inputs unclear = edges("x,y1 / ann,bob");
    assertThat(graph(unclear.withReadOptions(defaults.withHeader(ReadOptions.Header.PRESENT))))
        .isEqualTo("ann-bob");
    assertThat(graph(unclear.withReadOptions(defaults.withHeader(ReadOptions.Header.ABSENT))))
        .isEqualTo("ann-bob / x-y1");
    assertThat(
            graph(
                edges("id,a,b / 1,x,y")
                    .withReadOptions(
                        defaults.withColumn(Role.SOURCE, "A").withColumn(Role.TARGET, "b"))))
        .isEqualTo("x-y");
    assertThat(
            graph(
                edges("20 1 2")
                    .withReadOptions(
                        defaults.withColumns(
                            Map.of(Role.TIME, "1", Role.SOURCE, "2", Role.TARGET, "3")))))
        .isEqualTo("1-2 rows=1.0");
    assertThat(graph(edges("1;2;1,234").withReadOptions(defaults.withDecimalMark(','))))
        .isEqualTo("1-2 column3=1.234");
    assertThat(graph(edges("1:2").withReadOptions(defaults.withSeparator(':')))).isEqualTo("1-2");
    assertThat(graph(edges("NA,2.0").withReadOptions(defaults.withExactIds(true))))
        .isEqualTo("2.0-NA");
    refusal(edges("source,target / 1,2").withReadOptions(defaults.withColumn(Role.SOURCE, "who")))
        .hasMessageContaining("no column 'who'");
  }

  private static String twentyRows(IntFunction<String> row) {
    return IntStream.range(0, 20).mapToObj(row).collect(Collectors.joining(" / "));
  }

  @Test
  void aConstantOrARowNumberIsNotTakenForAPerson() {
    ReadOptions named =
        ReadOptions.DEFAULTS.withColumns(Map.of(Role.SOURCE, "2", Role.TARGET, "3"));
    for (String lines :
        List.of(
            twentyRows(i -> i + "," + i / 4 + "," + (50 + i)),
            twentyRows(i -> "2020," + i + "," + (50 + i)),
            "wave,a,b / " + twentyRows(i -> "3," + i / 4 + "," + (50 + i)))) {
      refusal(edges(lines)).hasMessageContaining("--source-column");
      assertThat(graph(edges(lines).withReadOptions(named))).startsWith("0-50 ");
    }
    assertThat(graph(edges(twentyRows(i -> "0," + (i + 1) + "," + (50 + i)))))
        .startsWith("0-1 column3=50.0 / 0-2");
    assertThat(graph(edges(twentyRows(i -> i + "," + (i + 1) + ",1"))))
        .startsWith("0-1 column3=1.0 / 1-2");
  }

  @Test
  void aCountThatBeginsWithARunOfNullsIsNotLost() {
    assertThat(graph(edges("1\u00012\u0001\\N / ".repeat(1500) + "2\u00013\u00014")))
        .isEqualTo("1-2 / 2-3 column3=4.0");
    assertThat(graph(edges("1,2,,0 / ".repeat(1500) + "2,3,4,0")))
        .isEqualTo("1-2 / 2-3 column3=4.0");
    Inputs late = edges("1,2, / ".repeat(1500) + "2,3,4");
    refusal(late).hasMessageContaining("line 1501").hasMessageContaining("--columns");
    assertThat(graph(late.withFilters(Filters.NONE.withColumns(List.of("column3")))))
        .isEqualTo("1-2 / 2-3 column3=4.0");
    refusal(edges("1,2").withNodes(file("nodes.csv", "1,30, / ".repeat(1500) + "2,40,7")))
        .hasMessageContaining("--attributes");
  }

  @Test
  void readsAdjacencyListsOfAnyLength() {
    assertThat(graph(Inputs.ofEdges(file("g.adjlist", "# by hand / 1 2 3 / 2: 3 / 4"))))
        .isEqualTo("1-2 / 1-3 / 2-3");
    String friends =
        IntStream.rangeClosed(1, 300_000)
            .mapToObj(Integer::toString)
            .collect(Collectors.joining("\t"));
    ReadOptions list = ReadOptions.DEFAULTS.withFormat(ReadOptions.Format.ADJLIST);
    IngestSummary summary = ingest(edges("0\t" + friends + " / 1\t2 / -5").withReadOptions(list));
    assertThat(summary.highestDegrees().getFirst())
        .isEqualTo(new IngestSummary.Degree("0", 300_000));
    assertThat(List.of(summary.edges(), summary.selfLoops(), (long) summary.peopleWithoutTies()))
        .containsExactly(300_001L, 0L, 1L);
    refusal(edges("0\t" + friends + " / 1\tNULL").withReadOptions(list))
        .hasMessageContaining("line 2:");
  }

  @Test
  void pointsOutIdsThatLookLikeMistakes() {
    ingest(edges("1,2 / 3,4 / Total,4"));
    ingest(edges("ann,bob / bob,Ann"));
    assertThat(notices)
        .satisfiesExactly(
            notice -> assertThat(notice).contains("'Total'"),
            notice -> assertThat(notice).contains("'Ann' and 'ann'"));
  }

  @Test
  void keepsATextIdThatComesLate() {
    String rows =
        IntStream.range(0, 100_000)
            .mapToObj(i -> i + "," + (i + 1))
            .collect(Collectors.joining("\n"));
    try (Store store = open(edges(rows + " / 007,7"))) {
      assertThat(store.ids().id(store.people() - 1)).isEqualTo("007");
      assertThat(store.graph().findArc(store.ids().find("007"), store.ids().find("7")))
          .isNotNegative();
    }
  }

  @Test
  void refusesWhatIsPastALimit() {
    refusal(edges("1,2 / 3," + "x".repeat(3 * Limits.LINE_CHARS)))
        .hasMessageContaining("line 2: the line is longer than the limit");
    refusal(edges("x".repeat(3 * Limits.LINE_CHARS)))
        .hasMessageContaining("line 1: the line is longer than the limit");
    refusal(edges("1,".repeat(Limits.COLUMNS + 1))).hasMessageContaining("the limit is 10,000");
    refusal(edges("1,2" + ",1".repeat(Limits.COUNT_COLUMNS + 1)))
        .hasMessageContaining("limit of 1,000 columns");
    refusal(edges("1,2 / 3," + "x".repeat(Limits.ID_CHARS + 1)))
        .hasMessageContaining("the id is longer");
  }
}
