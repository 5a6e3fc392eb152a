package dev.kith.storage.table;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.management.ThreadMXBean;
import dev.kith.storage.Store;
import dev.kith.storage.Workbench;
import dev.kith.storage.api.ReadOptions;
import dev.kith.storage.api.ResourceException;
import dev.kith.storage.api.Sharing;
import dev.kith.storage.cell.Formulas;
import dev.kith.storage.faults.FaultyDisk;
import dev.kith.storage.lists.TypedPairs;
import dev.kith.storage.read.Shape;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Isolated;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Isolated
class TableWriterTest extends Workbench {
  private static final List<String> AWKWARD =
      List.of(
          "7",
          "-9223372036854775808",
          "007",
          "=1+1",
          "'=1",
          "@SUM(A1)",
          "@ann",
          "+86",
          "NULL",
          "#tag",
          "% x",
          " a",
          "a,b",
          "a\tb",
          "a\"b",
          "a\nb",
          "a\\\"b",
          "Zoë",
          "李四");

  private static final List<Column> COLUMNS =
      List.of(
          Column.person("source"),
          Column.person("target"),
          Column.choice("type", List.of("kin", "=x")),
          Column.decimal("p"),
          Column.integer("n"),
          Column.flag("given"),
          Column.text("note"));

  @Test
  void writesEachKindOfCell() {
    Path out = folder.resolve("out.csv");
    try (Store store = open(edges("1,ann"));
        TableWriter writer = TableWriter.create(out, COLUMNS, store.ids(), Sharing.OWNER)) {
      Rows rows = writer.newRows();
      rows.person(0)
          .person(1)
          .choice(0)
          .decimal(0.99996f)
          .integer(-120)
          .flag(true)
          .text("a,b")
          .endRow();
      rows.person(1)
          .person(0)
          .choice(-1)
          .decimal(Float.NaN)
          .integer(0)
          .flag(false)
          .text("")
          .endRow();
      rows.person(0)
          .person(0)
          .choice(1)
          .decimal(-12.03449f)
          .integer(Long.MAX_VALUE)
          .flag(false)
          .text("-1")
          .endRow();
      writer.append(rows);
      assertThat(out).doesNotExist();
      writer.commit();
      assertThat(writer.guardedCells()).isEqualTo(1);
    }
    assertThat(out)
        .hasContent(
            """
            source,target,type,p,n,given,note
            1,ann,kin,1.0000,-120,true,"a,b"
            ann,1,,,0,false,
            1,1,'=x,-12.0345,9223372036854775807,false,-1
            """);
  }

  @ParameterizedTest
  @ValueSource(strings = {"out.csv", "out.tsv", "out.csv.gz", "out.tsv.zst", "out.parquet"})
  void awkwardIdsComeBackAsTheyWere(String name) {
    String table =
        AWKWARD.stream()
            .map(id ->
                '"' + (Formulas.needsGuard(id) ? "'" : "") + id.replace("\"", "\"\"") + "\",7\n")
            .collect(Collectors.joining());
    Path out = folder.resolve(name);
    try (Store store = open(edges("source,target / " + table));
        TableWriter writer = TableWriter.create(out, COLUMNS, store.ids(), Sharing.OWNER)) {
      Rows rows = writer.newRows();
      for (String id : AWKWARD) {
        rows.clear();
        rows.person(store.ids().find(id))
            .person(1)
            .choice(1)
            .decimal(0.12346f)
            .integer(1)
            .flag(true)
            .text(id)
            .endRow();
        writer.append(rows);
      }
      writer.commit();
    }
    List<String> read = new ArrayList<>();
    TypedPairs.read(
        Shape.PREDICTIONS,
        out,
        ReadOptions.DEFAULTS,
        workers,
        row -> {
          read.add(row.source());
          assertThat(
                  List.of(
                      row.target(),
                      row.type(),
                      row.number("p"),
                      row.text("given"),
                      row.text("note")))
              .isEqualTo(List.of("7", "=x", 0.1235, "true", row.source()));
        });
    assertThat(read).isEqualTo(AWKWARD);
  }

  @Test
  void encodingAllocatesNothing() {
    ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    try (Store store = open(edges("123456,ann"));
        TableWriter writer =
            TableWriter.create(folder.resolve("out.csv"), COLUMNS, store.ids(), Sharing.OWNER)) {
      Rows rows = writer.newRows();
      long before = 0;
      for (int i = -10_000; i < 100_000; i++) {
        before = i == 0 ? threads.getCurrentThreadAllocatedBytes() : before;
        rows.clear();
        rows.person(0).person(1).choice(0).decimal(0.5f).integer(i).flag(true).text("").endRow();
      }
      assertThat(threads.getCurrentThreadAllocatedBytes() - before).isLessThan(100_000);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"out.csv", "out.csv.gz", "out.parquet"})
  void aFullDiskAtAnyStepLeavesTheOldResult(String name) throws IOException {
    Path out = file(name, "old");
    for (int step = 0; new String(Files.readAllBytes(out), UTF_8).equals("old\n"); step++) {
      FaultyDisk disk = new FaultyDisk(folder);
      int first = step;
      disk.failAt(each -> each >= first);
      assertThatThrownBy(
              () -> {
                try (TableWriter writer =
                    TableWriter.create(
                        disk.root().resolve(name),
                        List.of(Column.integer("n")),
                        null,
                        Sharing.OWNER)) {
                  Rows rows = writer.newRows();
                  rows.integer(1).endRow();
                  writer.append(rows);
                  writer.commit();
                }
              })
          .isInstanceOf(ResourceException.class);
      assertThat(names(folder)).containsExactly(name);
    }
  }
}
