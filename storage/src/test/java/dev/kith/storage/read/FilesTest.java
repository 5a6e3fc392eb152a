package dev.kith.storage.read;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.APPEND;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.github.luben.zstd.Zstd;
import dev.kith.storage.Workbench;
import dev.kith.storage.api.Filters;
import dev.kith.storage.api.IngestSummary;
import dev.kith.storage.api.Inputs;
import dev.kith.storage.api.Listener;
import dev.kith.storage.api.Progress;
import dev.kith.storage.api.ReadOptions;
import dev.kith.storage.api.UsageException;
import dev.kith.storage.task.Workers;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class FilesTest extends Workbench {
  private static final byte[] MANY_ROWS =
      IntStream.range(0, 40_000)
          .mapToObj(i -> i + "," + (i + 1) + "\n")
          .collect(Collectors.joining())
          .getBytes(UTF_8);

  @Test
  void readsAFolderOfPartsAsOneTable() {
    Path first = file("t/year=2019/part-0.csv", "source,target,calls / 1,2,3");
    file("t/year=2020/month=1/part-0.csv", "Calls,Target,Source,gifts / 4,1,2,9");
    file("t/part-1.csv", new byte[0]);
    file("t/part-2.csv", "source,target,calls");
    file("t/_SUCCESS", new byte[0]);
    file("t/.part-0.csv.crc", new byte[] {0, 1, 2});
    file("t/_temporary/part-9.csv", "8,9");
    assertThat(graph(Inputs.ofEdges(folder.resolve("t"), first, folder.resolve("t/../t"))))
        .isEqualTo("1-2 calls=7.0 gifts=9.0");
  }

  @Test
  void partsWithoutAHeaderTakeThatOfTheFirst() {
    assertThat(
            graph(
                Inputs.ofEdges(file("xaa", "n,source,target / 5,ann,bob"), file("xab", "6,cy,di"))))
        .isEqualTo("ann-bob n=5.0 / cy-di n=6.0");
  }

  @Test
  void folderNamesGiveKindsAndDates() {
    file("i/kind=like/dt=2019-01-01/part-0", "source,target / 1,2");
    file("i/kind=call/dt=2019-02-01/part-0", "source,target / 1,2 / 2,1");
    Inputs inputs = edges("1,2").withInteractions(folder.resolve("i"));
    assertThat(graph(inputs)).isEqualTo("1-2 call=2.0 like=1.0");
    assertThat(
            graph(
                inputs.withFilters(
                    Filters.NONE.withPeriod(Instant.parse("2019-01-15T00:00:00Z"), null))))
        .isEqualTo("1-2 call=2.0");
  }

  @ParameterizedTest
  @CsvSource({"_delta_log/0.json, Delta", "metadata/v1.metadata.json, Iceberg"})
  void refusesTablesThatKeepOldVersions(String marker, String name) {
    file("t/data/part-0.csv", "1,2");
    file("t/" + marker, "{}");
    refusal(Inputs.ofEdges(folder.resolve("t")))
        .hasMessageContaining(name)
        .hasMessageContaining("counted twice");
  }

  @Test
  void namesWhatIsWrongWithTheBytes() throws IOException {
    byte[] gzip = gzip(MANY_ROWS);
    byte[] zstd = Zstd.compress(MANY_ROWS);
    refusal(Inputs.ofEdges(file("a.gz", Arrays.copyOf(gzip, gzip.length - 9))))
        .hasMessageContaining("truncated");
    refusal(Inputs.ofEdges(file("a.zst", Arrays.copyOf(zstd, zstd.length - 9))))
        .hasMessageContaining("truncated");
    refusal(
            Inputs.ofEdges(
                file("a.csv", (new String(MANY_ROWS, UTF_8) + "1,Zoë\n").getBytes(ISO_8859_1))))
        .hasMessageContaining("line 40001: the bytes are not UTF-8")
        .hasMessageContaining("--encoding");
    refusal(Inputs.ofEdges(file("b.csv", "1,2\n".getBytes(UTF_16LE))))
        .hasMessageContaining("--encoding");
    refusal(Inputs.ofEdges(file("c.csv", new byte[0]))).hasMessageContaining("c.csv is empty");
    refusal(Inputs.ofEdges(file("d.xlsx", new byte[] {'P', 'K', 3, 4, 0})))
        .hasMessageContaining("Excel");
    refusal(Inputs.ofEdges(folder.resolve("missing.csv")))
        .hasMessageContaining("missing.csv: no such file");
    assertThat(store()).doesNotExist();
  }

  @Test
  void progressEndsAtTheSizeOfTheFiles() throws IOException {
    List<Path> files = List.of(file("a.gz", gzip(MANY_ROWS)), resource("parquet/zstd.parquet"));
    AtomicReference<Progress> last = new AtomicReference<>();
    try (Workers watched =
        new Workers(
            2,
            new Listener() {
              @Override
              public void progress(Progress progress) {
                last.set(progress);
              }
            })) {
      new Table(Shape.EDGES, files, ReadOptions.DEFAULTS, watched)
          .read(layout -> layout, () -> (_, _) -> {});
    }
    assertThat(last.get().done())
        .isEqualTo(last.get().total())
        .isEqualTo(Files.size(files.get(0)) + Files.size(files.get(1)));
  }

  @Test
  void readsEveryMemberOfAJoinedGzip() throws IOException {
    Path joined = file("a.gz", gzip(MANY_ROWS));
    Files.write(joined, gzip("-1,-2".getBytes(UTF_8)), APPEND);
    assertThat(ingest(Inputs.ofEdges(joined)).edges()).isEqualTo(40_001);
  }

  @Test
  void aLaterGzipMemberThatIsCutOrDamagedIsNotTheEnd() throws IOException {
    byte[] member = gzip("-1,-2".getBytes(UTF_8));
    List<byte[]> damaged = new ArrayList<>();
    for (int i = 1; i < member.length; i++) {
      damaged.add(Arrays.copyOf(member, i));
    }
    for (int i : new int[] {0, 1, 2, 11, member.length - 5}) {
      damaged.add(member.clone());
      damaged.getLast()[i] ^= 0x40;
    }
    for (byte[] tail : damaged) {
      Path joined = Files.write(file("a.gz", gzip("1,2\n".getBytes(UTF_8))), tail, APPEND);
      refusal(Inputs.ofEdges(joined)).hasMessageContaining("truncated or damaged");
    }
  }

  @Test
  void gzipMembersMayEndAnywhereInARead() throws IOException {
    ByteArrayOutputStream joined = new ByteArrayOutputStream();
    for (String member : List.of("ab", "", "cd", "")) {
      joined.write(gzip(member.getBytes(UTF_8)));
    }
    for (int size = 1; size <= joined.size(); size++) {
      int most = size;
      InputStream pipe =
          new ByteArrayInputStream(joined.toByteArray()) {
            @Override
            public synchronized int read(byte[] into, int offset, int length) {
              return super.read(into, offset, Math.min(length, most));
            }
          };
      try (InputStream in = new WholeGzip(pipe)) {
        assertThat(in.readAllBytes()).asString(UTF_8).isEqualTo("abcd");
      }
    }
  }

  @Test
  void takesAnotherEncodingOnRequest() {
    Charset chinese = Charset.forName("GB18030");
    assertThat(
            graph(
                Inputs.ofEdges(file("a.csv", "source,target\n张三,李四".getBytes(chinese)))
                    .withReadOptions(ReadOptions.DEFAULTS.withEncoding(chinese))))
        .isEqualTo("张三-李四");
  }

  @Test
  void readsStandardInputAndNeverReusesIt() throws IOException {
    InputStream before = System.in;
    try {
      System.setIn(new ByteArrayInputStream(gzip("1,2".getBytes(UTF_8))));
      assertThat(graph(Inputs.ofEdges(Path.of("-")))).isEqualTo("1-2");
      System.setIn(new ByteArrayInputStream("3,4".getBytes(UTF_8)));
      assertThat(graph(Inputs.ofEdges(Path.of("-")))).isEqualTo("3-4");
    } finally {
      System.setIn(before);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"snappy", "zstd", "gzip"})
  void readsParquetFromPyarrow(String codec) {
    Inputs inputs = Inputs.ofEdges(resource("parquet/" + codec + ".parquet"));
    assertThat(graph(inputs))
        .isEqualTo(
            "7-007 amount=52.5 calls=3.0 rows=1.0 / 18446744073709551615-NULL amount=1.234 rows=1.0 share=0.25");
    assertThat(
            graph(
                inputs.withFilters(
                    Filters.NONE.withPeriod(null, Instant.parse("2019-02-14T09:30:00.001Z")))))
        .startsWith("7-007")
        .doesNotContain("NULL");
  }

  @Test
  @Timeout(value = 30, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
  void refusesAParquetPageThatRunsPastItsColumn() throws IOException {
    byte[] bytes = Files.readAllBytes(resource("parquet/snappy.parquet"));
    int pageSizeOfTarget = 108;
    bytes[pageSizeOfTarget] = 0x7e;
    refusal(Inputs.ofEdges(file("a.parquet", bytes))).hasMessageContaining("damaged");
  }

  @Test
  void namesAParquetCodecThatItLacks() {
    refusal(Inputs.ofEdges(resource("parquet/lz4.parquet")))
        .hasMessageContainingAll("LZ4", "snappy");
  }

  @Test
  void setsBadRowsAsideInOrder() throws IOException {
    Path bad = folder.resolve("bad.csv");
    Inputs inputs =
        edges("source,target / =1+1 / " + new String(MANY_ROWS, UTF_8) + "5,")
            .withNodes(file("nodes.csv", "id,age / 1,2,3 / 2,3"));
    refusal(inputs).hasMessageContaining("line 2:").hasMessageContaining("--bad-rows");
    IngestSummary summary = ingest(inputs.withReadOptions(ReadOptions.DEFAULTS.withBadRows(bad)));
    assertThat(List.of(summary.edges(), summary.badRows())).containsExactly(40_000L, 3L);
    assertThat(Files.readAllLines(bad))
        .satisfiesExactly(
            line -> assertThat(line).isEqualTo("table,file,line,cause,row"),
            line -> assertThat(line).startsWith("edges,").contains(",2,").endsWith("\"'=1+1\""),
            line -> assertThat(line).contains(",40003,").endsWith("\"5,\""),
            line -> assertThat(line).startsWith("nodes,").endsWith("\"1,2,3\""));
  }

  @Test
  void badRowsNeverReplaceAnotherFile() {
    Inputs inputs = edges("1,2");
    assertThatThrownBy(() ->
            ingest(
                inputs.withReadOptions(
                    ReadOptions.DEFAULTS.withBadRows(inputs.edges().getFirst()))))
        .isInstanceOf(UsageException.class);
    assertThat(inputs.edges().getFirst()).hasContent("1,2");
  }

  @ParameterizedTest
  @CsvSource({
    "p2p-Gnutella08.txt, 6301, 20777",
    "out.opsahl-ucsocial, 1899, 13838",
    "socfb-Caltech36.mtx, 769, 16656",
    "soc-hamsterster.edges, 2426, 16630",
    "person_knows_person_0_0.csv, 184, 825",
    "Person_knows_Person.csv, 1175, 7039",
    "karate.adjlist, 34, 78",
    "kuzudb-study-follows.parquet, 1000, 10012",
    "kuzu-demo-follows.parquet, 4, 4"
  })
  void readsPublicDataSets(String name, int people, long edges) {
    Path file = Path.of(System.getProperty("kith.root"), "../shared/data/formats", name);
    assumeTrue(Files.exists(file), "the shared data is absent");
    IngestSummary summary = ingest(Inputs.ofEdges(file));
    assertThat(summary.people()).isEqualTo(people);
    assertThat(summary.edges()).isEqualTo(edges);
  }
}
