package dev.kith.types;

import dev.kith.combine.Verdict;
import dev.kith.ego.Division;
import dev.kith.ego.Surroundings;
import dev.kith.features.Clue;
import dev.kith.features.Columns;
import dev.kith.features.Ego;
import dev.kith.job.Job;
import dev.kith.storage.Graph;
import dev.kith.types.StageRows.Arc;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;

/**
 * Looks inside a model as it scores one tie. It reads the tie's two ego networks and a fixed number
 * of others for comparison, however large the graph is.
 */
public final class Inquiry {
  private static final int TYPICAL_EGOS = 32;
  private static final int ARCS_PER_EGO = 8;

  /** A larger ego network would take most of the time, so another is drawn, up to a few times. */
  private static final int MOST_FRIENDS = 1000;

  private static final int MOST_DRAWS = 8;

  /**
   * What the model saw.
   *
   * @param typical the type's mean probability over typical ties
   * @param weights what each clue adds to that
   * @param communityScores for each end, the scores of the other end's community, if any
   * @param attention the weights of the pair's latest events, oldest first, if the model attends
   */
  public record Findings(
      float typical,
      Map<String, Float> weights,
      List<List<Float>> communityScores,
      List<Float> attention) {}

  private final Job job;
  private final TypeModel model;
  private final Basis basis;
  private final List<Integer> ends;
  private final Random random;
  private final int[] typicalEgos;

  /** The two people must be tied. Their order changes nothing but that of the community scores. */
  public Inquiry(Job job, TypeModel model, Basis basis, int source, int target) {
    this.job = job;
    this.model = model;
    this.basis = basis;
    ends = List.of(source, target);
    random = new Random(job.seed("typical ties"));
    typicalEgos = IntStream.generate(this::drawEgo).limit(TYPICAL_EGOS).toArray();
  }

  /** An end of a random tie. */
  private int drawEgo() {
    Graph graph = job.graph();
    for (int draw = 1; ; draw++) {
      int ego = graph.target(random.nextLong(graph.arcs()));
      if (graph.degree(ego) <= MOST_FRIENDS || draw == MOST_DRAWS) {
        return ego;
      }
    }
  }

  /** Weighs the evidence for one of the model's types. */
  public Findings into(int type, Path tempDir) {
    int[] egos =
        IntStream.concat(ends.stream().mapToInt(end -> end), IntStream.of(typicalEgos)).toArray();
    int[] near = new Surroundings(job.graph(), egos).within(1);
    Job local = job.within(() -> near, tempDir);
    try (Division division = Division.asFound(local, basis.divider())) {
      Scoring scoring = new Scoring(local, new Columns(model.encoding(), job.store()), division);
      return model
          .method()
          .apply(
              scoring,
              model,
              basis.votingAt(near, model),
              last -> examine(scoring.newEgo(), last, type));
    }
  }

  private Findings examine(Ego ego, Scoring.Stage last, int type) {
    StageRows rows = new StageRows(ego, last);
    List<Arc> tie = new ArrayList<>();
    List<List<Float>> communityScores = new ArrayList<>();
    for (int end = 0; end < ends.size(); end++) {
      rows.load(ends.get(end));
      int other = ego.network().memberOf(ends.get(1 - end));
      tie.add(rows.arc(other));
      communityScores.add(rows.values(tie.getLast(), Clue.COMMUNITY_SCORES));
    }
    Verdict verdict = model.newVerdict(basis.decision());
    Attribution attribution = new Attribution(rows, tie, verdict, type);
    for (int person : typicalEgos) {
      job.workers().poll();
      rows.load(person);
      for (int i = 0; i < ARCS_PER_EGO; i++) {
        attribution.walkFrom(rows.arc(random.nextInt(ego.network().size())), random);
      }
    }
    return new Findings(
        attribution.typical(), attribution.weights(), communityScores, attention(last, tie));
  }

  /** The mean over both ends, as a tie's score is. */
  private static List<Float> attention(Scoring.Stage last, List<Arc> tie) {
    float[] there = last.network().attention(tie.getFirst().rows().getLast());
    float[] back = last.network().attention(tie.getLast().rows().getLast());
    return IntStream.range(0, there.length)
        .mapToObj(step -> (there[step] + back[step]) / 2)
        .toList();
  }
}
