package dev.kith.cli;

import dev.kith.ClassifiedGraph;
import dev.kith.Kith;
import dev.kith.LinkModel;
import dev.kith.Links;
import dev.kith.Model;
import dev.kith.SocialGraph;
import dev.kith.api.LinkMethod;
import dev.kith.api.LinkOptions;
import dev.kith.api.LinkOptions.Classifier;
import dev.kith.api.LinkOptions.Negatives;
import dev.kith.api.LinkSummary;
import dev.kith.api.SuggestOptions;
import dev.kith.storage.api.UsageException;
import java.nio.file.Path;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "links",
    customSynopsis = "kith links --store DIR (--pairs FILE | --top K) --out FILE",
    description = "Score missing ties, or suggest the likeliest.",
    footer = {
      "  kith links --edges follows.csv --directed --pairs pairs.csv --out scores.csv",
      "  kith links --store store --top 10 --with-types ties.model --out new.csv"
    })
final class LinksCommand extends Question {
  @Option(
      names = "--pairs",
      paramLabel = "FILE",
      description = "Score these pairs, in their order. Their other columns are carried through.")
  @Nullable Path pairs;

  @Option(names = "--top", paramLabel = "K", description = "Suggest K new ties to each person.")
  @Nullable Integer top;

  @Option(names = "--people", paramLabel = "FILE", description = "With --top: to these only.")
  @Nullable Path people;

  @Option(
      names = "--out",
      required = true,
      paramLabel = "FILE",
      description = "The table of source,target,score; - is standard output.")
  Path out;

  @Option(
      names = "--method",
      paramLabel = "METHOD",
      description = "One of ${COMPLETION-CANDIDATES}. Default: kith.")
  @Nullable LinkMethod method;

  @Option(
      names = "--classifier",
      paramLabel = "NAME",
      description = "What reads the features of kith or triadic: mlp (default) or logistic.")
  @Nullable Classifier classifier;

  @Option(
      names = "--negatives",
      paramLabel = "KIND",
      description =
          "What the pairs that are no ties will be like: random (default) or two-hop (with --top).")
  @Nullable Negatives negatives;

  @Option(names = "--save-model", paramLabel = "FILE", description = "Also save the model.")
  @Nullable Path savedModel;

  @Option(
      names = "--model",
      paramLabel = "FILE",
      description = "Use a saved model of links, in place of training.")
  @Nullable Path modelFile;

  @Option(
      names = "--with-types",
      paramLabel = "FILE",
      description = "With --top: add the likely type of each tie, by this model of types.")
  @Nullable Path typesFile;

  LinksCommand(Terminal terminal) {
    super(terminal);
  }

  @Override
  public void run() {
    refuseMisfits();
    SuggestOptions suggesting =
        top == null ? null : new SuggestOptions(out, top, people, reading.options());
    check(Stream.of(pairs, people, modelFile, typesFile, labelFile), out, savedModel);
    try (Kith kith = Kith.start(files.apply(settings(), out, store))) {
      LinkModel saved = modelFile == null ? null : kith.loadLinkModel(modelFile);
      Model types = typesFile == null ? null : kith.loadModel(typesFile);
      SocialGraph graph = types == null ? openGraph(kith) : openGraph(kith, types);
      try (ClassifiedGraph classified = types == null ? null : classified(graph, types)) {
        Links links = graph.links();
        LinkModel model = saved == null ? train(kith, links) : saved;
        LinkSummary rows =
            suggesting == null
                ? links.score(model, Objects.requireNonNull(pairs), reading.options(), out)
                : classified == null
                    ? links.suggest(model, suggesting)
                    : links.suggest(model, suggesting, classified);
        summary.put("links", rows);
        tell(
            "Wrote "
                + Text.count(rows.rows(), "row", "rows")
                + " to "
                + ResultAccount.place(out)
                + ".");
      }
    }
  }

  private void refuseMisfits() {
    refuse((pairs == null) == (top == null), "Give either --pairs FILE or --top K.");
    refuse(
        top == null && (people != null || typesFile != null),
        "--people and --with-types go with --top K.");
    refuse(
        typesFile == null && (labelFile != null || noLabels),
        "Labels matter only to --with-types FILE.");
    refuse(
        top != null && negatives == Negatives.RANDOM,
        "--top asks about two-hop pairs. Leave out --negatives.");
    refuse(
        modelFile != null
            && Stream.of(method, classifier, negatives, savedModel).anyMatch(Objects::nonNull),
        "--model is trained already, so --method, --classifier, --negatives and --save-model do not apply.");
    refuse(
        classifier != null && method != null && !method.learns(),
        "--classifier is a setting of the methods kith and triadic.");
    refuse(
        negatives != null && method != null && !method.learns(),
        "--negatives is a setting of the methods kith and triadic.");
  }

  private static void refuse(boolean wrong, String message) {
    if (wrong) {
      throw new UsageException(message);
    }
  }

  private LinkModel train(Kith kith, Links links) {
    LinkModel model =
        links.train(
            new LinkOptions(
                Objects.requireNonNullElse(method, LinkOptions.DEFAULTS.method()),
                Objects.requireNonNullElse(classifier, LinkOptions.DEFAULTS.classifier()),
                top != null
                    ? Negatives.TWO_HOP
                    : Objects.requireNonNullElse(negatives, LinkOptions.DEFAULTS.negatives())));
    if (summary.put("model", model.info()).heldOut() != null) {
      tell(ScoreAccount.of(model.info()));
    }
    if (savedModel != null) {
      kith.save(model, savedModel);
      tell(ResultAccount.ofSaving(savedModel));
    }
    return model;
  }
}
