package dev.kith.selection;

/**
 * A number that describes an edge, reads no label, and is the same from both endpoints.
 *
 * @param name the column or structural measure that it derives from, which several may share
 */
record EdgeFeature(String name, Extractor extractor) {
  /** Thread-safe. It never returns NaN. */
  interface Extractor {
    float extract(int source, int target, long arc);
  }
}
