package dev.kith.storage.ingest;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.kith.storage.cell.BadRow;
import dev.kith.storage.cell.Spellings;
import dev.kith.storage.format.ColumnWriter;
import dev.kith.storage.format.Manifest;
import dev.kith.storage.format.StoreFolder;
import dev.kith.storage.format.TextsWriter;
import dev.kith.storage.read.Names;
import dev.kith.storage.read.OptOuts;
import dev.kith.storage.task.Phase;
import dev.kith.storage.task.Workers;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Writes the store's attributes, a column at a time. Text is coded by sorting on disk, so no
 * dictionary is on the heap.
 */
final class AttributeWriter {
  final List<Manifest.AttributeColumn> attributes = new ArrayList<>();

  /** Values left unknown because a person's rows disagree. */
  long conflicts;

  private final Numbering numbering;
  private final @Nullable AttributeRedactor redactor;
  private final StoreFolder store;
  private final Path scratch;
  private final Workers workers;

  AttributeWriter(
      Numbering numbering, OptOuts optOuts, StoreFolder store, Path scratch, Workers workers) {
    this.redactor =
        optOuts.isEmpty()
            ? null
            : new AttributeRedactor(optOuts.getValueSearch(), numbering, workers);
    this.numbering = numbering;
    this.store = store;
    this.scratch = scratch;
    this.workers = workers;
  }

  void write(NodeRows nodes) {
    List<String> names = nodes.columns.sorted();
    int[] numbers = nodes.columns.numbers();
    try (Phase phase = workers.phase("Writing attributes", names.size(), "columns")) {
      for (int i = 0; i < numbers.length; i++) {
        workers.poll();
        String name = names.get(i);
        boolean numeric = nodes.isNumeric(numbers[i]);
        nodes.cells.drain(
            numbers[i],
            records -> redactAndWrite(name, numeric, new TextRecords(records, workers)));
        phase.advance(1);
      }
    }
  }

  private void redactAndWrite(String name, boolean numeric, TextRecords cells) {
    if (redactor == null) {
      writeColumn(name, numeric, cells);
      return;
    }
    Spill redacted = new Spill(scratch, "redacted-" + attributes.size(), 1, workers);
    redactor.copyRedacted(name, cells, numeric, redacted);
    redacted.drain(0, records -> writeColumn(name, numeric, new TextRecords(records, workers)));
  }

  private void writeColumn(String name, boolean allNumbers, TextRecords cells) {
    NumberCensus census = new NumberCensus(cells, workers);
    boolean codes = allNumbers && census.areCodes() && !Names.isMoment(name);
    if (codes || (!allNumbers && census.isMostlyNumbers())) {
      workers.notice(
          "The attribute "
              + BadRow.quote(name)
              + " is read as text, because "
              + (codes
                  ? "its numbers are long codes, which would be rounded."
                  : "it has words among its numbers. If they mean unknown, leave those cells empty."));
    }
    boolean numeric = allNumbers && !codes;
    String file = Manifest.attributeFile(attributes.size());
    attributes.add(new Manifest.AttributeColumn(name, numeric));
    Values values = new Values(numeric ? Float.floatToIntBits(Float.NaN) : -1);
    if (numeric) {
      for (long cell : cells.positions()) {
        workers.poll();
        values.set(cells.value(cell), Float.floatToIntBits(NodeRows.numberOf(cells.text(cell))));
      }
    } else {
      fold(cells, codes).drain(0, folded -> code(new TextRecords(folded, workers), values, file));
    }
    try (ColumnWriter out = store.column(file)) {
      for (int node = 0; node < values.values.length; node++) {
        Cancellation.pollPeriodically(workers, node);
        out.room(Integer.BYTES).putInt(values.values[node]);
      }
      out.finish();
    }
  }

  /**
   * Spills each cell as its folded spelling, a NUL, and its own spelling. Among codes, what is no
   * number is unknown.
   */
  private Spill fold(TextRecords cells, boolean codes) {
    Spill folded = new Spill(scratch, "folded-" + attributes.size(), 1, workers);
    Spill.Writer out = folded.writer(1);
    for (long cell : cells.positions()) {
      workers.poll();
      byte[] bytes = cells.text(cell);
      String spelling = Spellings.tidy(NodeRows.textOf(bytes).replace('\0', ' '));
      if (!spelling.isEmpty() && !(codes && Float.isNaN(NodeRows.numberOf(bytes)))) {
        TextRecords.write(
            out,
            0,
            (Spellings.fold(spelling) + '\0' + spelling).getBytes(UTF_8),
            cells.value(cell));
      }
    }
    out.flush();
    return folded;
  }

  private void code(TextRecords cells, Values values, String file) {
    long[] sorted = cells.sorted();
    try (TextsWriter out = store.texts(file)) {
      for (int next = 0, code = 0; next < sorted.length; code++) {
        workers.poll();
        String text = new String(cells.text(sorted[next]), UTF_8);
        String prefix = text.substring(0, text.indexOf('\0') + 1);
        Spellings spellings = new Spellings();
        for (; next < sorted.length; next++) {
          Cancellation.pollPeriodically(workers, next);
          String same = new String(cells.text(sorted[next]), UTF_8);
          if (!same.startsWith(prefix)) {
            break;
          }
          spellings.add(same.substring(prefix.length()), 1);
          values.set(cells.value(sorted[next]), code);
        }
        out.add(spellings.commonest().getBytes(UTF_8));
      }
      out.finish();
    }
  }

  /** One column's four bytes for each person. */
  private final class Values {
    final int[] values = new int[numbering.size()];
    private final BitSet disputed = new BitSet();
    private final int unknown;

    Values(int unknown) {
      this.unknown = unknown;
      Arrays.fill(values, unknown);
    }

    void set(int provisional, int value) {
      int person = numbering.person(provisional);
      if (value == unknown || value == values[person] || disputed.get(person)) {
        return;
      }
      if (values[person] == unknown) {
        values[person] = value;
      } else {
        values[person] = unknown;
        disputed.set(person);
        conflicts++;
      }
    }
  }
}
