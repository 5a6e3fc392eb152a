package dev.kith.divide;

import dev.kith.api.Divider;

/** What {@code auto} chooses and what the dividers refuse, from sizes alone. */
final class Costs {
  // On real components both kinds of Girvan-Newman take time by vertices, and hardly by edges.
  // Below about 60 vertices the exact one is as fast. These thresholds hold division to under half
  // of a prediction at a mean degree of 80.
  private static final int AUTO_GN_VERTICES = 64;
  private static final int AUTO_GN_BATCH_VERTICES = 80;

  /** The most edges² × vertices that gn takes on in one component. */
  private static final double MAX_GN_WORK = 2e12;

  /** The most edges × vertices that gn-batch takes on in one component. */
  private static final double MAX_GN_BATCH_WORK = 2e9;

  /** The most vertices², over all of an ego's components, that gn keeps a table for: 56 MiB. */
  static final long MAX_GN_PAIRS = 1 << 22;

  private Costs() {}

  /** The divider that {@code auto} gives a connected component. */
  static Divider choose(int vertices) {
    if (vertices <= AUTO_GN_VERTICES) {
      return Divider.GN;
    }
    return vertices <= AUTO_GN_BATCH_VERTICES ? Divider.GN_BATCH : Divider.LOUVAIN;
  }

  static boolean isWithinReach(Divider divider, int vertices, int edges) {
    double search = (double) edges * vertices;
    return switch (divider) {
      case GN -> vertices <= PathTable.MAX_VERTICES && search * edges <= MAX_GN_WORK;
      case GN_BATCH -> search <= MAX_GN_BATCH_WORK;
      case AUTO, LOUVAIN -> true;
    };
  }
}
