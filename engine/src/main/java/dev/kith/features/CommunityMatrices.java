package dev.kith.features;

import dev.kith.models.CommCnn;
import dev.kith.storage.api.UsageException;
import java.util.Locale;

/**
 * The paper's Algorithm 1: a community as a matrix with a row for each of its tightest members,
 * padded with zeros. A row is the member's shares of the interactions, then its attributes, or just
 * its tightness where the graph has neither.
 */
public final class CommunityMatrices implements CommunityRows {
  private final Ego ego;
  private final int[] tightest;
  private final int columns;
  private final boolean bare;
  private final FeatureRow row = new FeatureRow();

  public CommunityMatrices(Ego ego, int rows) {
    this.ego = ego;
    tightest = new int[rows];
    bare = measured(ego) == 0;
    columns = Math.max(1, measured(ego));
  }

  /** The network that reads these matrices. */
  public static CommCnn architecture(Ego ego, int rows, int types) {
    return new CommCnn(rows, Math.max(1, measured(ego)), types);
  }

  /** Refuses a graph with so many columns that its matrices would be too large for the network. */
  public static void requireFit(Columns columns, int rows) {
    long width = (long) columns.interactions().size() + columns.attributeWidth();
    if (rows * width > CommCnn.MAX_CELLS) {
      throw new UsageException(
          String.format(
              Locale.ROOT,
              "The interactions and attributes make %,d columns, and with %d rows CommCNN takes at most %,d. Choose among them with --columns and --attributes, or use fewer --matrix-rows.",
              width,
              rows,
              CommCnn.MAX_CELLS / rows));
    }
  }

  private static int measured(Ego ego) {
    return ego.interactions().width() + ego.attributes().width();
  }

  @Override
  public int cells() {
    return tightest.length * columns;
  }

  @Override
  public void write(int community, float[] into, int offset) {
    int members = ego.communities().tightest(community, tightest);
    row.moveTo(into, offset);
    for (int i = 0; i < members; i++) {
      putMember(tightest[i], row);
    }
    row.putZeros((tightest.length - members) * columns);
  }

  void putMember(int member, FeatureRow into) {
    if (bare) {
      into.put(ego.communities().tightness(member));
    } else {
      ego.interactions().sum();
      ego.interactions().putShares(member, into);
      ego.attributes().put(member, into);
    }
  }
}
