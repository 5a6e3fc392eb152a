package dev.kith.models;

import java.util.List;

/**
 * The Cross and Attention Sequence Model, for the events between two people, with its ablations and
 * baselines as settings.
 *
 * <p>One example is the two people's features, the side features, the number of events, and then
 * for each event, oldest first, its amount token, its date token and its further features. Whatever
 * follows the last event is ignored. Training standardises the people's and the side features.
 *
 * @param amounts the amount tokens. A token's first row is its own, and it attends to all its rows.
 * @param dates the date tokens. A token is the sum of its rows; training sometimes does without the
 *     first of them.
 * @param head the widths of the hidden layers that read the result
 */
public record Casm(
    Tokens amounts, Tokens dates, Inputs widths, Design design, List<Integer> head, int outputs)
    implements Architecture {
  /** The width of a token's vector. */
  public static final int EMBEDDING = 32;

  /** The layers that hold the vectors of amounts and of dates. */
  public static final String AMOUNTS = "amounts";

  public static final String DATES = "dates";

  static final int HIDDEN = 64;
  static final int HEADS = 4;

  private static final int MOST_STEPS = 200;
  private static final int MOST_TOKENS = 1 << 14;

  /**
   * A vocabulary.
   *
   * @param rows how many vectors its table has
   * @param bags for each token, the rows that make its vector
   */
  public record Tokens(int rows, List<List<Integer>> bags) {
    public Tokens {
      bags = bags.stream().map(List::copyOf).toList();
      require(!bags.isEmpty() && bags.size() <= MOST_TOKENS, "too few or too many tokens");
      for (List<Integer> bag : bags) {
        require(
            !bag.isEmpty() && bag.stream().allMatch(row -> row >= 0 && row < rows),
            "a token needs rows of its table");
      }
    }

    int largestBag() {
      return bags.stream().mapToInt(List::size).max().orElseThrow();
    }
  }

  /**
   * How many floats each part of an example has.
   *
   * @param optional how many of the people's first features training often does without, all at
   *     once, so that the network also serves where they are unknown
   * @param steps the most events
   * @param extras the features of an event besides its two tokens
   */
  public record Inputs(int people, int optional, int side, int steps, int extras) {
    public Inputs {
      require(people > 0 && optional >= 0 && optional <= people, "the people need features");
      require(side >= 0 && extras > 0, "an event needs a feature");
      require(steps > 0 && steps <= MOST_STEPS, "too few or too many steps");
    }

    /** Where an example has its number of events. */
    public int lengthAt() {
      return people + side;
    }

    /** Where an event starts in an example. */
    public int eventAt(int step) {
      return lengthAt() + 1 + step * (2 + extras);
    }
  }

  /**
   * The parts of the network.
   *
   * @param tuned whether training changes the tokens' vectors
   * @param cross whether amount and date scale each other
   */
  public record Design(boolean tuned, boolean cross, Encoder encoder, Pooling pooling) {
    /** The whole model. */
    public static final Design WHOLE = new Design(true, true, Encoder.LSTM, Pooling.USER_ATTENTION);
  }

  /** What turns events into states. */
  public enum Encoder {
    /** A linear map of each event by itself. */
    LINEAR,
    LSTM,
    BIDIRECTIONAL
  }

  /** What turns the states into one vector. */
  public enum Pooling {
    USER_ATTENTION,
    SELF_ATTENTION,
    MEAN,
    MAX,
    MEAN_MAX,
    CONVOLUTION
  }

  public Casm {
    head = List.copyOf(head);
    require(outputs > 0 && head.stream().allMatch(width -> width > 0), "widths must be positive");
  }

  private static void require(boolean holds, String rule) {
    if (!holds) {
      throw new IllegalArgumentException(rule);
    }
  }

  @Override
  public int inputs() {
    return widths.eventAt(widths.steps());
  }

  /** Whether its pooling gives each event a weight. */
  public boolean attends() {
    return design.pooling() == Pooling.USER_ATTENTION || design.pooling() == Pooling.SELF_ATTENTION;
  }

  /** The names of the passes over the events. */
  List<String> directions() {
    return design.encoder() == Encoder.BIDIRECTIONAL
        ? List.of("forward", "backward")
        : List.of("forward");
  }

  int stateWidth() {
    return directions().size() * HIDDEN;
  }

  int pooledWidth() {
    return switch (design.pooling()) {
      case USER_ATTENTION, SELF_ATTENTION -> HEADS * stateWidth();
      case MEAN, MAX -> stateWidth();
      case MEAN_MAX -> 2 * stateWidth();
      case CONVOLUTION -> HIDDEN;
    };
  }
}
