package dev.kith.features;

import dev.kith.storage.Attribute;
import dev.kith.storage.Ids;
import dev.kith.storage.cell.IdSearch;
import dev.kith.storage.read.Names;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds attribute values such as a manager's id, which models and reports must not hold. */
public final class NodeReferences {
  private static final Pattern TOKEN_SEPARATOR = Pattern.compile("[\\s,;:|/<>()\\[\\]'\"]+");

  private NodeReferences() {}

  /** Whether {@code value} or one of its tokens is the id of a node, and not by coincidence. */
  public static boolean containsNodeId(Attribute attribute, String value, Ids ids) {
    boolean isReferenceColumn = Names.refersToPeople(attribute.name());
    return Stream.concat(Stream.of(value), TOKEN_SEPARATOR.splitAsStream(value))
        .anyMatch(
            token -> (isReferenceColumn || IdSearch.isDistinctive(token)) && ids.find(token) >= 0);
  }
}
