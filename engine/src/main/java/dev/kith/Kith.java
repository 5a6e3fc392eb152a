package dev.kith;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.kith.api.Evaluation;
import dev.kith.api.GenerateOptions;
import dev.kith.api.JobSize;
import dev.kith.api.Method;
import dev.kith.api.Needs;
import dev.kith.api.Rule;
import dev.kith.api.Settings;
import dev.kith.api.TrainOptions;
import dev.kith.api.WorkEntry;
import dev.kith.estimate.Footprint;
import dev.kith.estimate.Room;
import dev.kith.evaluate.Evaluator;
import dev.kith.generate.Generator;
import dev.kith.job.Build;
import dev.kith.job.Work;
import dev.kith.links.LinkNetworks;
import dev.kith.models.ModelFile;
import dev.kith.models.kernel.Simd;
import dev.kith.report.PhaseTimes;
import dev.kith.storage.Store;
import dev.kith.storage.api.BadInputException;
import dev.kith.storage.api.Inputs;
import dev.kith.storage.api.KithException;
import dev.kith.storage.api.ReadOptions;
import dev.kith.storage.api.Sharing;
import dev.kith.storage.file.AtomicFile;
import dev.kith.storage.file.Failures;
import dev.kith.storage.file.TempFolder;
import dev.kith.storage.format.Manifest;
import dev.kith.storage.ingest.Ingest;
import dev.kith.storage.lists.People;
import dev.kith.storage.lists.RuleLines;
import dev.kith.storage.read.OptOuts;
import dev.kith.storage.table.ObjectTable;
import dev.kith.storage.table.TableWriter;
import dev.kith.storage.task.Workers;
import dev.kith.types.Passes;
import dev.kith.types.TypeModel;
import dev.kith.work.StaleWorkCleaner;
import dev.kith.work.WorkInventory;
import dev.kith.work.WorkLayout;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The way in. A {@code Kith} owns its threads, and shares no state with any other.
 *
 * {@snippet :
 * try (Kith kith = Kith.start(Settings.defaults());
 *     SocialGraph graph = kith.ingest(Inputs.ofEdges(Path.of("edges.csv")))) {
 *   LabelSet labels = graph.readLabels(Path.of("labels.csv"), ReadOptions.DEFAULTS);
 *   Model model = graph.train(labels, TrainOptions.DEFAULTS);
 *   graph.predict(model, labels, PredictOptions.to(Path.of("predictions.csv")));
 * }
 * }
 *
 * <p>A failure that is no fault in Kith is a {@link KithException}, and leaves nothing
 * half-written.
 */
public final class Kith implements AutoCloseable {
  final Settings settings;
  final Workers workers;
  final PhaseTimes times;
  final InputGuard guard = new InputGuard();
  final Belongings belongings;

  private Kith(Settings settings) {
    this.settings = settings;
    times = new PhaseTimes(settings.listener());
    workers = new Workers(settings.threads(), times);
    belongings = new Belongings(settings.tempDir());
  }

  public static Kith start(Settings settings) {
    return new Kith(settings);
  }

  public static String version() {
    return Build.version();
  }

  /** One line that says whether the kernels run on vectors, and if not, why. */
  public static String vectorStatus() {
    return Simd.describe();
  }

  /**
   * Refuses an output that cannot be written or would replace one of the inputs. Every method that
   * writes checks this; call it first to learn of it before a long job.
   */
  public static void checkOutput(Path out, List<Path> inputs) {
    InputGuard.check(out, inputs);
  }

  /** The real path of the file that writing to {@code out} creates or replaces. */
  public static Path resolveOutput(Path out) {
    return InputGuard.resolveOutput(out);
  }

  /** Like {@link #checkOutput}, and the name must be that of a table format which Kith writes. */
  public static void checkTableOutput(Path out, List<Path> inputs) {
    TableWriter.checkName(out);
    checkOutput(out, inputs);
  }

  /**
   * Writes a small file as Kith writes results: whole or not at all, and for these readers only.
   */
  public static void writeText(String text, Path file, Sharing sharing) {
    AtomicFile.write(file, text.getBytes(UTF_8), sharing);
  }

  /** The passes of training by this method, in order. See {@link SocialGraph#trainShard}. */
  public static List<String> trainingPasses(Method method) {
    return Passes.ofTraining(method);
  }

  /** The passes of predicting by this method, in order. See {@link SocialGraph#predictShard}. */
  public static List<String> predictionPasses(Method method) {
    return Passes.ofPrediction(method);
  }

  /**
   * Makes rows in memory a table, which may stand wherever Kith reads one. It is a private
   * temporary file, and lasts until this {@code Kith} is closed.
   *
   * @param rows a cell for each column: text, a number, a time, or null for none
   */
  public Path table(
      List<String> columns, Iterable<? extends List<? extends @Nullable Object>> rows) {
    Path file = belongings.newTable();
    ObjectTable.write(file, columns, rows);
    return file;
  }

  /** Builds a store that lasts, or reuses the one that these inputs built there before. */
  public SocialGraph ingest(Inputs inputs, Path store) {
    belongings.requireOpen();
    inputs.files().forEach(guard::reading);
    // A store that is reused makes no scratch folder, which is what clears a dead run's.
    TempFolder.sweep(settings.tempDir());
    if (!Files.exists(store.resolve(Manifest.FILE))) {
      new Room().forIngest(inputs, settings.tempDir());
    }
    Ingest.run(inputs, store, settings.tempDir(), settings.sharing(), workers);
    return open(store);
  }

  /** Builds a temporary store, which closing the graph removes. */
  public SocialGraph ingest(Inputs inputs) {
    belongings.requireOpen();
    inputs.files().forEach(guard::reading);
    TempFolder temp = TempFolder.create(settings.tempDir());
    try {
      new Room().forIngest(inputs, settings.tempDir());
      Path directory = temp.path().resolve("store");
      Ingest.run(inputs, directory, temp.path(), Sharing.OWNER, workers);
      return openGraph(Store.open(directory), temp);
    } catch (RuntimeException | Error e) {
      temp.close();
      throw e;
    }
  }

  public SocialGraph open(Path directory) {
    return open(directory, ReadOptions.DEFAULTS);
  }

  /**
   * Opens a store with its events in the options' zone, and refuses it if it holds anyone on their
   * exclude list.
   */
  public SocialGraph open(Path directory, ReadOptions options) {
    belongings.requireOpen();
    if (options.exclude() != null) {
      guard.reading(options.exclude());
      try (Store store = Store.open(directory)) {
        store.verify(workers);
        OptOuts.requireAbsent(options, store, workers);
      }
    }
    guard.reading(directory.resolve(Manifest.FILE));
    return openGraph(Store.open(directory, options.zone()), null);
  }

  /**
   * Takes over an open store, and removes the work of stores that were replaced. Doing that on
   * every opening also covers an ingest that was killed after its commit.
   *
   * @param temp the directory of a temporary store
   */
  private SocialGraph openGraph(Store store, @Nullable TempFolder temp) {
    try {
      Path workRoot = selectWorkRoot(store);
      StaleWorkCleaner cleaner = new StaleWorkCleaner(workers::notice);
      cleaner.cleanStore(store.directory(), store.fingerprint());
      if (!workRoot.equals(WorkLayout.resolveDefaultRoot(store.directory()))) {
        cleaner.cleanRoot(workRoot, store.fingerprint());
      }
      Work work = new Work(workRoot, store, settings.sharing(), temp != null);
      return belongings.add(new SocialGraph(this, store, work, temp));
    } catch (RuntimeException | Error e) {
      store.close();
      throw e;
    }
  }

  /** The people of a store that a list names, in order. */
  int[] readPeople(Path file, ReadOptions reading, Store store) {
    guard.reading(file);
    return People.read(file, reading, store, workers).toArray();
  }

  private Path selectWorkRoot(Store store) {
    Path requested = settings.workDir();
    if (requested != null) {
      return requested;
    }
    Path inside = WorkLayout.resolveDefaultRoot(store.directory());
    boolean writable = Files.isWritable(Files.exists(inside) ? inside : store.directory());
    return writable ? inside : settings.tempDir().resolve("kith-work");
  }

  /**
   * Lists cached work.
   *
   * @param storeOrWorkDirectory a store, for its work wherever that lies, or a directory that was
   *     given as {@link Settings#workDir}
   */
  public List<WorkEntry> listWork(Path storeOrWorkDirectory) {
    return WorkInventory.of(storeOrWorkDirectory).list();
  }

  /**
   * Removes what {@link #listWork} lists, and returns what it removed.
   *
   * @param force whether to remove entries that are {@linkplain WorkEntry#inUse in use} too, which
   *     may make their jobs fail
   */
  public List<WorkEntry> removeWork(Path storeOrWorkDirectory, boolean force) {
    return WorkInventory.of(storeOrWorkDirectory).remove(force);
  }

  /** Reads lines of {@code pattern,type}, for {@link TrainOptions#withRules}. */
  public List<Rule> readRules(Path file) {
    guard.reading(file);
    return RuleLines.read(file, Rule::new);
  }

  /** Reads a model of either kind. */
  public SavedModel load(Path file) {
    guard.reading(file);
    try {
      ModelFile content = ModelFile.read(file);
      return LinkNetworks.isIn(content)
          ? new LinkModel(LinkNetworks.of(content))
          : new Model(TypeModel.of(content));
    } catch (IOException e) {
      throw Failures.reading(file, e);
    }
  }

  public Model loadModel(Path file) {
    if (load(file) instanceof Model model) {
      return model;
    }
    throw new BadInputException(file + " is a model of links, and one of types is needed here.");
  }

  public LinkModel loadLinkModel(Path file) {
    if (load(file) instanceof LinkModel model) {
      return model;
    }
    throw new BadInputException(
        file + " is a model of types, and one of links is needed here. --with-types takes it.");
  }

  /** Writes a model as one safetensors file. */
  public void save(SavedModel model, Path file) {
    guard.check(file);
    byte[] content =
        switch (model) {
          case Model ofTypes -> ofTypes.types.toBytes();
          case LinkModel ofLinks -> ofLinks.networks.toBytes();
        };
    AtomicFile.write(file, content, settings.sharing());
  }

  /** Scores a table of predictions against a table of labels. It needs no store. */
  public Evaluation evaluate(Path predictions, Path labels, ReadOptions reading) {
    guard.reading(labels);
    return Evaluator.evaluate(predictions, labels, reading, workers);
  }

  /** What a run of this size would take, on this {@code Kith}'s threads. */
  public Needs estimate(JobSize size, TrainOptions options) {
    options.validate();
    return Footprint.of(size, options, settings.threads()).needs();
  }

  /** Writes a synthetic network, and returns the number of rows in each table. */
  public Map<GenerateOptions.Table, Long> generate(GenerateOptions options) {
    return Generator.write(options, settings.seed(), settings.sharing(), workers);
  }

  /**
   * Waits for the threads to end, closes the graphs that are still open, and removes its tables.
   */
  @Override
  public void close() {
    try (belongings) {
      workers.close();
    }
  }
}
