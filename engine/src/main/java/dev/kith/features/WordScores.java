package dev.kith.features;

import dev.kith.ego.EgoNetwork;
import dev.kith.events.Bag;
import dev.kith.events.Log;
import dev.kith.models.Network;
import dev.kith.models.Softmax;
import dev.kith.models.kernel.Kernels;
import dev.kith.storage.api.BadInputException;
import java.util.ArrayList;
import java.util.List;

/**
 * What the words of an edge's events say for each class, family by family, as naive Bayes has it.
 * The dated features come last, and are all zero where dates do not count.
 */
public final class WordScores implements FeatureGroup {
  private static final List<String> FAMILY_NAMES =
      List.of(
          "their exact amounts",
          "when their events happen",
          "rhythm of their events",
          "events on special days",
          "amounts on special days");

  private final EgoNetwork network;
  private final Bag bag;
  private final Network odds;
  private final boolean knowsDates;
  private final boolean dated;
  private final int classes;
  private final int width;
  private final float[] sums;

  /** {@code odds} is linear, and has each word's log odds for each class. */
  public WordScores(Ego ego, Log log, Network odds) {
    this.odds = odds;
    network = ego.network();
    bag = new Bag(log);
    knowsDates = log.knowsDates();
    dated = log.isDated();
    classes = odds.architecture().outputs();
    width = width(log, classes);
    sums = new float[Kernels.pad(classes)];
    if (odds.architecture().inputs() != bag.vocabulary()) {
      throw new BadInputException("The model's words do not fit its events. Train it again.");
    }
  }

  public static int width(Log log, int classes) {
    return Bag.OCCASIONS * classes + datedWidth(log, classes);
  }

  /** How many of the last features depend on dates. */
  public static int datedWidth(Log log, int classes) {
    return log.knowsDates() ? 3 * classes + 2 : 0;
  }

  @Override
  public int width() {
    return width;
  }

  @Override
  public List<Clue> clues() {
    List<Clue> clues = new ArrayList<>();
    for (int family = 0; family < families(); family++) {
      clues.add(new Clue(FAMILY_NAMES.get(family), classes));
    }
    if (knowsDates) {
      clues.add(new Clue(FAMILY_NAMES.get(Bag.AMOUNTS_ON_OCCASIONS), classes));
      clues.add(new Clue(FAMILY_NAMES.get(Bag.OCCASIONS), 2));
    }
    return clues;
  }

  private int families() {
    return knowsDates ? Bag.FAMILIES : Bag.OCCASIONS;
  }

  @Override
  public void prepare() {}

  @Override
  public void write(int member, FeatureRow row) {
    bag.read(network.ego(), network.firstArc() + member);
    for (int family = 0; family < families(); family++) {
      odds.sumRows(bag.words(family), bag.size(family), sums);
      // Words are not independent, and a plain sum would make long sequences outliers.
      row.putScaled(sums, 0, classes, 1 / (float) Math.sqrt(Math.max(1, bag.size(family))));
    }
    if (knowsDates) {
      Softmax.apply(sums, 0, classes);
      row.putScaled(sums, 0, classes, dated ? 1 : 0);
      row.putLog(bag.size(Bag.OCCASIONS));
      row.put(dated);
    }
  }
}
