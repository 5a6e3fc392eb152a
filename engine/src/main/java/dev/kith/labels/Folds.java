package dev.kith.labels;

import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Random;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/**
 * The labels that a model is fitted on, called <em>cases</em>, and everything that is held out from
 * each. One assignment serves every stage.
 *
 * <p>A case's <em>fold</em> follows its reporter and says which networks never saw it. Its two
 * <em>masks</em> say what its votes cannot see: one hides the case itself, and one all labels of
 * its reporter. Cases share masks, so each also hides a few percent of the other labels.
 */
public final class Folds {
  public static final int COUNT = 3;

  private static final int MOST_MASKS = 24;
  private static final int LEFT_OUT = -1;

  /** When labels are sampled, no reporter gives more than this fraction of the cases. */
  private static final int LEAST_REPORTERS_SAMPLED = 100;

  /** A type or subtype keeps this many labels in a sample, unless there are very many of them. */
  private static final int MIN_CASES_PER_CHANNEL = 100;

  private final LabelIndex index;
  private final StratifiedSample sample;
  private final Reporters reporters;
  private final int[] rankOfReporter;
  private final int[] cases;
  private final int[] rankOfCase;
  private final int[] foldOfGroup;
  private final int masks;

  /**
   * Takes at most {@code mostCases} labels, whole reporters at a time, and up to a quarter more so
   * that every type and subtype is among them.
   */
  public Folds(LabelIndex index, Reporters reporters, int mostCases, long seed) {
    this.index = index;
    this.reporters = reporters;
    Random random = new Random(seed);
    int labels = index.labels().size();
    int[] quota = new int[reporters.count()];
    int mostEach =
        labels <= mostCases ? labels : mostCases / Math.min(LEAST_REPORTERS_SAMPLED, quota.length);
    for (int label = 0; label < labels; label++) {
      quota[reporters.of(label)] = Math.min(quota[reporters.of(label)] + 1, mostEach);
    }
    rankOfReporter = new int[quota.length];
    int rank = 0;
    int room = mostCases;
    for (int reporter : shuffled(quota.length, random)) {
      quota[reporter] = Math.min(quota[reporter], room);
      room -= quota[reporter];
      rankOfReporter[reporter] = quota[reporter] > 0 ? rank++ : LEFT_OUT;
    }
    int[] order = shuffled(labels, random);
    BitSet withinQuota = new BitSet();
    Arrays.stream(order)
        .filter(label -> quota[reporters.of(label)]-- > 0)
        .forEach(withinQuota::set);
    int channelCount = index.labels().taxonomy().channels();
    int minCount = Math.clamp(mostCases / (4 * channelCount), 1, MIN_CASES_PER_CHANNEL);
    sample =
        new StratifiedSample(
            withinQuota, order, index.labels()::getChannel, channelCount, minCount);
    cases = sample.getItems();
    for (int label : cases) {
      if (rankOfReporter[reporters.of(label)] == LEFT_OUT) {
        rankOfReporter[reporters.of(label)] = rank++;
      }
    }
    rankOfCase = shuffled(cases.length, random);
    foldOfGroup =
        Strata.deal(cases.length, this::group, c -> index.labels().type(cases[c]), COUNT, random);
    // A mask is a table over all labels: the smaller the sample's share, the fewer are needed.
    masks = Math.clamp(Math.ceilDiv((long) MOST_MASKS * cases.length, labels), 1, MOST_MASKS);
  }

  /** The numbers below {@code count} in a random order. */
  private static int[] shuffled(int count, Random random) {
    return IntArrays.shuffle(IntStream.range(0, count).toArray(), random);
  }

  public int cases() {
    return cases.length;
  }

  public int label(int theCase) {
    return cases[theCase];
  }

  /** Undoes the oversampling of rare types. It is 1 for all others. */
  public float getSamplingWeight(int theCase) {
    return sample.getWeight(cases[theCase]);
  }

  /** The label's case, or a negative number if it was left out of the sample. */
  public int caseOf(int label) {
    return Arrays.binarySearch(cases, label);
  }

  public int reporter(int theCase) {
    return reporters.of(cases[theCase]);
  }

  /** Whether there are enough reporters to hold some out. If not, folds are of single labels. */
  public boolean byReporter() {
    return reporters.count() >= 2 * COUNT;
  }

  private int group(int theCase) {
    return byReporter() ? rankOfReporter[reporter(theCase)] : theCase;
  }

  public int fold(int theCase) {
    return foldOfGroup[group(theCase)];
  }

  /** The labels of a fold's cases and, where folds follow reporters, all others that those gave. */
  public BitSet labelsOf(int fold) {
    BitSet held = new BitSet();
    for (int label = 0; label < index.labels().size(); label++) {
      int group = byReporter() ? rankOfReporter[reporters.of(label)] : caseOf(label);
      held.set(label, group >= 0 && foldOfGroup[group] == fold);
    }
    return held;
  }

  /** How many cases the reporter of a typical case gave. They are far from independent. */
  public double casesPerReporter() {
    int[] counts = new int[reporters.count()];
    IntStream.range(0, cases.length).forEach(c -> counts[reporter(c)]++);
    return Arrays.stream(counts).mapToDouble(count -> (double) count * count).sum() / cases.length;
  }

  /** How many masks there are, of both kinds together. */
  public int masks() {
    return 2 * masks;
  }

  public int ownMask(int theCase) {
    return rankOfCase[theCase] % masks;
  }

  public int reporterMask(int theCase) {
    return maskOfReporter(reporter(theCase));
  }

  private int maskOfReporter(int reporter) {
    return rankOfReporter[reporter] == LEFT_OUT
        ? LEFT_OUT
        : masks + rankOfReporter[reporter] % masks;
  }

  /** Whether, behind its reporter's mask, neither end of the case has reported anything. */
  public boolean looksUnasked(int theCase) {
    IntPredicate silent =
        person -> {
          int reporter = reporters.find(person);
          return reporter < 0 || maskOfReporter(reporter) == reporterMask(theCase);
        };
    KnownLabels labels = index.labels();
    return silent.test(labels.source(cases[theCase])) && silent.test(labels.target(cases[theCase]));
  }

  public LabelView behind(int mask) {
    BitSet hidden = new BitSet();
    if (mask < masks) {
      IntStream.range(0, cases.length)
          .filter(c -> ownMask(c) == mask)
          .forEach(c -> hidden.set(cases[c]));
    } else {
      IntStream.range(0, index.labels().size())
          .filter(label -> maskOfReporter(reporters.of(label)) == mask)
          .forEach(hidden::set);
    }
    return new LabelView(index, hidden);
  }
}
