package dev.kith.types;

import static java.util.Objects.requireNonNull;

import dev.kith.features.Columns;
import dev.kith.features.Ego;
import dev.kith.features.FeatureGroup;
import dev.kith.features.RuleMatches;
import dev.kith.labels.Folds;
import dev.kith.labels.KnownLabels;
import dev.kith.labels.LabelView;
import dev.kith.labels.Taxonomy;
import dev.kith.models.CrossFit;
import dev.kith.models.Network;
import dev.kith.storage.api.BadInputException;
import dev.kith.storage.api.UsageException;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/**
 * A tie has the type that rules give most of its common groups, and else none. Labels only
 * calibrate and validate.
 */
record GroupNames(Taxonomy taxonomy) implements TypeMethod {
  private static final String NETWORK = "rules";

  /** Enough to keep different numbers of groups apart once scores are quantised. */
  private static final float WEIGHT = 4;

  @Override
  public boolean usesLabels() {
    return false;
  }

  @Override
  public boolean decidesByRule() {
    return true;
  }

  @Override
  public int floatsPerCase(Ego ego) {
    return 2 * features(ego).width();
  }

  private static FeatureGroup features(Ego ego) {
    return new RuleMatches(ego, requireNonNull(ego.columns().groupTypes()));
  }

  @Override
  public void check(Columns columns, KnownLabels labels) {
    if (columns.groupTypes() == null) {
      throw new UsageException("The method group-names needs --groups FILE and --rules FILE.");
    }
  }

  @Override
  public Fitted fit(TrainingSet training) {
    List<String> named = requireNonNull(training.scoring().columns().groupTypes()).types();
    Network votes = Network.linear(named.stream().map(this::votesFor).toArray(float[][]::new));
    HalfRows rows = HeldOut.features(training, GroupNames::features);
    CrossFit.Result same =
        new CrossFit.Result(Collections.nCopies(Folds.COUNT, votes), votes, 0, List.of());
    byte[] scores = HeldOut.scores(training, same, rows::copy);
    return new Fitted(Map.of(NETWORK, votes), scores, scores);
  }

  private float[] votesFor(String name) {
    int type = taxonomy.findType(name);
    if (type == Taxonomy.NONE) {
      throw new BadInputException(
          "A rule gives the type \""
              + name
              + "\", and the labels have only: "
              + String.join(", ", taxonomy.types())
              + ".");
    }
    float[] votes = new float[taxonomy.classes()];
    Arrays.fill(
        votes,
        taxonomy.firstClass(type, Taxonomy.NONE),
        taxonomy.endClass(type, Taxonomy.NONE),
        WEIGHT);
    return votes;
  }

  @Override
  public <T> T apply(
      Scoring scoring, TypeModel model, LabelView labels, Function<Scoring.Stage, T> use) {
    return use.apply(
        new Scoring.Stage(TypeModel.network(model.networks(), NETWORK), GroupNames::features));
  }
}
