package dev.kith.types;

import static dev.kith.models.Casm.Encoder.BIDIRECTIONAL;
import static dev.kith.models.Casm.Encoder.LINEAR;
import static dev.kith.models.Casm.Encoder.LSTM;

import dev.kith.api.Evidence;
import dev.kith.api.SequenceModel;
import dev.kith.api.TrainOptions;
import dev.kith.events.Almanac;
import dev.kith.events.Log;
import dev.kith.events.Meanings;
import dev.kith.features.Ego;
import dev.kith.features.Ends;
import dev.kith.features.EventSteps;
import dev.kith.features.FeatureGroup;
import dev.kith.features.Habits;
import dev.kith.features.Joined;
import dev.kith.features.Places;
import dev.kith.job.Job;
import dev.kith.models.Casm;
import dev.kith.models.Casm.Design;
import dev.kith.models.Casm.Pooling;
import dev.kith.models.Network;
import java.util.List;
import java.util.stream.IntStream;

/** CASM, or the ablation or baseline that the options ask for: its features and its network. */
record CasmDesign(TrainOptions options, int classes) {
  private static final List<Integer> HEAD = List.of(64, 32, 16);

  boolean has(Evidence part) {
    return options.evidence().contains(part);
  }

  /** What describes the two people. {@code places} is first, for training may do without it. */
  FeatureGroup people(Ego ego, FeatureGroup places) {
    return new Joined(List.of(places, new Ends(ego, has(Evidence.PROFILE))));
  }

  FeatureGroup side(Ego ego, Log log) {
    return has(Evidence.SIDE) ? new Habits(ego, log, false, false) : Joined.NOTHING;
  }

  /** Where training starts. Only CASM itself starts from the amount-date graph. */
  Network start(Ego ego, Log log, Almanac almanac, Job job) {
    Meanings meanings =
        options.sequenceModel() == SequenceModel.CASM && has(Evidence.AMOUNT_DATE_GRAPH)
            ? new Meanings(almanac.amountDateGraph(), job)
            : null;
    List<List<Integer>> amounts =
        IntStream.range(0, log.amounts())
            .mapToObj(amount -> meanings == null ? List.of(amount) : meanings.withSimilar(amount))
            .toList();
    int places = has(Evidence.USER_GRAPH) ? Places.WIDTH : 0;
    Casm.Inputs widths =
        new Casm.Inputs(
            places + new Ends(ego, has(Evidence.PROFILE)).width(),
            places,
            side(ego, log).width(),
            EventSteps.MOST,
            EventSteps.EXTRAS);
    Casm shape =
        new Casm(
            new Casm.Tokens(amounts.size(), amounts),
            almanac.rowsOf(almanac.days()),
            widths,
            design(),
            HEAD,
            classes);
    Network random = Network.random(shape, job.seed("casm weights"));
    return meanings == null
        ? random
        : random.withRows(Casm.AMOUNTS, meanings.amounts()).withRows(Casm.DATES, meanings.dates());
  }

  private Design design() {
    Pooling attention =
        has(Evidence.USER_ATTENTION) ? Pooling.USER_ATTENTION : Pooling.SELF_ATTENTION;
    return switch (options.sequenceModel()) {
      case CASM -> new Design(true, has(Evidence.CROSS), LSTM, attention);
      case LSTM_MEAN -> new Design(true, false, LSTM, Pooling.MEAN);
      case LSTM_MAX -> new Design(true, false, LSTM, Pooling.MAX);
      case LSTM_MEAN_MAX -> new Design(true, false, LSTM, Pooling.MEAN_MAX);
      case LSTM_CNN -> new Design(true, false, LSTM, Pooling.CONVOLUTION);
      case LSTM_ATTENTION -> new Design(true, false, LSTM, Pooling.SELF_ATTENTION);
      case ATTENTION_ONLY -> new Design(true, false, LINEAR, attention);
      case BILSTM_ATTENTION -> new Design(true, false, BIDIRECTIONAL, Pooling.SELF_ATTENTION);
      case CROSS_ATTENTION -> new Design(true, true, LINEAR, Pooling.SELF_ATTENTION);
      case LOGISTIC -> throw new IllegalStateException("The regression is no such network.");
    };
  }
}
