package dev.kith.report;

import dev.kith.api.ReportOptions;
import dev.kith.job.Build;
import dev.kith.job.Job;
import dev.kith.labels.KnownLabels;
import dev.kith.report.Figure.Tile;
import dev.kith.storage.Store;
import dev.kith.storage.api.BadInputException;
import dev.kith.storage.cell.BadRow;
import dev.kith.types.Basis;
import dev.kith.types.Predictions;
import dev.kith.types.TypeModel;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The report on a model's predictions for a store. It reads a bounded number of ego networks,
 * labels and events, so its size and nearly all of its cost are the same for any large graph.
 */
public final class Report {
  private static final int MOST_LABELS = 200_000;

  /** With fewer labels than this, predicted types say more about the data. */
  private static final int FEWEST_LABELS = 50;

  private final Job job;
  private final Store store;
  private final TypeModel model;
  private final Basis basis;
  private final EgoSample sample;

  public Report(Job job, TypeModel model, Basis basis) {
    this(job, model, basis, EgoSample.MOST_ARCS);
  }

  Report(Job job, TypeModel model, Basis basis, int mostArcs) {
    this.job = job;
    this.model = model;
    this.basis = basis;
    store = job.store();
    sample = new EgoSample(job.graph(), mostArcs, job.seed("report"));
  }

  /** The bytes of the page. */
  public byte[] html(ReportOptions options, Path tempDir) {
    boolean named = !options.people().isEmpty();
    int[] drawn =
        named
            ? options.people().stream().mapToInt(this::find).toArray()
            : EgoSection.choose(job.graph(), sample.people(), job.seed("report egos"));
    int[] egos =
        IntStream.concat(Arrays.stream(sample.people()), Arrays.stream(drawn))
            .sorted()
            .distinct()
            .toArray();
    Page page =
        new Page(
            "What the ties are",
            "A report by Kith %s. %s"
                .formatted(
                    Build.version(),
                    named
                        ? "It names people and their friends: treat it as personal data."
                        : "It names nobody."),
            basis.types());
    try (Predictions predictions = Predictions.of(job, model, basis, egos, tempDir)) {
      Census census = new Census(job, predictions, sample);
      ModelSection modelSection = new ModelSection(model.info());
      ResultSection result = new ResultSection(basis.types(), census);
      List<Tile> tiles = counts();
      tiles.add(modelSection.headline());
      tiles.addAll(result.headline());
      page.section("", "").add(Figure.tiles(tiles));
      addData(page, census);
      modelSection.addTo(page);
      result.addTo(page, PhaseTimes.of(job.work(), model));
      new EgoSection(store, predictions).addTo(page, drawn, named);
    }
    return page.toBytes();
  }

  private int find(String id) {
    int person = store.ids().find(id);
    if (person < 0) {
      throw new BadInputException("Nobody in the store has the id " + BadRow.quote(id) + ".");
    }
    return person;
  }

  private List<Tile> counts() {
    int labels = basis.labels().size();
    return new ArrayList<>(
        List.of(
            new Tile(
                Words.count(store.people()),
                "people",
                "with "
                    + Words.exact(Math.round(20.0 * store.edges() / store.people()) / 10.0)
                    + " friends on average"),
            new Tile(
                Words.count(store.edges()),
                "ties",
                "of " + Words.count(basis.types().size(), "type", "types")),
            new Tile(
                Words.count(labels),
                labels == 1 ? "label" : "labels",
                Words.percent((double) labels / store.edges()) + " of ties")));
  }

  private void addData(Page page, Census census) {
    KnownLabels labels = basis.labels().sample(MOST_LABELS);
    boolean labelled = labels.size() >= FEWEST_LABELS;
    TieList ties = labelled ? TieList.of(labels, job.graph()) : census.typed;
    boolean whole = labelled ? labels.size() == basis.labels().size() : census.whole();
    String which =
        (whole ? "the " : "a sample of ")
            + Words.count(ties.size())
            + (labelled ? " labelled ties" : " ties as the model typed them, for lack of labels");
    page.section(
        "Data",
        "Figures by type come from %s. A figure that would rest on fewer than %d ties is withheld, and shown as a dash."
            .formatted(which, Crosstab.FEWEST));
    new DataSection(store, basis.types(), ties).addTo(page, labels, census);
    if (!store.events().isEmpty()) {
      new EventSection(store, basis.types(), ties, job.seed("report events")).addTo(page, which);
    }
  }
}
