package dev.kith;

import static dev.kith.storage.api.TransientErrors.callTranslating;

import dev.kith.api.CommunityOptions;
import dev.kith.api.CrossValidation;
import dev.kith.api.CrossValidationOptions;
import dev.kith.api.DivisionSummary;
import dev.kith.api.EmbedOptions;
import dev.kith.api.EmbedSummary;
import dev.kith.api.JobSize;
import dev.kith.api.Needs;
import dev.kith.api.PredictOptions;
import dev.kith.api.PredictSummary;
import dev.kith.api.Shard;
import dev.kith.api.StoreInfo;
import dev.kith.api.Study;
import dev.kith.api.StudyOptions;
import dev.kith.api.TrainOptions;
import dev.kith.ego.CommunityTable;
import dev.kith.ego.Division;
import dev.kith.embed.EmbeddingTable;
import dev.kith.estimate.Footprint;
import dev.kith.estimate.Room;
import dev.kith.job.Job;
import dev.kith.job.Ranges;
import dev.kith.job.Work;
import dev.kith.labels.KnownLabels;
import dev.kith.report.PhaseTimes;
import dev.kith.report.StudyPage;
import dev.kith.storage.Attribute;
import dev.kith.storage.Store;
import dev.kith.storage.api.ReadOptions;
import dev.kith.storage.api.ResourceException;
import dev.kith.storage.api.UsageException;
import dev.kith.storage.file.TempFolder;
import dev.kith.storage.format.ExclusionDigests;
import dev.kith.storage.lists.Labels;
import dev.kith.types.CrossValidator;
import dev.kith.types.Predictor;
import dev.kith.types.Studies;
import dev.kith.types.Trainer;
import dev.kith.types.TypeModel;
import dev.kith.work.WorkDirectory;
import dev.kith.work.WorkInventory;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * An open store, and the jobs that run on it. What a job computes is kept in the work folder, so a
 * repeated or interrupted job does only what is missing.
 */
public final class SocialGraph implements AutoCloseable {
  private final Kith kith;
  private final Store store;
  private final Work work;
  private final @Nullable TempFolder temp;
  private final Set<ClassifiedGraph> classifiedGraphs = ConcurrentHashMap.newKeySet();
  private final Job sharedJob;
  private boolean storeVerified;
  private boolean closed;

  SocialGraph(Kith kith, Store store, Work work, @Nullable TempFolder temp) {
    this.kith = kith;
    this.store = store;
    this.work = work;
    this.temp = temp;
    sharedJob = new Job(store, kith.workers, work, kith.settings.seed());
  }

  public StoreInfo info() {
    return new StoreInfo(
        store.people(),
        store.edges(),
        store.bytes(),
        store.fingerprint(),
        store.interactions().names(),
        store.attributes().stream().map(Attribute::name).toList(),
        store.summary());
  }

  /** Whether the store still holds this graph, and no ingest has replaced it. Works when closed. */
  public boolean isCurrent() {
    try {
      store.requireCurrent();
      return true;
    } catch (ResourceException _) {
      return false;
    }
  }

  /** Checks every byte of the store and of its cached work against their checksums. */
  public void verify() {
    store.verify(kith.workers);
    ExclusionDigests.read(store.directory());
    WorkInventory.of(store.directory(), work.getDirectory()).verify(kith.workers);
  }

  /** Reads {@code source,target,type[,subtype][,reporter]}. */
  public LabelSet readLabels(Path file, ReadOptions reading) {
    return readLabels(file, reading, job());
  }

  /**
   * Reads labels as {@link #readLabels} does, but verifies only the blocks of the store that they
   * need. That is faster for a few queries on a large store, and slower for a job on all of it.
   */
  public LabelSet readQueryLabels(Path file, ReadOptions reading) {
    return readLabels(file, reading, jobForFew());
  }

  private LabelSet readLabels(Path file, ReadOptions reading, Job readingJob) {
    kith.guard.reading(file);
    Labels labels =
        callTranslating(() -> Labels.read(file, reading, readingJob.store(), kith.workers));
    return new LabelSet(KnownLabels.of(labels), labels.summary(), store.fingerprint());
  }

  /** Reads a list of people, and returns the ids of those who are in this graph. */
  public List<String> readPeople(Path file, ReadOptions reading) {
    return callTranslating(() ->
        Arrays.stream(kith.readPeople(file, reading, jobForFew().store()))
            .mapToObj(store.ids()::id)
            .toList());
  }

  /** This graph's counts, with the usual numbers of types and labels. */
  public JobSize size() {
    return JobSize.of(store.people(), store.edges())
        .withInteractions(store.interactions().names().size());
  }

  public JobSize size(LabelSet labels) {
    KnownLabels known = known(labels);
    return size().withTypes(known.taxonomy().classes()).withLabels(known.size());
  }

  /** What a run on this graph would take. */
  public Needs estimate(int types, long labels, TrainOptions options) {
    options.validate();
    return footprint(types, labels, options).needs();
  }

  /**
   * Refuses a prediction that cannot fit the disk. Predicting checks this; call it first to learn
   * of it before training.
   */
  public void checkRoom(LabelSet labels, TrainOptions method, PredictOptions options) {
    checkRoom(size(labels).types(), method, options);
  }

  private void checkRoom(int types, TrainOptions method, PredictOptions options) {
    if (options.pairs() == null) {
      Footprint footprint = footprint(types, 0, method);
      Room room = new Room();
      // What is cached already is either this job's work, or will be evicted for it.
      WorkDirectory directory = work.getDirectory();
      room.forWork(directory.getPath(), footprint.workBytes() - directory.getUsedBytes());
      Path out = options.out();
      if (out != null) {
        room.forTable(
            out, footprint.rowBytes() * store.edges() * (options.bothDirections() ? 2 : 1));
      }
    }
  }

  private void checkHeap(LabelSet labels, TrainOptions options) {
    JobSize size = size(labels);
    Room.requireHeap(footprint(size.types(), size.labels(), options).trainingHeap());
  }

  private Footprint footprint(int types, long labels, TrainOptions options) {
    return Footprint.of(store, types, labels, options, kith.settings.threads());
  }

  /** Fits a model. Its {@link Model#info} has the validation scores. */
  public Model train(LabelSet labels, TrainOptions options) {
    checkHeap(labels, options);
    TypeModel model = runJob(job -> new Trainer(job, options).trainOnce(known(labels)));
    kith.times.keep(work, model, PhaseTimes.Step.TRAINING);
    return new Model(model);
  }

  /** Classifies edges. Labelled ones keep their labels, which also vote on their neighbours. */
  public PredictSummary predict(Model model, LabelSet labels, PredictOptions options) {
    return predict(model, known(labels), options);
  }

  /** Classifies edges from the graph alone. */
  public PredictSummary predict(Model model, PredictOptions options) {
    return predict(model, (KnownLabels) null, options);
  }

  private PredictSummary predict(
      Model model, @Nullable KnownLabels labels, PredictOptions options) {
    kith.guard.reading(options.pairs());
    kith.guard.check(options.out());
    checkRoom(model.types.taxonomy().classes(), model.info().options(), options);
    PredictSummary summary =
        runJob(job -> new Predictor(job, model.types, labels, options).predict());
    kith.times.keep(work, model.types, PhaseTimes.Step.PREDICTION);
    return summary;
  }

  /**
   * Runs one shard of a pass of training, for {@link #train} to find in the work folder. The passes
   * before it must be finished. Shards may run at once, in any processes, and more than once.
   */
  public void trainShard(LabelSet labels, TrainOptions options, Shard shard) {
    requireSharedStore();
    checkHeap(labels, options);
    runJob(job -> {
      Trainer.runShard(job, known(labels), options, shard);
      return shard;
    });
  }

  /**
   * Runs one shard of a pass of predicting, under the rules of {@link #trainShard}.
   *
   * @param labels null to classify from the graph alone
   * @return for a shard of {@link Shard#ROWS}, what it wrote to its {@link Shard#partOf part} of
   *     the table
   */
  public Optional<PredictSummary> predictShard(
      Model model, @Nullable LabelSet labels, PredictOptions options, Shard shard) {
    requireSharedStore();
    Path out = options.out();
    kith.guard.check(out == null ? null : shard.partOf(out));
    KnownLabels known = labels == null ? null : known(labels);
    return runJob(job -> new Predictor(job, model.types, known, options).predict(shard));
  }

  private void requireSharedStore() {
    if (temp != null) {
      throw new UsageException("Shards share a store, and this one is temporary.");
    }
  }

  /** Trains a model without each fold of the labels in turn, and scores it on that fold. */
  public CrossValidation crossValidate(
      LabelSet labels, TrainOptions method, CrossValidationOptions options) {
    kith.guard.check(options.out());
    checkHeap(labels, method);
    return runJob(job -> new CrossValidator(job, known(labels), method, options, 1).run());
  }

  /**
   * Cross-validates several methods or settings, dividing the graph once.
   *
   * @param page an HTML file for the charts, or null
   */
  public Study study(LabelSet labels, StudyOptions options, @Nullable Path page) {
    kith.guard.check(page);
    options.methods().forEach(method -> checkHeap(labels, method));
    Study study = runJob(job -> new Studies(job, known(labels), options).run());
    if (page != null) {
      sharedJob.writePage(page, StudyPage.of(study, known(labels).taxonomy().types()));
    }
    return study;
  }

  /** Writes {@code ego,member,community,tightness}. */
  public DivisionSummary communities(CommunityOptions options) {
    kith.guard.reading(options.people());
    kith.guard.check(options.out());
    return runJob(job -> writeCommunities(job, options));
  }

  private DivisionSummary writeCommunities(Job job, CommunityOptions options) {
    Path people = options.people();
    if (people == null) {
      return CommunityTable.write(
          job, job.everyone(), options.out(), () -> Division.ofEveryone(job, options.divider()));
    }
    Ranges egos = Ranges.of(job.graph(), kith.readPeople(people, options.reading(), store));
    return CommunityTable.write(
        job, egos, options.out(), () -> Division.onDemand(job, options.divider()));
  }

  /** The model's types for this graph, with the labels and options of its last prediction here. */
  public ClassifiedGraph classified(Model model) {
    return ClassifiedGraph.asLast(kith, this, model.types);
  }

  /** The same with these labels, for which no earlier prediction is needed. */
  public ClassifiedGraph classified(Model model, LabelSet labels) {
    return ClassifiedGraph.with(kith, this, model.types, known(labels));
  }

  public ClassifiedGraph classifiedWithoutLabels(Model model) {
    return ClassifiedGraph.with(kith, this, model.types, null);
  }

  /** The way to this graph's missing ties. */
  public Links links() {
    return runJob(job -> new Links(kith, job));
  }

  /** Writes a node2vec vector for each person. */
  public EmbedSummary embed(EmbedOptions options) {
    kith.guard.check(options.out());
    return runJob(job -> EmbeddingTable.write(job, options));
  }

  private KnownLabels known(LabelSet labels) {
    return labels.forStore(store.fingerprint());
  }

  /** Runs a job on the verified store. Discards its result if an ingest has replaced the store. */
  private <T> T runJob(Function<Job, T> action) {
    T result = callTranslating(() -> action.apply(job()));
    sharedJob.requireCurrentStore();
    return result;
  }

  /** For a job that reads most of the store, which is verified first so that reads are fast. */
  synchronized Job job() {
    Job checked = jobForFew();
    if (!storeVerified) {
      store.verify(kith.workers);
      storeVerified = true;
    }
    return checked;
  }

  /** For a query about a few nodes, which verifies only the blocks of the store that it reads. */
  synchronized Job jobForFew() {
    if (closed) {
      throw new IllegalStateException("The graph is closed.");
    }
    sharedJob.requireCurrentStore();
    return sharedJob;
  }

  void register(ClassifiedGraph classified) {
    classifiedGraphs.add(classified);
  }

  void unregister(ClassifiedGraph classified) {
    classifiedGraphs.remove(classified);
  }

  /** Closes its classified graphs, unmaps the store, and removes it if it is temporary. */
  @Override
  public synchronized void close() {
    if (!closed) {
      closed = true;
      kith.belongings.remove(this);
      try (temp;
          store;
          work) {
        List.copyOf(classifiedGraphs).forEach(ClassifiedGraph::close);
      }
    }
  }
}
