package dev.kith.cli;

import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;

/** Rows in aligned columns: the first to the left, the others to the right. */
final class TextTable {
  private final List<List<String>> rows = new ArrayList<>();

  void add(String... cells) {
    add(List.of(cells));
  }

  void add(List<String> cells) {
    rows.add(cells.stream().map(Text::safe).toList());
  }

  @Override
  public String toString() {
    int[] widths = new int[rows.stream().mapToInt(List::size).max().orElse(0)];
    for (List<String> row : rows) {
      for (int column = 0; column < row.size(); column++) {
        widths[column] = Math.max(widths[column], width(row.get(column)));
      }
    }
    StringJoiner lines = new StringJoiner("\n");
    for (List<String> row : rows) {
      StringBuilder line = new StringBuilder();
      for (int column = 0; column < row.size(); column++) {
        String cell = row.get(column);
        String padding = " ".repeat(widths[column] - width(cell));
        line.append("  ").append(column == 0 ? cell + padding : padding + cell);
      }
      lines.add(line.toString().stripTrailing());
    }
    return lines.toString();
  }

  /** Ideographs, kana and hangul take two columns of a terminal. */
  private static int width(String cell) {
    return cell.codePoints()
        .map(letter ->
            switch (Character.UnicodeScript.of(letter)) {
              case HAN, HIRAGANA, KATAKANA, HANGUL -> 2;
              case INHERITED -> 0;
              default -> 1;
            })
        .sum();
  }
}
