package dev.kith.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kith.Kith;
import dev.kith.LabelSet;
import dev.kith.Model;
import dev.kith.SocialGraph;
import dev.kith.api.GenerateOptions;
import dev.kith.api.NetworkSize;
import dev.kith.api.PredictOptions;
import dev.kith.api.Settings;
import dev.kith.api.TrainOptions;
import dev.kith.storage.api.BadInputException;
import dev.kith.storage.api.Inputs;
import dev.kith.storage.api.ReadOptions;
import dev.kith.storage.api.UsageException;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.io.file.PathUtils;
import org.apache.spark.scheduler.SparkListener;
import org.apache.spark.scheduler.SparkListenerStageSubmitted;
import org.apache.spark.scheduler.SparkListenerTaskStart;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Two executor processes on loopback, against one process. */
@Timeout(value = 5, unit = TimeUnit.MINUTES)
class ClusterIT {
  private static final Path HOME = Path.of(System.getenv("SPARK_HOME"));
  private static final Path JAR = HOME.resolveSibling("kith-spark.jar");
  private static final SparkOptions OPTIONS = SparkOptions.DEFAULTS.withShards(3);

  /** The executors live for seconds, on the cores that the driver needs too. */
  private static final String BRIEF_JVM =
      "-XX:+UseSerialGC -XX:InlineSmallCode=1000 -XX:FreqInlineSize=100";

  @TempDir static Path folder;
  private static SparkSession spark;
  private static final List<String> expected = new ArrayList<>();

  @BeforeAll
  static void start() throws IOException {
    fillSparkHome();
    try (Kith kith = Kith.start(Settings.defaults().withTempDir(folder))) {
      kith.generate(GenerateOptions.to(folder, NetworkSize.ofEdges(6000, 24)).withSurveyShare(0.2));
      SocialGraph graph =
          kith.ingest(
              Inputs.ofEdges(folder.resolve("edges.csv")).withNodes(folder.resolve("nodes.csv")));
      LabelSet labels = graph.readLabels(folder.resolve("labels.csv"), ReadOptions.DEFAULTS);
      Model model = graph.train(labels, TrainOptions.DEFAULTS);
      kith.save(model, folder.resolve("alone.model"));
      graph.predict(
          model,
          labels,
          PredictOptions.to(row ->
              expected.add(
                  Stream.concat(
                          Stream.of(
                              row.source(),
                              row.target(),
                              row.type(),
                              row.confidence(),
                              row.given()),
                          row.probabilities().values().stream())
                      .map(String::valueOf)
                      .collect(Collectors.joining(",")))));
    }
    spark =
        SparkSession.builder()
            .master("local-cluster[2,1,1024]")
            .config("spark.jars", JAR.toUri().toString())
            .config("spark.executor.extraJavaOptions", BRIEF_JVM)
            .config("spark.ui.enabled", false)
            .config("spark.master.rest.enabled", false)
            .config("spark.log.level", "ERROR")
            .config("spark.sql.warehouse.dir", folder.resolve("warehouse").toString())
            .getOrCreate();
  }

  /** Spark's own jars alone, so that Kith must come whole from its jar. */
  private static void fillSparkHome() throws IOException {
    if (Files.exists(HOME)) {
      PathUtils.deleteDirectory(HOME);
    }
    Path jars = Files.createDirectories(HOME.resolve("jars"));
    Files.createFile(HOME.resolve("RELEASE"));
    int count = 0;
    for (String entry : System.getProperty("java.class.path").split(File.pathSeparator, -1)) {
      if (entry.endsWith(".jar")
          && !entry.matches(
              ".*(kith-|tyme4j|fastcsv|hardwood|picocli|fastutil|agrona|ojalgo)[^/]*")) {
        Files.copy(Path.of(entry), jars.resolve(count++ + ".jar"));
      }
    }
  }

  @AfterAll
  static void stop() {
    spark.stop();
  }

  private static Dataset<Row> table(String name) {
    return spark.read().option("header", true).csv(folder.resolve(name + ".csv").toString());
  }

  private static void assertAsInOneProcess(Dataset<Row> predictions) {
    assertThat(predictions.collectAsList().stream().map(row -> row.mkString(",")).sorted())
        .containsExactlyElementsOf(expected.stream().sorted().toList());
  }

  @Test
  void trainsAndClassifiesAsOneProcessDoes() {
    Path job = folder.resolve("job [1] {a,b}");
    assertAsInOneProcess(
        KithSpark.classify(table("edges"), table("nodes"), table("labels"), job, OPTIONS));
    assertThat(job.toFile().list()).containsExactlyInAnyOrder("predictions", "ties.model");
    assertThatThrownBy(
            () -> KithSpark.classify(table("edges"), null, table("labels"), job, OPTIONS))
        .isInstanceOf(UsageException.class);
  }

  @Test
  void anExecutorKilledMidwayChangesNothing() {
    AtomicBoolean killed = new AtomicBoolean();
    SparkListener killer =
        new SparkListener() {
          private int stage = -1;

          @Override
          public void onStageSubmitted(SparkListenerStageSubmitted event) {
            if ("Kith: stage1".equals(event.properties().getProperty("spark.job.description"))) {
              stage = event.stageInfo().stageId();
            }
          }

          @Override
          public void onTaskStart(SparkListenerTaskStart event) {
            if (event.stageId() == stage && !killed.get()) {
              executor(event.taskInfo().executorId())
                  .ifPresent(each -> killed.set(each.destroyForcibly()));
            }
          }
        };
    spark.sparkContext().addSparkListener(killer);
    try {
      assertAsInOneProcess(
          KithSpark.classify(
              table("edges"),
              table("nodes"),
              table("labels"),
              folder.resolve("alone.model"),
              folder.resolve("killed"),
              OPTIONS));
    } finally {
      spark.sparkContext().removeSparkListener(killer);
    }
    assertThat(killed).isTrue();
  }

  private static Optional<ProcessHandle> executor(String id) {
    return ProcessHandle.current()
        .descendants()
        .filter(process ->
            process.info().commandLine().orElse("").contains("--executor-id " + id + " "))
        .findFirst();
  }

  @Test
  void badInputIsNamedAtOnceAndLeavesNoCopy() {
    Path job = folder.resolve("bad");
    Dataset<Row> negative = table("edges").selectExpr("source", "target", "-1 AS calls");
    assertThatThrownBy(() -> KithSpark.classify(negative, null, table("labels"), job, OPTIONS))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining("calls");
    assertThat(job).isEmptyDirectory();
  }

  @Test
  void sparkSubmitRunsTheJar() throws Exception {
    List<String> command =
        new ArrayList<>(
            List.of(Path.of(System.getProperty("java.home"), "bin", "java").toString()));
    command.addAll(List.of(BRIEF_JVM.split(" ", -1)));
    command.addAll(
        List.of(
            "--add-modules=jdk.incubator.vector", "--add-opens=java.base/sun.nio.ch=ALL-UNNAMED"));
    command.addAll(
        List.of("-cp", HOME.resolve("jars") + "/*", "org.apache.spark.deploy.SparkSubmit"));
    command.addAll(
        List.of("--master", "local[2]", "--conf", "spark.ui.enabled=false", JAR.toString()));
    command.addAll(
        List.of(
            "--format",
            "csv",
            "--edges",
            "edges.csv",
            "--nodes",
            "nodes.csv",
            "--labels",
            "labels.csv"));
    command.addAll(List.of("--model", "alone.model", "--folder", "submitted", "--shards", "2"));
    File log = folder.resolve("submit.log").toFile();
    Process submit =
        new ProcessBuilder(command)
            .directory(folder.toFile())
            .redirectErrorStream(true)
            .redirectOutput(log)
            .start();
    assertThat(submit.waitFor()).as(Files.readString(log.toPath())).isZero();
    assertAsInOneProcess(spark.read().parquet(folder.resolve("submitted/predictions").toString()));
  }
}
