package dev.kith.types;

import dev.kith.combine.ArcScores;
import dev.kith.combine.EdgeScores;
import dev.kith.features.Joined;
import dev.kith.job.ArcColumn;
import dev.kith.job.Job;
import dev.kith.job.Key;
import dev.kith.job.Pass;
import dev.kith.labels.Folds;
import dev.kith.labels.LabelIndex;
import dev.kith.models.ModelFile;
import dev.kith.models.Network;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/**
 * The passes that give every edge the first stage's belief: score each arc, then put the mean of an
 * edge's two scores on both its arcs. They read no labels, so new labels reuse them.
 */
final class FirstStage {
  static final String COMM_CNN = "commcnn";
  static final String WORDS = "words";
  static final String NETWORK = "stage1";

  static final String BELIEFS = "beliefs";

  private final Scoring scoring;
  private final Scoring.Stage stage;
  private final Key key;

  FirstStage(Scoring scoring, KithFeatures features, Map<String, Network> networks) {
    this.scoring = scoring;
    Map<String, Network> used = new HashMap<>(networks);
    used.keySet().retainAll(List.of(COMM_CNN, WORDS, NETWORK));
    stage =
        new Scoring.Stage(
            TypeModel.network(used, NETWORK),
            ego ->
                new Joined(
                    List.of(
                        features.facts(ego),
                        features.learnt(ego, used.get(COMM_CNN), used.get(WORDS)))));
    key = Key.EMPTY.andBytes(new ModelFile(used, Map.of()).toBytes()).and(features.evidence());
  }

  /** Replaces the summed scores of some edges. */
  private interface Amendment {
    void amend(int ego, int friend, int[] sums);
  }

  Scoring.Stage stage() {
    return stage;
  }

  ArcColumn beliefs() {
    return beliefs(key, (_, _, _) -> {});
  }

  /** The same, but each case of the training set has the belief of a network that never saw it. */
  ArcColumn beliefs(TrainingSet training, byte[] heldOutScores) {
    LabelIndex index = training.index();
    Folds folds = training.folds();
    return beliefs(
        key.andBytes(heldOutScores).and(index.labels().key(), training.job().seed()),
        (ego, friend, sums) -> {
          int label = index.find(index.slot(ego), friend);
          int theCase = label == LabelIndex.ABSENT ? -1 : folds.caseOf(label);
          if (theCase >= 0) {
            ArcScores.sum(heldOutScores, theCase, sums);
          }
        });
  }

  private ArcColumn beliefs(Key amended, Amendment amendment) {
    Job job = scoring.job();
    try (ArcColumn arcs = scoring.everyArc("Scoring ties from the graph", NETWORK, key, stage)) {
      Supplier<Pass.Worker> worker = () -> joiner(new EdgeScores(job.graph(), arcs), amendment);
      return job.fill(
          new Pass(
              "Joining both ends' scores",
              BELIEFS,
              scoring.key(amended),
              arcs.bytesPerArc(),
              0,
              worker));
    }
  }

  private static Pass.Worker joiner(EdgeScores edges, Amendment amendment) {
    return (ego, slice, _) -> {
      edges.moveTo(ego, true);
      for (int member = 0; member < edges.end(); member++) {
        int[] sums = edges.of(member);
        amendment.amend(ego, edges.friend(member), sums);
        for (int sum : sums) {
          slice.put((byte) (sum / 2));
        }
      }
    };
  }
}
