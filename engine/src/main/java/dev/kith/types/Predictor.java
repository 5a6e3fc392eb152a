package dev.kith.types;

import static dev.kith.combine.PredictionRows.ENDS;

import dev.kith.api.Decision;
import dev.kith.api.Divider;
import dev.kith.api.DivisionSummary;
import dev.kith.api.Drift;
import dev.kith.api.Method;
import dev.kith.api.PredictOptions;
import dev.kith.api.PredictSummary;
import dev.kith.api.Prediction;
import dev.kith.api.Shard;
import dev.kith.api.TrainOptions;
import dev.kith.combine.ArcScores;
import dev.kith.combine.EdgeRows;
import dev.kith.combine.PredictionRows;
import dev.kith.ego.Division;
import dev.kith.events.Log;
import dev.kith.features.Columns;
import dev.kith.features.Profile;
import dev.kith.job.Job;
import dev.kith.job.Key;
import dev.kith.job.PairArcs;
import dev.kith.job.Ranges;
import dev.kith.job.ShardRun;
import dev.kith.labels.KnownLabels;
import dev.kith.labels.LabelIndex;
import dev.kith.labels.Taxonomy;
import dev.kith.labels.Voters;
import dev.kith.storage.api.BadInputException;
import dev.kith.storage.api.UsageException;
import dev.kith.storage.lists.Pairs;
import dev.kith.storage.table.Column;
import dev.kith.storage.table.TableWriter;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One prediction, as in the paper's Algorithm 2: divide, aggregate, combine. */
public final class Predictor {

  private final Job job;
  private final TypeModel model;
  private final PredictOptions options;
  private final Divider divider;
  private final Columns columns;
  private final Taxonomy taxonomy;
  private final Voters voters;
  private final LabelIndex given;
  private final Basis basis;
  private final List<PredictionRows> writers = new CopyOnWriteArrayList<>();
  private long notEdges;

  public Predictor(Job job, TypeModel model, @Nullable KnownLabels labels, PredictOptions options) {
    this.job = job;
    this.model = model;
    this.options = options;
    requireApplicable(options, model.info().options());
    divider = Objects.requireNonNullElse(options.divider(), model.info().options().divider());
    columns = new Columns(model.encoding(), job.store());
    taxonomy = model.taxonomy();
    voters = model.voters(labels);
    given = voters.given();
    basis = Basis.of(model, voters, divider, options.decision(), options.minConfidence());
  }

  private static void requireApplicable(PredictOptions options, TrainOptions trained) {
    if (options.divider() != null && !trained.hasDivider()) {
      throw new UsageException("--divider does not apply to the method " + trained.method() + ".");
    }
    if (options.decision() != Decision.BALANCED && trained.method() == Method.GROUP_NAMES) {
      throw new UsageException("--decide does not apply to the method " + trained.method() + ".");
    }
  }

  public PredictSummary predict() {
    Path file = options.pairs();
    if (file == null) {
      return write(options.out(), ENDS, table -> writeEdges(job, job.everyone(), table));
    }
    Pairs pairs = Pairs.read(file, options.reading(), job.store(), job.workers());
    return write(options.out(), pairs.endColumns(), table -> writePairs(pairs, table));
  }

  /** Runs one shard. Only one of the last pass writes rows, and so has a summary. */
  public Optional<PredictSummary> predict(Shard shard) {
    Passes.require(shard, Passes.ofPrediction(model.info().options().method()));
    if (options.pairs() != null) {
      throw new UsageException("Shards classify every edge. Ask for pairs in one process.");
    }
    ShardRun run = new ShardRun(job, shard, getJobKey());
    if (!shard.pass().equals(Shard.ROWS)) {
      checkDrift();
      run.runSteps(part -> Predictions.ofEveryone(part, model, basis, voters).close());
      return Optional.empty();
    }
    Path out = options.out();
    Ranges egos = shard.count() == 1 ? job.everyone() : job.everyone().part(shard, job.graph());
    PredictSummary summary =
        write(
            out == null ? null : shard.partOf(out),
            ENDS,
            table -> writeEdges(run.getJob(), egos, table));
    run.markDone();
    return Optional.of(summary);
  }

  /** Tells this sharded job from others on the store, also from those that share its passes. */
  private Key getJobKey() {
    return basis
        .scoresKey()
        .and(divider, options.decision(), options.minConfidence(), options.bothDirections())
        .and(String.valueOf(options.out()));
  }

  /** Without a file, the rows go to the callback. */
  private PredictSummary write(
      @Nullable Path out, List<Column> ends, Function<TableWriter, DivisionSummary> rows) {
    noticeUnknownTypes();
    noticeMissingDays();
    Drift drift = checkDrift();
    List<Column> layout = PredictionRows.columns(ends, taxonomy, given.labels().taxonomy());
    DivisionSummary division =
        out != null ? job.write(out, layout, rows) : rows.apply(intoCallback(layout));
    basis.save(job, model, /* allEdges= */ options.pairs() == null);
    return summary(drift, division);
  }

  private TableWriter intoCallback(List<Column> layout) {
    Consumer<Prediction> callback = Objects.requireNonNull(options.callback());
    return TableWriter.into(
        row -> callback.accept(PredictionRows.read(row, taxonomy)), layout, job.store().ids());
  }

  private DivisionSummary writeEdges(Job passes, Ranges egos, TableWriter table) {
    try (Predictions predictions = Predictions.ofEveryone(passes, model, basis, voters)) {
      job.stream(
          "Writing predictions",
          egos,
          table,
          () ->
              new EdgeRows(
                  predictions.newEdgeScores(), given, newWriter(), options.bothDirections()));
      return predictions.division().summary();
    }
  }

  /** The last stage scores only the egos that the pairs name. */
  private DivisionSummary writePairs(Pairs pairs, TableWriter table) {
    int[] edges = IntStream.range(0, pairs.size()).filter(pair -> isEdge(pairs, pair)).toArray();
    notEdges = (long) pairs.size() - edges.length;
    PairArcs arcs =
        new PairArcs(
            job.graph(), edges.length, e -> pairs.source(edges[e]), e -> pairs.target(edges[e]));
    try (Division division = Division.ofEveryone(job, divider)) {
      byte[] scores =
          model.score(new Scoring(job, columns, division), voters.voting().index(), arcs);
      PredictionRows writer = newWriter();
      int[] sums = new int[taxonomy.classes()];
      job.append(
          table,
          pairs.size(),
          (rows, pair) -> {
            pairs.writeEnds(pair, rows);
            int edge = Arrays.binarySearch(edges, pair);
            if (edge >= 0) {
              int label = given.find(given.slot(pairs.source(pair)), pairs.target(pair));
              writer.writeEdge(ArcScores.sum(scores, edge, sums), label, rows);
            } else {
              writer.writeNothing(rows);
            }
          });
      return division.summary();
    }
  }

  private boolean isEdge(Pairs pairs, int pair) {
    return pairs.source(pair) >= 0
        && pairs.target(pair) >= 0
        && job.graph().findArc(pairs.source(pair), pairs.target(pair)) >= 0;
  }

  private PredictionRows newWriter() {
    PredictionRows writer =
        new PredictionRows(
            taxonomy,
            given.labels(),
            model.newVerdict(options.decision()),
            options.minConfidence());
    writers.add(writer);
    return writer;
  }

  private void noticeUnknownTypes() {
    List<String> types = given.labels().taxonomy().types();
    if (types.size() > taxonomy.types().size()) {
      job.workers()
          .notice(
              "The model was not trained on these types, so their labels are kept but never predicted: "
                  + String.join(", ", types.subList(taxonomy.types().size(), types.size()))
                  + ".");
    }
  }

  private void noticeMissingDays() {
    Log log = columns.log();
    if (model.info().options().method() == Method.KITH
        && log != null
        && log.knowsDates()
        && !log.isDated()) {
      job.workers()
          .notice(
              "Too few of the model's special days recur in these events, so dates are left out. The model's validation scores are those with dates.");
    }
  }

  private Drift checkDrift() {
    Drift drift = model.profile().driftTo(Profile.of(job, columns));
    String finding =
        String.format(
            Locale.ROOT,
            "This graph has drifted from the one that the model was trained on: the mean of \"%s\" has moved by %.2f standard deviations",
            drift.feature(),
            drift.score());
    if (drift.score() > options.maxDrift()) {
      throw new BadInputException(
          finding
              + ", and at most "
              + options.maxDrift()
              + " is allowed. Train a model on this graph.");
    }
    if (drift.score() > Drift.NOTABLE) {
      job.workers().notice(finding + ". The model's validation scores may not hold here.");
    }
    return drift;
  }

  private PredictSummary summary(Drift drift, DivisionSummary division) {
    Map<String, Long> byType = new LinkedHashMap<>();
    List<String> types = given.labels().taxonomy().types();
    IntStream.range(0, types.size())
        .forEach(type ->
            byType.put(
                types.get(type),
                writers.stream().mapToLong(writer -> writer.rowsOfType(type)).sum()));
    long untyped = writers.stream().mapToLong(PredictionRows::untypedRows).sum();
    return new PredictSummary(
        byType.values().stream().mapToLong(rows -> rows).sum() + untyped + notEdges,
        Collections.unmodifiableMap(byType),
        writers.stream().mapToLong(PredictionRows::givenRows).sum(),
        untyped,
        notEdges,
        drift,
        division);
  }
}
