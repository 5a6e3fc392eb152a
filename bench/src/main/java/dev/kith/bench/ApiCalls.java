package dev.kith.bench;

import dev.kith.ClassifiedGraph;
import dev.kith.Kith;
import dev.kith.LabelSet;
import dev.kith.LinkModel;
import dev.kith.Links;
import dev.kith.Model;
import dev.kith.SocialGraph;
import dev.kith.api.AudienceOptions;
import dev.kith.api.CommunityOptions;
import dev.kith.api.CrossValidationOptions;
import dev.kith.api.EmbedOptions;
import dev.kith.api.GenerateOptions;
import dev.kith.api.GenerateOptions.Table;
import dev.kith.api.LinkOptions;
import dev.kith.api.NetworkSize;
import dev.kith.api.Node2VecOptions;
import dev.kith.api.PredictOptions;
import dev.kith.api.Prediction;
import dev.kith.api.ReportOptions;
import dev.kith.api.Settings;
import dev.kith.api.SuggestOptions;
import dev.kith.api.TrainOptions;
import dev.kith.storage.api.Inputs;
import dev.kith.storage.api.Listener;
import dev.kith.storage.api.ReadOptions;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Supplier;

/** Times each call of the public API in one JVM, on a tiny network and then on a larger one. */
final class ApiCalls {
  private static final int ASKED = 1000;
  private static final ReadOptions READING = ReadOptions.DEFAULTS;

  private final Map<String, Double> seconds = new LinkedHashMap<>();
  private final Kith kith;
  private final Path folder;
  private final Path out;

  private ApiCalls(Kith kith, Path folder) {
    this.kith = kith;
    this.folder = folder;
    out = folder.resolve("out.csv");
  }

  /** Takes a scratch folder and a number of threads. */
  static void main(String[] args) {
    Path folder = Path.of(args[0]);
    Settings settings =
        Settings.defaults()
            .withSeed(11)
            .withListener(Listener.NONE)
            .withTempDir(folder)
            .withThreads(Integer.parseInt(args[1]));
    try (Kith kith = Kith.start(settings)) {
      new ApiCalls(kith, folder.resolve("warm-up")).run(5000, 0.3);
      Map<String, Double> tiny = new ApiCalls(kith, folder.resolve("tiny")).run(5000, 0.3);
      Map<String, Double> usual = new ApiCalls(kith, folder.resolve("usual")).run(500_000, 0.03);
      tiny.forEach((call, time) ->
          IO.println(String.format(Locale.ROOT, "%-20s %8.3f %8.3f", call, time, usual.get(call))));
    }
  }

  private Map<String, Double> run(long edges, double surveyShare) {
    GenerateOptions tables =
        GenerateOptions.to(folder, NetworkSize.ofEdges(edges)).withSurveyShare(surveyShare);
    time("generate", () -> kith.generate(tables));
    Inputs inputs =
        Inputs.ofEdges(tables.pathOf(Table.EDGES)).withNodes(tables.pathOf(Table.NODES));
    time("ingest", () -> kith.ingest(inputs, folder.resolve("store"))).close();
    try (SocialGraph graph = time("open", () -> kith.open(folder.resolve("store")))) {
      time("estimate", () -> kith.estimate(graph.size(), TrainOptions.DEFAULTS));
      time("communities", () -> graph.communities(CommunityOptions.to(out)));
      classify(graph, tables);
      EmbedOptions oneWalk =
          EmbedOptions.to(out).withNode2vec(Node2VecOptions.DEFAULTS.withWalks(1));
      time("embed", () -> graph.embed(oneWalk));
    }
    return seconds;
  }

  private void classify(SocialGraph graph, GenerateOptions tables) {
    LabelSet labels =
        time("readLabels", () -> graph.readLabels(tables.pathOf(Table.LABELS), READING));
    Model model = time("train", () -> graph.train(labels, TrainOptions.DEFAULTS));
    time(
        "save and load",
        () -> {
          kith.save(model, folder.resolve("model"));
          return kith.loadModel(folder.resolve("model"));
        });
    time("predict", () -> graph.predict(model, labels, PredictOptions.to(out)));
    time("evaluate", () -> kith.evaluate(out, tables.pathOf(Table.TRUTH), READING));
    PredictOptions parquet = PredictOptions.to(folder.resolve("out.parquet"));
    time("predict, Parquet", () -> graph.predict(model, labels, parquet));
    List<Prediction> ties = new ArrayList<>();
    time("predict, callback", () -> graph.predict(model, labels, PredictOptions.to(ties::add)));
    ask(graph, model, ties.subList(0, ASKED));
    time(
        "crossValidate",
        () -> graph.crossValidate(labels, TrainOptions.DEFAULTS, CrossValidationOptions.DEFAULTS));
  }

  private void ask(SocialGraph graph, Model model, List<Prediction> ties) {
    Path people =
        kith.table(
            List.of("id"), ties.stream().limit(100).map(tie -> List.of(tie.target())).toList());
    Path pairs =
        kith.table(
            List.of("source", "target"),
            ties.stream().map(tie -> List.of(tie.source(), tie.target())).toList());
    try (ClassifiedGraph classified = graph.classified(model)) {
      time("explain", () -> classified.explain(ties.getFirst().source(), ties.getFirst().target()));
      time("audience", () -> classified.audience(AudienceOptions.of(people, "family")));
      time("suggestLabels", () -> classified.suggestLabels(100, null));
      time(
          "report",
          () -> {
            classified.report(ReportOptions.to(folder.resolve("report.html")));
            return classified;
          });
    }
    Links links = graph.links();
    LinkModel linkModel = time("links: train", () -> links.train(LinkOptions.DEFAULTS));
    time("links: score", () -> links.score(linkModel, pairs, READING, out));
    time(
        "links: suggest",
        () -> links.suggest(linkModel, new SuggestOptions(out, 10, people, READING)));
  }

  private <T> T time(String call, Supplier<T> work) {
    long started = System.nanoTime();
    T result = work.get();
    seconds.put(call, (System.nanoTime() - started) / 1e9);
    return result;
  }
}
