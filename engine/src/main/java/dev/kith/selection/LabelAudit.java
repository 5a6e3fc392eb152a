package dev.kith.selection;

import dev.kith.api.Rule;
import dev.kith.api.SelectionBias;
import dev.kith.combine.Verdict;
import dev.kith.evaluate.Scorecard;
import dev.kith.job.Job;
import dev.kith.labels.KnownLabels;
import dev.kith.labels.LabelIndex;
import dev.kith.labels.Reporters;
import dev.kith.storage.Attribute;
import dev.kith.storage.Events;
import dev.kith.storage.Store;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Compares a set of labels with the unlabelled edges, on bounded samples. It must see all labels:
 * to a single fold's training, the held-out labels look like unlabelled edges. Not thread-safe.
 */
public final class LabelAudit {
  private static final int MIN_SAMPLE_SIZE = 2_000;
  private static final int MAX_SAMPLE_SIZE = 20_000;

  /** A store with many columns gets a smaller sample. */
  private static final int MAX_SAMPLE_CELLS = 2_000_000;

  interface WeightedTypeConsumer {
    void accept(int type, double weight);
  }

  private final KnownLabels labels;
  private final Set<String> leakingInteractions = new TreeSet<>();
  private final Set<String> leakingAttributes = new TreeSet<>();
  private final @Nullable BiasCorrection correction;
  private final boolean isTypeSelectedByReporter;

  /** {@code rules} are those by which the training reads the names of groups. */
  public LabelAudit(Job job, KnownLabels labels, List<Rule> rules) {
    this.labels = labels;
    LabelIndex index = new LabelIndex(labels);
    Reporters reporters = new Reporters(index, job.graph());
    correction = labels.size() == 0 ? null : compareSamples(job, index, reporters, rules);
    isTypeSelectedByReporter = new ReporterPurityDetector(job.graph(), index, reporters).detect();
  }

  private @Nullable BiasCorrection compareSamples(
      Job job, LabelIndex index, Reporters reporters, List<Rule> rules) {
    Store store = job.store();
    List<EdgeFeature> counts = EdgeFeatures.createForCounts(store, rules);
    int columnCount = 1 + counts.size() + store.attributes().size();
    int sampleSize = Math.clamp(MAX_SAMPLE_CELLS / columnCount, MIN_SAMPLE_SIZE, MAX_SAMPLE_SIZE);
    long seed = job.seed("label audit");
    EdgeSample sample = new EdgeSample(job.graph(), index, reporters, sampleSize, seed);
    if (sample.getUnlabelledRowCount() == 0) {
      return null;
    }
    LeakDetector detector = new LeakDetector(job.graph(), index, reporters, sample, seed);
    filterInParallel(job, counts, detector::isLeaking)
        .forEach(count -> leakingInteractions.add(count.name()));
    filterInParallel(job, counts, detector::encodesType).stream()
        .filter(count -> !leakingInteractions.contains(count.name()))
        .forEach(count ->
            job.workers()
                .notice(
                    "The column %s alone gives the type of nearly every labelled edge. If its values on those edges came from the survey, the validation scores are far too high: remove the column."
                        .formatted(count.name())));
    filterInParallel(job, store.attributes(), detector::isLeaking)
        .forEach(attribute -> leakingAttributes.add(attribute.name()));
    if (detector.isLeaking(store.events())) {
      leakingInteractions.add(Events.COLUMN);
    }
    List<EdgeFeature> features = new ArrayList<>(EdgeFeatures.createForStructure(job.graph()));
    Stream.concat(counts.stream(), EdgeFeatures.createForEvents(store.events()).stream())
        .filter(feature -> !leakingInteractions.contains(feature.name()))
        .forEach(features::add);
    for (Attribute attribute : store.attributes()) {
      if (!leakingAttributes.contains(attribute.name())) {
        features.addAll(EdgeFeatures.createForAttribute(attribute, sample));
      }
    }
    return new BiasDetector(job.workers(), sample, features)
        .detect()
        .map(finding -> new BiasCorrection(job, sample, finding))
        .orElse(null);
  }

  private static <T> List<T> filterInParallel(Job job, List<T> items, Predicate<T> predicate) {
    boolean[] matches = new boolean[items.size()];
    job.workers().forEach(matches.length, () -> i -> matches[i] = predicate.test(items.get(i)));
    return IntStream.range(0, matches.length).filter(i -> matches[i]).mapToObj(items::get).toList();
  }

  /** The columns that count events and common groups stand for all events and all groups. */
  public Set<String> getLeakingInteractions() {
    return leakingInteractions;
  }

  public Set<String> getLeakingAttributes() {
    return leakingAttributes;
  }

  /** Null if there are none. */
  public @Nullable List<String> getLeakingColumns() {
    List<String> names =
        Stream.concat(leakingInteractions.stream(), leakingAttributes.stream()).toList();
    return names.isEmpty() ? null : names;
  }

  /** Null if the labels are representative. */
  public @Nullable SelectionBias getSelectionBias() {
    if (isTypeSelectedByReporter) {
      return SelectionBias.BY_REPORTER;
    }
    return correction == null ? null : correction.getDescription();
  }

  /**
   * Adds a held-out prediction to {@code scorecard}, weighted towards the unlabelled edges.
   *
   * @param samplingWeight the label's relative weight in the training sample, or 1
   */
  public void addPrediction(
      Scorecard scorecard, int label, int reporter, Verdict verdict, double samplingWeight) {
    WeightedTypeConsumer addRow =
        (type, weight) ->
            scorecard.addWeighted(
                type, verdict.answer(), verdict.probabilities(), reporter, samplingWeight * weight);
    if (correction == null) {
      addRow.accept(labels.type(label), 1);
    } else {
      correction.forEachWeightedType(label, reporter, addRow);
    }
    scorecard.countLabel();
  }
}
