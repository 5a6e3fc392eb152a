package dev.kith.questions;

import static java.util.Comparator.comparingDouble;

import dev.kith.api.Respondent;
import dev.kith.job.Job;
import dev.kith.storage.Graph;
import dev.kith.storage.table.Column;
import dev.kith.types.Predictions;
import dev.kith.types.TypedTies;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.PriorityQueue;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Chooses whom to ask for labels: people with many ties that the model is unsure of, above all
 * where a rare type is in question, and rather not each other's friends.
 */
public final class Survey {
  private static final int PEOPLE_SAMPLED = 2000;

  /** Friends have much the same to tell, so each chosen friend leaves this share of one's worth. */
  private static final float AFTER_A_FRIEND = 0.9f;

  /** As a multiple of the mean degree, for nobody answers about thousands of ties. */
  private static final double MOST_ANSWERS = 4;

  private static final int CANDIDATES_PER_PLACE = 100;

  private record Candidate(int person, float worth) {}

  private final Job job;
  private final Graph graph;
  private final Predictions predictions;
  private final float[] worth;

  public Survey(Job job, Predictions predictions) {
    this.job = job;
    this.predictions = predictions;
    graph = job.graph();
    worth = new float[graph.people()];
  }

  /** At most {@code top} people, the most useful first, also written to {@code out} if given. */
  public List<Respondent> choose(int top, @Nullable Path out) {
    double[] rarity = rarityOfTypes();
    job.forEach(
        "Weighing what people could tell",
        job.everyone(),
        () -> {
          TypedTies ties = predictions.newTies();
          return person -> {
            ties.moveTo(person);
            worth[person] = worth(ties, rarity);
          };
        });
    IntList people = new IntArrayList();
    List<Respondent> chosen = spreadOut(top, people);
    if (out != null) {
      Ranking.write(
          job,
          out,
          people.toIntArray(),
          List.of(Column.decimal("score"), Column.integer("ties")),
          (rows, place) ->
              rows.decimal((float) chosen.get(place).score()).integer(chosen.get(place).ties()));
    }
    return chosen;
  }

  /** The inverse square root of each type's share, as in training. */
  private double[] rarityOfTypes() {
    TypedTies ties = predictions.newTies();
    double[] counts = new double[ties.types()];
    Arrays.fill(counts, 1);
    int stride = Math.ceilDiv(graph.people(), PEOPLE_SAMPLED);
    for (long person = 0; person < graph.people(); person += stride) {
      ties.moveTo((int) person);
      for (int member = 0; member < ties.size(); member++) {
        for (int type = 0; type < counts.length; type++) {
          counts[type] += ties.probability(member, type);
        }
      }
    }
    double total = Arrays.stream(counts).sum();
    return Arrays.stream(counts).map(count -> Math.sqrt(total / count)).toArray();
  }

  /** The sum of the doubts. Ties beyond a few times the usual number add nothing. */
  private float worth(TypedTies ties, double[] rarity) {
    double doubt = 0;
    for (int member = 0; member < ties.size(); member++) {
      for (int type = 0; type < rarity.length; type++) {
        float probability = ties.probability(member, type);
        doubt += rarity[type] * probability * (1 - probability);
      }
    }
    double answered = Math.min(ties.size(), MOST_ANSWERS * graph.arcs() / graph.people());
    return (float) (doubt / ties.size() * answered);
  }

  /** Greedily. Worth only falls, so a candidate is looked at again only on reaching the top. */
  private List<Respondent> spreadOut(int top, IntList people) {
    PriorityQueue<Candidate> queue =
        new PriorityQueue<>(
            comparingDouble(Candidate::worth).reversed().thenComparingInt(Candidate::person));
    int[] candidates =
        Ranking.first(
            (int) Math.min(graph.people(), (long) CANDIDATES_PER_PLACE * top),
            IntStream.range(0, graph.people()).filter(person -> worth[person] > 0),
            (a, b) -> worth[a] == worth[b] ? a - b : Float.compare(worth[b], worth[a]));
    Arrays.stream(candidates).forEach(person -> queue.add(new Candidate(person, worth[person])));
    TypedTies ties = predictions.newTies();
    List<Respondent> chosen = new ArrayList<>();
    while (chosen.size() < top && !queue.isEmpty()) {
      Candidate best = queue.remove();
      int person = best.person();
      if (best.worth() > worth[person]) {
        queue.add(new Candidate(person, worth[person]));
        continue;
      }
      job.workers().poll();
      ties.moveTo(person);
      int open = 0;
      for (int member = 0; member < ties.size(); member++) {
        worth[ties.friend(member)] *= AFTER_A_FRIEND;
        open += ties.given(member) ? 0 : 1;
      }
      people.add(person);
      chosen.add(new Respondent(job.store().ids().id(person), best.worth(), open));
    }
    return List.copyOf(chosen);
  }
}
