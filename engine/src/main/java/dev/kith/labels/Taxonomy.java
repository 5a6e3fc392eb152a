package dev.kith.labels;

import dev.kith.storage.api.BadInputException;
import dev.kith.storage.cell.Spellings;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/**
 * The types and their subtypes, and the two ways in which they are numbered.
 *
 * <p>Networks tell <em>classes</em> apart: each subtype is one, and so is a type that has no
 * subtypes. A type's classes are adjacent, so a label that lacks its subtype is a range of classes,
 * and a type's probability is their sum. Labels vote in <em>channels</em>: one for each type, then
 * one for each subtype.
 */
public final class Taxonomy {
  /** A missing subtype. */
  public static final int NONE = -1;

  private final List<String> types;
  private final List<List<String>> subtypes;
  private final Map<String, Integer> typeIndexes;
  private final List<Map<String, Integer>> subtypeIndexes;
  private final int[] firstClass;
  private final int[] firstChannel;

  public Taxonomy(List<String> types, List<List<String>> subtypes) {
    this.types = List.copyOf(types);
    this.subtypes = List.copyOf(subtypes);
    typeIndexes = indexByFoldedName(types);
    subtypeIndexes = subtypes.stream().map(Taxonomy::indexByFoldedName).toList();
    firstClass = new int[types.size() + 1];
    firstChannel = new int[types.size() + 1];
    firstChannel[0] = types.size();
    for (int type = 0; type < types.size(); type++) {
      firstClass[type + 1] = firstClass[type] + Math.max(1, subtypes.get(type).size());
      firstChannel[type + 1] = firstChannel[type] + subtypes.get(type).size();
    }
  }

  public List<String> types() {
    return types;
  }

  public List<String> subtypes(int type) {
    return subtypes.get(type);
  }

  /** The type of this name in any spelling, or {@link #NONE}. */
  public int findType(String name) {
    return findIndex(typeIndexes, name);
  }

  public int findSubtype(int type, String name) {
    return findIndex(subtypeIndexes.get(type), name);
  }

  private static Map<String, Integer> indexByFoldedName(List<String> names) {
    Map<String, Integer> indexes = new HashMap<>();
    for (int index = 0; index < names.size(); index++) {
      indexes.putIfAbsent(Spellings.fold(names.get(index)), index);
    }
    return indexes;
  }

  private static int findIndex(Map<String, Integer> indexes, String name) {
    return indexes.getOrDefault(Spellings.fold(name), NONE);
  }

  /** These types and subtypes under their present numbers, then those that only the other has. */
  public Taxonomy plus(Taxonomy other) {
    List<String> allTypes = union(types, other.types);
    List<List<String>> allSubtypes = new ArrayList<>();
    for (int type = 0; type < allTypes.size(); type++) {
      int there = other.findType(allTypes.get(type));
      allSubtypes.add(
          union(
              type < types.size() ? subtypes(type) : List.of(),
              there == NONE ? List.of() : other.subtypes(there)));
    }
    return new Taxonomy(allTypes, allSubtypes);
  }

  private static List<String> union(List<String> names, List<String> more) {
    Map<String, Integer> indexes = indexByFoldedName(names);
    return Stream.concat(
            names.stream(), more.stream().filter(name -> findIndex(indexes, name) == NONE))
        .toList();
  }

  /** {@code operation} is the subject and verb of the error message. */
  public void requireSubtypeCountAtMost(int maxCount, String operation) {
    int subtypeCount = channels() - types.size();
    if (subtypeCount > maxCount) {
      throw new BadInputException(
          String.format(
              Locale.ROOT,
              "The labels have %,d subtypes, counted under each type, and %s at most %,d. Merge the rare subtypes, or leave their cells empty.",
              subtypeCount,
              operation,
              maxCount));
    }
  }

  public boolean hasSubtypes() {
    return channels() > types.size();
  }

  public int classes() {
    return firstClass[types.size()];
  }

  /** The first class that a label allows. */
  public int firstClass(int type, int subtype) {
    return firstClass[type] + Math.max(subtype, 0);
  }

  /** One past the last class that a label allows. */
  public int endClass(int type, int subtype) {
    return subtype == NONE ? firstClass[type + 1] : firstClass[type] + subtype + 1;
  }

  public int channels() {
    return firstChannel[types.size()];
  }

  public int channel(int type, int subtype) {
    return subtype == NONE ? type : firstChannel[type] + subtype;
  }

  /** Adds up the probabilities of each type's classes. */
  public void sumByType(float[] classes, int offset, float[] byType) {
    for (int type = 0; type < types.size(); type++) {
      float sum = 0;
      for (int c = firstClass[type]; c < firstClass[type + 1]; c++) {
        sum += classes[offset + c];
      }
      byType[type] = sum;
    }
  }

  @Override
  public String toString() {
    return types + " " + subtypes;
  }
}
