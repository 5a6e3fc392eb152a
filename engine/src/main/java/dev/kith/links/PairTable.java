package dev.kith.links;

import dev.kith.api.LinkOptions.Negatives;
import dev.kith.api.LinkSummary;
import dev.kith.job.Job;
import dev.kith.storage.api.BadInputException;
import dev.kith.storage.lists.Pairs;
import dev.kith.storage.table.Column;
import dev.kith.storage.task.Phase;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;

/** Scores the pairs of a table, and writes them in its order. */
public record PairTable(Job job, LinkGraph graph, LinkNetworks model, Pairs pairs) {
  /** So many pairs of strangers alone mean that the ids are written in another way. */
  private static final int ENOUGH_TO_DOUBT = 10;

  public LinkSummary write(Path out) {
    long withStrangers = countStrangers();
    float[] scores = new float[pairs.size()];
    List<PairScorer> scorers = score(scores);
    job.write(
        out,
        columns(),
        pairs.size(),
        (rows, pair) -> {
          pairs.writeEnds(pair, rows).number(scores[pair]);
          pairs.otherCells(pair).forEach(rows::text);
        });
    long tied = scorers.stream().mapToLong(PairScorer::alreadyTied).sum();
    notice(withStrangers, "Pairs with someone who is not in the graph, and so has no ties");
    notice(
        tied,
        model.networks().isEmpty()
            ? "Pairs that are ties already"
            : "Pairs that are ties already, each scored as if it were missing");
    if (model.info().options().negatives() == Negatives.TWO_HOP) {
      notice(
          scorers.stream().mapToLong(PairScorer::farApart).sum(),
          "Pairs that are not two hops apart, which score high because two-hop negatives rule out that they are no ties");
    }
    return new LinkSummary(pairs.size(), withStrangers, tied);
  }

  private long countStrangers() {
    if (pairs.size() >= ENOUGH_TO_DOUBT
        && IntStream.range(0, pairs.size())
            .allMatch(p -> pairs.source(p) < 0 && pairs.target(p) < 0)) {
      throw new BadInputException(
          "Nobody in the pairs is in the graph. They have ids such as \"%s\", and it has ids such as \"%s\"."
              .formatted(pairs.sourceId(0), job.store().ids().id(0)));
    }
    return IntStream.range(0, pairs.size())
        .filter(pair -> pairs.source(pair) < 0 || pairs.target(pair) < 0)
        .count();
  }

  private List<PairScorer> score(float[] scores) {
    int[] ends = pairs.ends();
    int each =
        Math.clamp(scores.length / (4L * job.workers().threads()), 256, PairScorer.MOST_AT_ONCE);
    List<PairScorer> scorers = new CopyOnWriteArrayList<>();
    try (Phase phase = job.workers().phase("Scoring pairs", scores.length, "pairs")) {
      job.workers()
          .forEach(
              Math.ceilDiv(scores.length, each),
              () -> {
                PairScorer scorer = new PairScorer(graph, model);
                scorers.add(scorer);
                return task -> {
                  int count = Math.min(each, scores.length - task * each);
                  scorer.score(ends, task * each, task * each + count, scores);
                  phase.advance(count);
                };
              });
    }
    return scorers;
  }

  /** Parquet and pandas need every name to differ. */
  private List<Column> columns() {
    List<Column> columns = new ArrayList<>(pairs.endColumns());
    columns.add(Column.number("score"));
    Set<String> taken = new HashSet<>(List.of("source", "target", "score"));
    for (String given : pairs.otherColumns()) {
      String name = given;
      while (name.isEmpty() || !taken.add(name.toLowerCase(Locale.ROOT))) {
        name = "pairs_" + name;
      }
      columns.add(Column.text(name));
    }
    return columns;
  }

  private void notice(long count, String what) {
    if (count > 0) {
      job.workers().notice(String.format(Locale.ROOT, "%s: %,d.", what, count));
    }
  }
}
