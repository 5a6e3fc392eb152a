package dev.kith;

import static dev.kith.storage.api.TransientErrors.callTranslating;

import dev.kith.api.Audience;
import dev.kith.api.AudienceOptions;
import dev.kith.api.CommunityOptions;
import dev.kith.api.Divider;
import dev.kith.api.DivisionSummary;
import dev.kith.api.Explanation;
import dev.kith.api.ReportOptions;
import dev.kith.api.Respondent;
import dev.kith.ego.Division;
import dev.kith.job.Job;
import dev.kith.job.Ranges;
import dev.kith.labels.KnownLabels;
import dev.kith.questions.AudienceFinder;
import dev.kith.questions.Explainer;
import dev.kith.questions.Survey;
import dev.kith.questions.TypedCommunityTable;
import dev.kith.report.ExplanationPage;
import dev.kith.report.Report;
import dev.kith.storage.Store;
import dev.kith.storage.api.UsageException;
import dev.kith.types.Basis;
import dev.kith.types.Inquiry;
import dev.kith.types.Predictions;
import dev.kith.types.TypeModel;
import dev.kith.types.TypedEgo;
import java.lang.foreign.Arena;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A graph with the types that a model gives its ties, to be questioned. Answers agree with the rows
 * that {@link SocialGraph#predict} writes: they are read from the work that it left, and computed
 * where that is missing. Closing its graph closes it too.
 */
public final class ClassifiedGraph implements AutoCloseable {
  private final Kith kith;
  private final SocialGraph graph;
  private final TypeModel model;
  private final Job job;
  private final Arena arena;
  private final Basis basis;

  /** {@code choice} is given the basis of the model's last prediction on this graph. */
  @SuppressWarnings("MustBeClosedChecker") // This owns the arena.
  private ClassifiedGraph(
      Kith kith, SocialGraph graph, TypeModel model, Function<Optional<Basis>, Basis> choice) {
    this.kith = kith;
    this.graph = graph;
    this.model = model;
    job = graph.jobForFew();
    arena = Arena.ofShared();
    try {
      basis = callTranslating(() -> choice.apply(Basis.last(job, model, arena)));
    } catch (RuntimeException | Error e) {
      arena.close();
      throw e;
    }
    graph.register(this);
  }

  static ClassifiedGraph asLast(Kith kith, SocialGraph graph, TypeModel model) {
    return new ClassifiedGraph(
        kith,
        graph,
        model,
        last -> {
          if (last.isEmpty() && model.info().usesLabels()) {
            throw new UsageException(
                "The work folder has no prediction by this model and this build of Kith, so it is not known which labels vote. Run predict on this store first, give them with --labels FILE, or say --no-labels.");
          }
          return last.orElseGet(() -> Basis.of(model, null));
        });
  }

  static ClassifiedGraph with(
      Kith kith, SocialGraph graph, TypeModel model, @Nullable KnownLabels labels) {
    return new ClassifiedGraph(
        kith,
        graph,
        model,
        last ->
            last.map(kept -> kept.with(model, labels)).orElseGet(() -> Basis.of(model, labels)));
  }

  /**
   * Why the tie between the people with these ids has its type. It takes as long on any graph that
   * has been classified.
   */
  public Explanation explain(String source, String target) {
    return runQuery(() -> explainTie(source, target, null));
  }

  /** The same, also written as an HTML page that draws both ego networks and names their people. */
  public Explanation explain(String source, String target, Path page) {
    kith.guard.check(page);
    return runQuery(() -> explainTie(source, target, page));
  }

  private Explanation explainTie(String source, String target, @Nullable Path page) {
    int[] ends = Explainer.ends(job.store(), source, target);
    try (Predictions predictions = around(ends)) {
      TypedEgo from = predictions.newEgo();
      TypedEgo to = predictions.newEgo();
      from.moveTo(ends[0]);
      to.moveTo(ends[1]);
      Explainer explainer = new Explainer(job.store(), basis.types(), from, to);
      Inquiry inquiry = new Inquiry(job, model, basis, ends[0], ends[1]);
      Explanation tie =
          explainer.explain(inquiry.into(explainer.typeToWeigh(), kith.settings.tempDir()));
      if (page != null) {
        job.writePage(page, ExplanationPage.of(tie, job.store().ids(), from, to));
      }
      return tie;
    }
  }

  /**
   * Writes what {@link SocialGraph#communities} does, then each community's {@code type}, {@code
   * purity} and {@code p_TYPE}. If the method has a divider, it is that of the prediction, and no
   * other may be named.
   */
  public DivisionSummary communities(CommunityOptions options) {
    Divider divider = options.divider() == Divider.AUTO ? basis.divider() : options.divider();
    if (divider != basis.divider() && model.info().options().hasDivider()) {
      throw new UsageException(
          "The ties were classified on communities divided by %s, not %s. Leave out --divider, or predict with it first."
              .formatted(basis.divider(), options.divider()));
    }
    checkFiles(options.out(), options.people());
    return runQuery(() -> writeCommunities(options, divider));
  }

  private DivisionSummary writeCommunities(CommunityOptions options, Divider divider) {
    Path people = options.people();
    if (people == null) {
      Job whole = graph.job();
      return TypedCommunityTable.write(
          whole,
          whole.everyone(),
          options.out(),
          basis,
          this::everyone,
          predictions ->
              divider == basis.divider()
                  ? predictions.division()
                  : Division.onDemand(whole, divider));
    }
    int[] egos = kith.readPeople(people, options.reading(), job.store());
    return TypedCommunityTable.write(
        job,
        Ranges.of(job.graph(), egos),
        options.out(),
        basis,
        () -> around(egos),
        _ -> Division.onDemand(job, divider));
  }

  /** The friends of seed people by type, ranked. Its cost goes by the seeds' ties. */
  public Audience audience(AudienceOptions options) {
    checkFiles(options.out(), options.seeds(), options.scores());
    return runQuery(
        () -> new AudienceFinder(job, basis.labels().taxonomy(), options).find(this::around));
  }

  /**
   * The people whose answers would teach the model most, the most useful first.
   *
   * @param out a table to write them to as well, or null
   */
  public List<Respondent> suggestLabels(int top, @Nullable Path out) {
    if (top < 1) {
      throw new UsageException("The number of people must be 1 or more, not " + top + ".");
    }
    checkFiles(out);
    return runQuery(() -> {
      try (Predictions predictions = everyone()) {
        return new Survey(job, predictions).choose(top, out);
      }
    });
  }

  /** Writes one HTML file about the data, the model and its result. It works offline. */
  public void report(ReportOptions options) {
    checkFiles(options.out());
    byte[] html =
        runQuery(() -> new Report(job, model, basis).html(options, kith.settings.tempDir()));
    job.writePage(options.out(), html);
  }

  /** Discards the result if an ingest has replaced the store before or during the query. */
  private <T> T runQuery(Supplier<T> query) {
    if (!arena.scope().isAlive()) {
      throw new IllegalStateException("The classified graph is closed.");
    }
    job.requireCurrentStore();
    T result = callTranslating(query);
    job.requireCurrentStore();
    return result;
  }

  private void checkFiles(@Nullable Path out, @Nullable Path... inputs) {
    for (Path input : inputs) {
      kith.guard.reading(input);
    }
    kith.guard.check(out);
  }

  boolean isOf(Store store) {
    return store.fingerprint().equals(job.store().fingerprint());
  }

  /** For the caller to close. */
  Predictions everyone() {
    return Predictions.ofEveryone(graph.job(), model, basis);
  }

  /** For the caller to close, and right for these egos alone. */
  Predictions around(int... egos) {
    return Predictions.of(job, model, basis, egos, kith.settings.tempDir());
  }

  @Override
  public synchronized void close() {
    graph.unregister(this);
    if (arena.scope().isAlive()) {
      arena.close();
    }
  }
}
