package dev.kith.features;

import dev.kith.models.kernel.Kernels;
import dev.kith.storage.Attribute;
import dev.kith.storage.cell.Spellings;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.stream.Stream;

/** One attribute of a store as features: of one person, and of two people compared. Thread-safe. */
sealed interface AttributeFeatures {
  String name();

  /** The person's value in 32 bits, which the other methods take. */
  int read(int person);

  /** The names of the features of one person. Each lies from 0 to 1, and unknown is all zeros. */
  List<String> names();

  void put(int value, FeatureRow row);

  /** The names of the features that compare two people. */
  List<String> comparisons();

  void putComparisons(int own, int other, FeatureRow row);

  /** A number, squashed about its median so that no outlier dominates. */
  record Numeric(Encoding.Scale scale, Attribute.Numeric attribute) implements AttributeFeatures {
    /** Gaps are told apart down to about this fraction of the spread: a year, for ages. */
    private static final float FINEST_GAP = 1f / 20;

    private static final float WIDEST_GAP = 1e6f;

    @Override
    public String name() {
      return scale.name();
    }

    @Override
    public int read(int person) {
      return Float.floatToRawIntBits(attribute.value(person));
    }

    @Override
    public List<String> names() {
      return List.of(scale.name());
    }

    @Override
    public void put(int value, FeatureRow row) {
      row.put(squash(Float.intBitsToFloat(value)));
    }

    private float squash(float value) {
      double z = ((double) value - scale.centre()) / scale.spread();
      return Float.isNaN(value) ? 0 : (float) (0.5 + 0.5 * z / (1 + Math.abs(z)));
    }

    @Override
    public List<String> comparisons() {
      String name = scale.name();
      return List.of("gap in " + name, "same " + name, "lead in " + name, "known " + name)
          .subList(0, scale.hasUnknown() ? 4 : 3);
    }

    @Override
    public void putComparisons(int ownBits, int otherBits, FeatureRow row) {
      float own = Float.intBitsToFloat(ownBits);
      float other = Float.intBitsToFloat(otherBits);
      float gap = Math.abs(other - own) / scale.spread();
      boolean known = !Float.isNaN(gap);
      row.put(known ? Kernels.log1p(Math.min(gap / FINEST_GAP, WIDEST_GAP)) : 0);
      row.put(gap == 0);
      row.put(known ? squash(other) - squash(own) : 0);
      if (scale.hasUnknown()) {
        row.put(known);
      }
    }
  }

  /** A category: one-hot over the common values, with one bucket for all the rare ones. */
  final class Text implements AttributeFeatures {
    private final Encoding.Categories categories;
    private final IntUnaryOperator codeOfPerson;

    /** This store's code for each common value, or one that nobody has. */
    private final int[] codes;

    Text(Encoding.Categories categories, IntUnaryOperator codeOfPerson, List<String> values) {
      this.categories = categories;
      this.codeOfPerson = codeOfPerson;
      List<String> folded = categories.common().stream().map(Spellings::fold).toList();
      codes = folded.stream().mapToInt(_ -> Integer.MIN_VALUE).toArray();
      for (int code = 0; !folded.isEmpty() && code < values.size(); code++) {
        int place = folded.indexOf(Spellings.fold(values.get(code)));
        if (place >= 0) {
          codes[place] = code;
        }
      }
    }

    @Override
    public String name() {
      return categories.name();
    }

    @Override
    public int read(int person) {
      return codeOfPerson.applyAsInt(person);
    }

    @Override
    public List<String> names() {
      Stream<String> rare = categories.hasRare() ? Stream.of("something rare") : Stream.empty();
      return Stream.concat(categories.common().stream(), rare)
          .map(value -> categories.name() + " is " + value)
          .toList();
    }

    @Override
    public void put(int code, FeatureRow row) {
      boolean rare = code >= 0;
      for (int common : codes) {
        row.put(code == common);
        rare &= code != common;
      }
      if (categories.hasRare()) {
        row.put(rare);
      }
    }

    @Override
    public List<String> comparisons() {
      return List.of("same " + categories.name(), "known " + categories.name())
          .subList(0, categories.hasUnknown() ? 2 : 1);
    }

    @Override
    public void putComparisons(int own, int other, FeatureRow row) {
      row.put(own >= 0 && own == other);
      if (categories.hasUnknown()) {
        row.put(own >= 0 && other >= 0);
      }
    }
  }
}
