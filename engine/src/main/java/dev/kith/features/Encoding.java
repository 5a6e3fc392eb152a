package dev.kith.features;

import dev.kith.api.Rule;
import dev.kith.events.Lexicon;
import dev.kith.storage.Attribute;
import dev.kith.storage.Ids;
import dev.kith.storage.Store;
import it.unimi.dsi.fastutil.floats.FloatArrayList;
import it.unimi.dsi.fastutil.ints.Int2IntMap;
import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How a store's columns become features. A model keeps the encoding of its training store and
 * applies it to others.
 *
 * @param lexicon null unless features are made of events
 */
public record Encoding(
    List<String> interactions,
    List<Scale> numbers,
    List<Categories> texts,
    @Nullable Lexicon lexicon,
    List<Rule> rules) {
  private static final int PEOPLE_SAMPLED = 200_000;

  /** A value is common if this share of people, and at least this many, have it. */
  private static final double COMMON_SHARE = 0.03;

  private static final int COMMON_COUNT = 5;
  private static final int MOST_COMMON_VALUES = 12;

  /** A numeric attribute, with its median and its interquartile range. */
  public record Scale(String name, float centre, float spread, boolean hasUnknown) {}

  /** A text attribute, with the values that get a feature of their own. */
  public record Categories(String name, List<String> common, boolean hasRare, boolean hasUnknown) {}

  public static Encoding of(Store store) {
    int stride = Math.ceilDiv(store.people(), PEOPLE_SAMPLED);
    int[] sample =
        IntStream.range(0, Math.ceilDiv(store.people(), stride)).map(i -> i * stride).toArray();
    List<Scale> numbers = new ArrayList<>();
    List<Categories> texts = new ArrayList<>();
    for (Attribute attribute : store.attributes()) {
      switch (attribute) {
        case Attribute.Numeric numeric -> numbers.add(scale(numeric, sample));
        case Attribute.Text text -> texts.add(categories(text, sample, store.ids()));
      }
    }
    return new Encoding(store.interactions().names(), numbers, texts, null, List.of());
  }

  public Encoding with(Lexicon lexicon) {
    return new Encoding(interactions, numbers, texts, lexicon, rules);
  }

  public Encoding with(List<Rule> rules) {
    return new Encoding(interactions, numbers, texts, lexicon, rules);
  }

  public Encoding removeColumns(Set<String> interactionNames, Set<String> attributeNames) {
    return new Encoding(
        interactions.stream().filter(name -> !interactionNames.contains(name)).toList(),
        numbers.stream().filter(number -> !attributeNames.contains(number.name())).toList(),
        texts.stream().filter(text -> !attributeNames.contains(text.name())).toList(),
        lexicon,
        rules);
  }

  public List<String> attributes() {
    return Stream.concat(numbers.stream().map(Scale::name), texts.stream().map(Categories::name))
        .sorted()
        .toList();
  }

  private static Scale scale(Attribute.Numeric attribute, int[] sample) {
    FloatArrayList known = new FloatArrayList();
    for (int person : sample) {
      if (!Float.isNaN(attribute.value(person))) {
        known.add(attribute.value(person));
      }
    }
    boolean hasUnknown = known.size() < sample.length;
    if (known.isEmpty()) {
      return new Scale(attribute.name(), 0, 1, hasUnknown);
    }
    known.unstableSort(null);
    int n = known.size();
    double spread = (double) known.getFloat(3 * n / 4) - known.getFloat(n / 4);
    if (spread == 0) {
      spread = (double) known.getFloat(n - 1) - known.getFloat(0);
    }
    return new Scale(
        attribute.name(),
        known.getFloat(n / 2),
        spread == 0 ? 1 : (float) Math.min(spread, Float.MAX_VALUE),
        hasUnknown);
  }

  private static Categories categories(Attribute.Text attribute, int[] sample, Ids ids) {
    Int2IntOpenHashMap counts = new Int2IntOpenHashMap();
    for (int person : sample) {
      counts.addTo(attribute.code(person), 1);
    }
    boolean hasUnknown = counts.remove(-1) > 0;
    List<String> common =
        counts.int2IntEntrySet().stream()
            .filter(entry ->
                entry.getIntValue() >= Math.max(COMMON_COUNT, COMMON_SHARE * sample.length))
            .sorted(
                Comparator.comparingInt(Int2IntMap.Entry::getIntValue)
                    .reversed()
                    .thenComparingInt(Int2IntMap.Entry::getIntKey))
            .map(entry -> attribute.values().get(entry.getIntKey()))
            .filter(value -> !NodeReferences.containsNodeId(attribute, value, ids))
            .limit(MOST_COMMON_VALUES)
            .toList();
    return new Categories(attribute.name(), common, counts.size() > common.size(), hasUnknown);
  }
}
