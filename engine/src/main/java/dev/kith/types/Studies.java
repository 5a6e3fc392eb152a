package dev.kith.types;

import dev.kith.api.CrossValidation;
import dev.kith.api.Study;
import dev.kith.api.Study.Trial;
import dev.kith.api.StudyOptions;
import dev.kith.api.TrainOptions;
import dev.kith.ego.Division;
import dev.kith.job.Job;
import dev.kith.labels.KnownLabels;
import dev.kith.selection.LabelAudit;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Cross-validates methods and settings one after another. A trial that two studies share runs once.
 */
public final class Studies {
  private record Setting(TrainOptions method, double labelShare) {}

  private final Job job;
  private final KnownLabels labels;
  private final StudyOptions options;
  private final LabelAudit audit;
  private final Map<Setting, Trial> done = new HashMap<>();

  public Studies(Job job, KnownLabels labels, StudyOptions options) {
    this.job = job;
    this.labels = labels;
    this.options = options;
    audit = Trainer.auditLabels(job, labels, options.methods());
  }

  public Study run() {
    List<Setting> byShare =
        options.methods().stream()
            .flatMap(
                method -> options.labelShares().stream().map(share -> new Setting(method, share)))
            .toList();
    List<Setting> byRows =
        options.methods().stream()
            .filter(TrainOptions::hasCommCnn)
            .flatMap(method -> options.matrixRows().stream().map(method::withMatrixRows))
            .map(method -> new Setting(method, 1))
            .toList();
    // A method that does not fit the graph is refused before any long work.
    Stream.concat(options.methods().stream(), byRows.stream().map(Setting::method))
        .forEach(method -> new TrainingPipeline(job, method, audit).check(labels));
    return new Study(
        trials(options.methods().stream().map(method -> new Setting(method, 1)).toList()),
        trials(byShare),
        trials(byRows));
  }

  private List<Trial> trials(List<Setting> settings) {
    return settings.stream().map(setting -> done.computeIfAbsent(setting, this::trial)).toList();
  }

  private Trial trial(Setting setting) {
    TrainOptions method = setting.method();
    Division.ofEveryone(job, method.divider()).close();
    long started = System.nanoTime();
    CrossValidation result =
        new CrossValidator(job, labels, method, options.folds(), setting.labelShare(), audit).run();
    double seconds = Duration.ofNanos(System.nanoTime() - started).toMillis() / 1000.0;
    return new Trial(method.method(), setting.labelShare(), method.matrixRows(), result, seconds);
  }
}
