package dev.kith.features;

import dev.kith.divide.Scratch;
import dev.kith.ego.EgoNetwork;
import java.util.Arrays;
import java.util.List;

/** The attributes of an ego and its friends, fetched and encoded once. */
final class EgoAttributes {
  private final EgoNetwork network;
  private final AttributeFeatures[] attributes;
  private final int width;
  private final FeatureRow cursor = new FeatureRow();

  // Both have a row for each member, then one for the ego.
  private int[] values = new int[0];
  private float[] encoded = new float[0];

  EgoAttributes(Columns columns, EgoNetwork network) {
    this.network = network;
    attributes = columns.attributes().toArray(AttributeFeatures[]::new);
    width = columns.attributeWidth();
  }

  void fetch() {
    int members = network.size();
    int count = attributes.length;
    values = Scratch.fit(values, Math.multiplyExact(members + 1, count));
    encoded = Scratch.fit(encoded, Math.multiplyExact(members + 1, width));
    // The reads miss the cache. In a loop of their own, the processor overlaps them.
    for (int a = 0; a < count; a++) {
      for (int member = 0; member < members; member++) {
        values[member * count + a] = attributes[a].read(network.friend(member));
      }
      values[members * count + a] = attributes[a].read(network.ego());
    }
    cursor.moveTo(encoded, 0);
    for (int person = 0; person <= members; person++) {
      for (int a = 0; a < count; a++) {
        attributes[a].put(values[person * count + a], cursor);
      }
    }
  }

  /** How many features describe one person. */
  int width() {
    return width;
  }

  List<String> names() {
    return Arrays.stream(attributes).flatMap(attribute -> attribute.names().stream()).toList();
  }

  void put(int member, FeatureRow row) {
    row.put(encoded, member * width, width);
  }

  void putEgo(FeatureRow row) {
    put(network.size(), row);
  }

  List<String> comparisons() {
    return Arrays.stream(attributes)
        .flatMap(attribute -> attribute.comparisons().stream())
        .toList();
  }

  void putComparisons(int member, FeatureRow row) {
    int count = attributes.length;
    for (int a = 0; a < count; a++) {
      attributes[a].putComparisons(
          values[network.size() * count + a], values[member * count + a], row);
    }
  }
}
