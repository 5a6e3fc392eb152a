package dev.kith.storage.table;

import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Rows that are not text yet: each cell as a long, or as a text. */
final class CellRows implements Rows {
  final LongArrayList numbers = new LongArrayList();
  final List<@Nullable String> texts = new ArrayList<>();

  @Override
  public Rows person(int person) {
    return integer(person);
  }

  @Override
  public Rows choice(int index) {
    return integer(index);
  }

  @Override
  public Rows decimal(float value) {
    // Rounded as in text, so that the choice of format never changes a result.
    double rounded =
        Float.isFinite(value)
            ? Math.copySign(Math.floor(Math.abs(value) * 1e4 + 0.5), value) / 1e4 + 0.0
            : value;
    return integer(Double.doubleToRawLongBits(rounded));
  }

  @Override
  public Rows number(float value) {
    return integer(Double.doubleToRawLongBits(value));
  }

  @Override
  public Rows integer(long value) {
    numbers.add(value);
    texts.add(null);
    return this;
  }

  @Override
  public Rows flag(boolean value) {
    return integer(value ? 1 : 0);
  }

  @Override
  public Rows text(String value) {
    numbers.add(0);
    texts.add(value);
    return this;
  }

  @Override
  public void endRow() {}

  @Override
  public void clear() {
    numbers.clear();
    texts.clear();
  }
}
