package dev.kith.labels;

import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.Arrays;
import java.util.Random;
import java.util.function.IntUnaryOperator;

/**
 * Deals groups of labels into folds so that each fold gets its share of every type. A network that
 * is trained without an unusual fold leans away from it, so with uneven folds the held-out scores
 * can look worse than chance.
 */
public final class Strata {
  private Strata() {}

  /** The fold of each group. The largest go first, each to the fold that most lacks its types. */
  public static int[] deal(
      int labels, IntUnaryOperator groupOf, IntUnaryOperator typeOf, int folds, Random random) {
    int groups = 0;
    int types = 0;
    for (int label = 0; label < labels; label++) {
      groups = Math.max(groups, groupOf.applyAsInt(label) + 1);
      types = Math.max(types, typeOf.applyAsInt(label) + 1);
    }
    int[] sizes = new int[groups];
    double[] totals = new double[types];
    for (int label = 0; label < labels; label++) {
      sizes[groupOf.applyAsInt(label)]++;
      totals[typeOf.applyAsInt(label)]++;
    }
    // Sizes are jittered, so that another seed gives other folds.
    double[] priority =
        Arrays.stream(sizes).mapToDouble(size -> -size * random.nextDouble(0.5, 1)).toArray();
    int[] order = new int[labels];
    Arrays.setAll(order, label -> label);
    IntArrays.unstableSort(
        order,
        (a, b) -> Double.compare(priority[groupOf.applyAsInt(a)], priority[groupOf.applyAsInt(b)]));

    int[] foldOfGroup = new int[groups];
    double[][] filled = new double[folds][types];
    int[] foldSizes = new int[folds];
    for (int first = 0; first < labels; ) {
      int group = groupOf.applyAsInt(order[first]);
      int[] ownTypes =
          Arrays.stream(order, first, first + sizes[group]).map(typeOf).sorted().toArray();
      int fold = emptiest(filled, foldSizes, ownTypes);
      for (int type : ownTypes) {
        filled[fold][type] += 1 / (totals[type] * totals[type]);
      }
      foldOfGroup[group] = fold;
      foldSizes[fold] += ownTypes.length;
      first += ownTypes.length;
    }
    return foldOfGroup;
  }

  /** The fold where these labels add least to the sum of the squared shares of types. */
  private static int emptiest(double[][] filled, int[] foldSizes, int[] types) {
    int best = 0;
    double least = Double.POSITIVE_INFINITY;
    for (int fold = 0; fold < filled.length; fold++) {
      double cost = 0;
      for (int type : types) {
        cost += filled[fold][type];
      }
      if (cost < least || (cost == least && foldSizes[fold] < foldSizes[best])) {
        least = cost;
        best = fold;
      }
    }
    return best;
  }
}
