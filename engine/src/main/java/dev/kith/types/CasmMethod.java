package dev.kith.types;

import static dev.kith.features.Joined.NOTHING;
import static java.util.Objects.requireNonNull;

import dev.kith.api.Evidence;
import dev.kith.api.SequenceModel;
import dev.kith.api.TrainOptions;
import dev.kith.embed.UserVectors;
import dev.kith.events.Almanac;
import dev.kith.events.Log;
import dev.kith.events.Meanings;
import dev.kith.features.Ego;
import dev.kith.features.EventSteps;
import dev.kith.features.FeatureGroup;
import dev.kith.features.Joined;
import dev.kith.features.MeanEvent;
import dev.kith.features.Places;
import dev.kith.job.Job;
import dev.kith.labels.LabelView;
import dev.kith.labels.Taxonomy;
import dev.kith.models.Casm;
import dev.kith.models.CrossFit;
import dev.kith.models.Mlp;
import dev.kith.models.Network;
import dev.kith.models.Recipe;
import java.lang.foreign.Arena;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;

/** CASM: one network reads a pair's events in order, and what is known of the two people. */
final class CasmMethod implements TypeMethod {
  private static final String NETWORK = "casm";
  private static final int BATCH = 128;
  private static final int MOST_EPOCHS = 3;

  /**
   * What a model keeps of its training store.
   *
   * @param days those that have a vector of their own
   * @param store its fingerprint
   * @param users the checksum of its user vectors, which follow from the store and the seed
   * @param typicalPlaces what stands in for those vectors elsewhere
   */
  private record Origin(
      List<Integer> days, String store, long seed, String users, List<Float> typicalPlaces) {}

  private final CasmDesign design;
  private final boolean logistic;
  private final boolean usesGraph;

  CasmMethod(TrainOptions options, Taxonomy taxonomy) {
    design = new CasmDesign(options, taxonomy.classes());
    logistic = options.sequenceModel() == SequenceModel.LOGISTIC;
    usesGraph = design.has(Evidence.USER_GRAPH);
  }

  @Override
  public boolean usesLabels() {
    return false;
  }

  @Override
  public int floatsPerCase(Ego ego) {
    return 2 * (Places.WIDTH + features(ego, NOTHING, NOTHING).width() + EventSteps.WIDTH);
  }

  private FeatureGroup features(Ego ego, FeatureGroup places, FeatureGroup events) {
    Log log = requireNonNull(ego.columns().log());
    return new Joined(List.of(design.people(ego, places), design.side(ego, log), events));
  }

  private Function<Ego, FeatureGroup> events(
      Log log, Almanac almanac, Map<String, Network> networks, List<Integer> days) {
    if (!logistic) {
      return ego -> new EventSteps(ego, log, almanac);
    }
    Network amounts = TypeModel.network(networks, Casm.AMOUNTS);
    Network dates = TypeModel.network(networks, Casm.DATES);
    return ego -> new MeanEvent(ego, log, amounts, dates, days);
  }

  @Override
  public Fitted fit(TrainingSet training) {
    Job job = training.job();
    Log log = requireNonNull(training.scoring().columns().log());
    Almanac almanac = new Almanac(log);
    Map<String, Network> networks = new HashMap<>();
    if (logistic) {
      Meanings meanings = new Meanings(almanac.amountDateGraph(), job);
      networks.put(Casm.AMOUNTS, Network.linear(meanings.amounts()));
      networks.put(Casm.DATES, Network.linear(meanings.dates()));
    }
    Function<Ego, FeatureGroup> events = events(log, almanac, networks, almanac.days());
    try (Arena arena = Arena.ofShared()) {
      long seed = job.seed("users");
      UserVectors users = usesGraph ? UserVectors.of(job, seed, arena) : null;
      Function<Ego, FeatureGroup> features =
          ego -> features(ego, users == null ? NOTHING : new Places(ego, users), events.apply(ego));
      HalfRows rows = HeldOut.features(training, features);
      Ego unloaded = training.scoring().newEgo();
      Network start =
          logistic
              ? Network.random(Mlp.logistic(rows.width(), design.classes()), seed)
              : design.start(unloaded, log, almanac, job);
      CrossFit.Result result = train(training, rows, start);
      networks.put(NETWORK, result.whole());
      training.diagnose("CASM", result, rows::copy, features.apply(unloaded).clues());
      Origin origin =
          new Origin(
              almanac.days(),
              job.store().fingerprint(),
              seed,
              users == null ? "" : users.getChecksum(),
              means(rows, training.rows(), usesGraph ? Places.WIDTH : 0));
      byte[] scores = HeldOut.scores(training, result, rows::copy);
      return new Fitted(networks, scores, scores).withNote(origin);
    }
  }

  private static CrossFit.Result train(TrainingSet training, HalfRows rows, Network start) {
    Fit fit = Fit.ofEveryRow(training, rows::copy);
    int steps = Math.max(MOST_EPOCHS * training.rows() / BATCH, 500);
    Recipe recipe = new Recipe(BATCH, 0.003, 0.3, 0.1, 0, steps, training.job().seed(NETWORK));
    return fit.crossFit("Training CASM", training.job().workers(), start, recipe);
  }

  private static List<Float> means(HalfRows rows, int count, int columns) {
    return IntStream.range(0, columns)
        .mapToObj(column ->
            (float)
                (IntStream.range(0, count).mapToDouble(row -> rows.get(row, column)).sum() / count))
        .toList();
  }

  @Override
  public <T> T apply(
      Scoring scoring, TypeModel model, LabelView labels, Function<Scoring.Stage, T> use) {
    Origin origin = model.note(Origin.class);
    Log log = requireNonNull(scoring.columns().log());
    Almanac almanac = new Almanac(log);
    Network trained = TypeModel.network(model.networks(), NETWORK);
    Network network = logistic ? trained : trained.withDates(almanac.rowsOf(origin.days()));
    Function<Ego, FeatureGroup> events = events(log, almanac, model.networks(), origin.days());
    try (Arena arena = Arena.ofShared()) {
      Function<Ego, FeatureGroup> places =
          usesGraph ? places(scoring.job(), origin, arena) : _ -> NOTHING;
      return use.apply(
          new Scoring.Stage(network, ego -> features(ego, places.apply(ego), events.apply(ego))));
    }
  }

  /** Vectors of another graph lie in another space, where the network would misread them. */
  private static Function<Ego, FeatureGroup> places(Job job, Origin origin, Arena arena) {
    boolean sameStore = origin.store().equals(job.store().fingerprint());
    if (sameStore) {
      UserVectors users = UserVectors.of(job, origin.seed(), arena);
      if (users.getChecksum().equals(origin.users())) {
        return ego -> new Places(ego, users);
      }
    }
    job.workers()
        .notice(
            "The model's user embeddings belong to another "
                + (sameStore ? "build of Kith or kind of processor" : "store")
                + ", so ties are classified without them, and less well than its validation says. Train it here to use them.");
    return _ -> Places.unknown(origin.typicalPlaces());
  }
}
