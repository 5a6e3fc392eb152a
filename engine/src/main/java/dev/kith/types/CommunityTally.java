package dev.kith.types;

import dev.kith.evaluate.Scorecard;
import dev.kith.features.Clue;
import dev.kith.features.Ego;
import dev.kith.job.Job;
import dev.kith.job.PairArcs;
import dev.kith.labels.KnownLabels;
import dev.kith.labels.Reporters;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;

/**
 * The paper's Table V: how well a model's classifier of communities does on those of reporters whom
 * it never met. A community's true type is the commonest among its ego's labels into it.
 */
record CommunityTally(Job job, KnownLabels labels, Reporters reporters, Scorecard card) {
  /**
   * {@code arcs} are those of the {@code held} labels. A stage without such a classifier adds
   * nothing.
   */
  void add(Scoring scoring, Scoring.Stage stage, PairArcs arcs, int[] held) {
    if (!new StageRows(scoring.newEgo(), stage).has(Clue.COMMUNITY_SCORES)) {
      return;
    }
    job.forEach(
        "Classifying communities",
        arcs.egos(),
        () -> {
          Ego ego = scoring.newEgo();
          StageRows rows = new StageRows(ego, stage);
          return position -> {
            int person = arcs.egos().ego(position);
            int[] own =
                Arrays.stream(arcs.rows(position))
                    .filter(row -> reporters.of(held[row / 2]) == reporters.find(person))
                    .toArray();
            if (own.length > 0) {
              rows.load(person);
              Map<Integer, int[]> votes = new TreeMap<>();
              Map<Integer, Integer> members = new TreeMap<>();
              for (int row : own) {
                int member = ego.network().memberOf(arcs.friend(row));
                int community = ego.communities().of(member);
                members.put(community, member);
                votes
                    .computeIfAbsent(community, _ -> new int[labels.taxonomy().types().size()])[
                    labels.type(held[row / 2])]++;
              }
              votes.forEach((community, byType) ->
                  score(
                      byType,
                      rows.values(
                          rows.arc(members.getOrDefault(community, 0)), Clue.COMMUNITY_SCORES)));
            }
          };
        });
  }

  private void score(int[] votes, List<Float> scores) {
    List<Integer> counts = IntStream.of(votes).boxed().toList();
    synchronized (card) {
      card.add(counts.indexOf(Collections.max(counts)), scores.indexOf(Collections.max(scores)), 0);
    }
  }
}
