package dev.kith;

import static dev.kith.storage.api.TransientErrors.callTranslating;

import dev.kith.api.LinkOptions;
import dev.kith.api.LinkSummary;
import dev.kith.api.SuggestOptions;
import dev.kith.job.Job;
import dev.kith.job.Ranges;
import dev.kith.links.LinkGraph;
import dev.kith.links.LinkTraining;
import dev.kith.links.PairTable;
import dev.kith.links.Suggestions;
import dev.kith.storage.api.ReadOptions;
import dev.kith.storage.api.UsageException;
import dev.kith.storage.lists.Pairs;
import dev.kith.types.Predictions;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** Predicts the missing ties of one graph, for as long as that is open. */
public final class Links {
  private final Kith kith;
  private final Job job;
  private final LinkGraph graph;

  Links(Kith kith, Job job) {
    this.kith = kith;
    this.job = job;
    graph = LinkGraph.of(job);
  }

  /** Learns from the graph's own ties. The model's {@code info()} has its held-out scores. */
  public LinkModel train(LinkOptions options) {
    LinkModel model = callTranslating(() -> new LinkModel(LinkTraining.train(job, graph, options)));
    job.requireCurrentStore();
    return model;
  }

  /** Writes {@code source,target,score} for each pair of a table, and then its other columns. */
  public LinkSummary score(LinkModel model, Path pairs, ReadOptions reading, Path out) {
    kith.guard.reading(pairs);
    kith.guard.check(out);
    model.networks.requireFits(graph);
    Pairs asked = Pairs.readWhole(pairs, reading, job.store(), kith.workers);
    return callTranslating(() -> new PairTable(job, graph, model.networks, asked).write(out));
  }

  /**
   * Writes each person's best new ties, the best first. The model should have been trained on
   * {@link LinkOptions.Negatives#TWO_HOP two-hop} negatives.
   */
  public LinkSummary suggest(LinkModel model, SuggestOptions options) {
    return suggest(model, options, (Predictions) null);
  }

  /** The same, with two more columns: the likely type of each, and its confidence. */
  public LinkSummary suggest(LinkModel model, SuggestOptions options, ClassifiedGraph types) {
    if (!types.isOf(job.store())) {
      throw new UsageException("These types are those of another graph.");
    }
    try (Predictions predictions = types.everyone()) {
      return suggest(model, options, predictions);
    }
  }

  private LinkSummary suggest(
      LinkModel model, SuggestOptions options, @Nullable Predictions types) {
    Path people = options.people();
    kith.guard.reading(people);
    kith.guard.check(options.out());
    model.networks.requireFits(graph);
    Ranges sources =
        people == null
            ? job.everyone()
            : Ranges.of(job.graph(), kith.readPeople(people, options.reading(), job.store()));
    Suggestions suggestions = new Suggestions(graph, model.networks, options.top(), types);
    return callTranslating(() -> suggestions.write(job, sources, options.out()));
  }
}
