package dev.kith.types;

import dev.kith.combine.EdgeScores;
import dev.kith.ego.Division;
import dev.kith.ego.Surroundings;
import dev.kith.features.Columns;
import dev.kith.job.ArcColumn;
import dev.kith.job.Job;
import dev.kith.labels.LabelIndex;
import dev.kith.labels.LabelView;
import dev.kith.labels.Voters;
import java.nio.file.Path;
import java.util.function.Supplier;

/**
 * A model's predictions on a store, to be read ego by ego. They are the very rows that {@link
 * Predictor} writes: taken from the work that it left, or else computed. Thread-safe.
 */
public final class Predictions implements AutoCloseable {
  private static final String TITLE = "Classifying ties";

  private final Job job;
  private final TypeModel model;
  private final Basis basis;
  private final LabelIndex given;
  private final Division division;
  private final ArcColumn scores;

  /** Takes over the division, and closes it if the scores fail. */
  private Predictions(
      Job job,
      TypeModel model,
      Basis basis,
      LabelIndex given,
      Division division,
      Supplier<ArcColumn> scores) {
    this.job = job;
    this.model = model;
    this.basis = basis;
    this.given = given;
    this.division = division;
    try {
      this.scores = scores.get();
    } catch (RuntimeException | Error e) {
      division.close();
      throw e;
    }
  }

  /** For every ego. It runs the passes that are missing, and keeps them. */
  public static Predictions ofEveryone(Job job, TypeModel model, Basis basis) {
    return ofEveryone(job, model, basis, model.voters(basis.labels().all()));
  }

  static Predictions ofEveryone(Job job, TypeModel model, Basis basis, Voters voters) {
    Columns columns = new Columns(model.encoding(), job.store());
    Division division = Division.duringFirstPass(job, basis.divider());
    Scoring scoring = new Scoring(job, columns, division);
    return new Predictions(
        job,
        model,
        basis,
        voters.given(),
        division,
        () -> {
          ArcColumn scores = score(model, basis, voters.voting(), scoring, scoring);
          division.complete();
          return scores;
        });
  }

  /**
   * For a few egos, and right for no others. Without a finished prediction it scores them and their
   * friends, from the earlier stages of those people's friends, and keeps nothing.
   */
  public static Predictions of(Job job, TypeModel model, Basis basis, int[] egos, Path tempDir) {
    Columns columns = new Columns(model.encoding(), job.store());
    Surroundings around = new Surroundings(job.graph(), egos);
    Job near = job.within(() -> around.within(1), tempDir);
    Job wide = job.within(() -> around.within(2), tempDir);
    LabelIndex given = basis.labels().at(egos).given();
    Division division = Division.asFound(near, basis.divider());
    Scoring last = new Scoring(near, columns, division);
    Supplier<ArcColumn> computed =
        () -> {
          int[] voting = around.within(2);
          try (Division wider = Division.asFound(wide, basis.divider())) {
            Scoring earlier = new Scoring(wide, columns, wider);
            return score(model, basis, basis.votingAt(voting, model), earlier, last);
          }
        };
    return new Predictions(
        job,
        model,
        basis,
        given,
        division,
        () ->
            job.finished(name(model), last.key(basis.scoresKey()), model.taxonomy().classes(), 0)
                .orElseGet(computed));
  }

  private static ArcColumn score(
      TypeModel model, Basis basis, LabelView voting, Scoring earlier, Scoring last) {
    return model
        .method()
        .apply(
            earlier,
            model,
            voting,
            stage -> last.everyArc(TITLE, name(model), basis.scoresKey(), stage));
  }

  private static String name(TypeModel model) {
    return "scores-" + model.info().options().method();
  }

  public Basis basis() {
    return basis;
  }

  public Division division() {
    return division;
  }

  EdgeScores newEdgeScores() {
    return new EdgeScores(job.graph(), scores);
  }

  /** One worker's way to the types of an ego's ties. It extracts no ego network. */
  public TypedTies newTies() {
    return new TypedTies(
        newEdgeScores(),
        given,
        model.newVerdict(basis.decision()),
        basis.types().size(),
        basis.minConfidence());
  }

  /** One worker's way to the types of single ties. */
  public TieTypes newTieTypes() {
    return new TieTypes(job.graph(), scores, given, model.newVerdict(basis.decision()));
  }

  /** One worker's way to an ego's types, and to the ego's network and local communities. */
  public TypedEgo newEgo() {
    return newEgo(division);
  }

  /** The same, on another division by the same divider. */
  public TypedEgo newEgo(Division other) {
    return new TypedEgo(other.newCursor(), newTies());
  }

  @Override
  public void close() {
    try (division) {
      scores.close();
    }
  }
}
