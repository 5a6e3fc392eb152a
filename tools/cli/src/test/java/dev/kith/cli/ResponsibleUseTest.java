package dev.kith.cli;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.io.IOException;
import java.net.URL;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * The promises of docs/responsible-use.md, in the order of the page, but for those about work,
 * which are in the engine's WorkAfterExclusionTest.
 */
class ResponsibleUseTest {
  private static final Pattern ID = Pattern.compile("user-\\d+");
  private static final String TABLES =
      "--edges ./edges.csv --nodes ./nodes.csv --groups ./groups.csv --events ./events.csv";
  private static final String OPTED_OUT = "user-7";
  private static final String STORE_AND_MODEL = "--store ./out/store --model ./out/ties.model";

  @TempDir static Path directory;
  private static String runLog;

  /** Two neighbors who have not opted out. */
  private static String[] edge;

  private static Outcome runKith(String commandLine) {
    return Outcome.of(directory, commandLine);
  }

  private static List<String> readLines(String name) throws IOException {
    return Files.readAllLines(directory.resolve(name));
  }

  private static void writeLines(String name, String... lines) throws IOException {
    Files.write(directory.resolve(name), List.of(lines));
  }

  private static List<Path> listTree(String name) throws IOException {
    try (Stream<Path> paths = Files.walk(directory.resolve(name))) {
      return paths.toList();
    }
  }

  private static Set<String> findIdsInText(String text) {
    return ID.matcher(text).results().map(MatchResult::group).collect(toSet());
  }

  /** The ids in a file, or in all files of a directory. */
  private static Set<String> findIds(String name) throws IOException {
    Set<String> ids = new HashSet<>();
    for (Path file : listTree(name)) {
      if (Files.isRegularFile(file)) {
        ids.addAll(findIdsInText(Files.readString(file, ISO_8859_1)));
      }
    }
    return ids;
  }

  /** Writes a table, and a copy in clean/ from which the opted-out person is removed by hand. */
  private static void writeTable(String name, List<String> rows) throws IOException {
    Files.write(directory.resolve(name), rows);
    Files.write(
        Files.createDirectories(directory.resolve("clean")).resolve(name),
        rows.stream()
            .map(row -> row.replaceAll("(with|chat of) " + OPTED_OUT + "$", ""))
            .filter(row -> !findIdsInText(row).contains(OPTED_OUT))
            .toList());
  }

  private static List<String> readGeneratedTable(String name) throws IOException {
    return readLines("generated/" + name).stream()
        .map(row ->
            row.replaceFirst("^(\\d+),", "user-$1,")
                .replaceFirst(name.equals("nodes.csv") ? "$^" : "^(user-\\d+),(\\d+)", "$1,user-$2")
                .replaceFirst(name.equals("labels.csv") ? ",(\\d+)$" : "$^", ",user-$1"))
        .toList();
  }

  @BeforeAll
  static void runEveryCommandWithAnOptOut() throws IOException {
    runKith("generate --edges 1500 --degree 20 --survey 0.3 --out ./generated").succeeded();
    List<String> edges = readGeneratedTable("edges.csv");
    writeTable("edges.csv", edges);
    writeTable("labels.csv", readGeneratedTable("labels.csv"));
    edge = readLines("clean/edges.csv").get(1).split(",", -1);
    List<String> nodes = new ArrayList<>(List.of("id,city,manager,team,note"));
    List<String> groups = new ArrayList<>(List.of("group,person,name"));
    List<String> events = new ArrayList<>(List.of("source,target,time,amount"));
    for (int i = 0; i < 150; i++) {
      String city = i == 20 ? "Atlantis" : i % 2 == 0 ? "Lisbon" : "Oslo";
      nodes.add(
          "user-%d,%s,user-%d,led by user-%3$d,%s"
              .formatted(i, city, 100 + i % 2, i == 21 ? "with " + OPTED_OUT : i == 22 ? "x" : ""));
      groups.add("g%d,user-%d,chat of %s".formatted(i / 10, i, i < 10 ? OPTED_OUT : "climbers"));
      String[] ends = edges.get(1 + 9 * i).split(",", -1);
      events.add("%s,%s,2020-01-%02d,5".formatted(ends[0], ends[1], 1 + i % 28));
    }
    writeTable("nodes.csv", nodes);
    writeTable("groups.csv", groups);
    writeTable("events.csv", events);
    writeLines("bad-edges.csv", "source,target", "user-1,user-2," + OPTED_OUT, "user-3,");
    writeLines("opted-out.txt", OPTED_OUT);
    writeLines("people.txt", edge[0], OPTED_OUT);
    writeLines("pairs.csv", "source,target", edge[0] + "," + edge[1], edge[0] + "," + OPTED_OUT);
    runLog =
        runKith(
                "run %s --edges ./bad-edges.csv --labels ./labels.csv --exclude ./opted-out.txt %s"
                        .formatted(TABLES, STORE_AND_MODEL)
                    + " --out ./out/predictions.csv --bad-rows ./out/bad.csv --summary ./out/run.json")
            .succeeded()
            .err();
    String job = STORE_AND_MODEL + " --labels ./labels.csv";
    for (String command :
        List.of(
            "predict " + job + " --pairs ./pairs.csv --out ./out/pairs.csv",
            "report " + job + " --out ./out/report.html",
            "report " + job + " --people ./people.txt --out ./out/named.html",
            "audience " + job + " --seeds ./people.txt --type family --out ./out/audience.csv",
            "explain %s %s %s --page ./out/explanation.html".formatted(edge[0], edge[1], job),
            "communities --store ./out/store --out ./out/communities.csv",
            "links --store ./out/store --method adamic-adar --pairs ./pairs.csv --out ./out/links.csv",
            "embed --store ./out/store --dimensions 4 --walks 1 --out ./out/embeddings.csv")) {
      Outcome outcome = runKith(command).succeeded();
      runLog += outcome.out() + outcome.err();
    }
  }

  @Test
  void validationScoresPeopleNobodyAskedAndThoseNearLabels() {
    assertThat(runLog).contains("nobody asked", "near labels");
  }

  @Test
  void theStoreHoldsIdsAttributesAndGroupsUnencrypted() throws IOException {
    assertThat(findIds("out/store")).hasSize(149);
    StringBuilder content = new StringBuilder();
    for (Path file : listTree("out/store")) {
      content.append(Files.isRegularFile(file) ? Files.readString(file, ISO_8859_1) : "");
    }
    assertThat(content).contains("Atlantis", "chat of climbers");
  }

  @Test
  void theModelHasTypesColumnsAndCommonValuesButNoIds() throws IOException {
    assertThat(findIds("out/ties.model")).isEmpty();
    assertThat(directory.resolve("out/ties.model"))
        .content(ISO_8859_1)
        .contains("family", "like_picture", "Lisbon")
        .doesNotContain("Atlantis", "climbers");
  }

  @Test
  void verificationCoversTheDigests() throws IOException {
    writeLines("triangle.csv", "user-1,user-2", "user-2,user-3", "user-3," + OPTED_OUT);
    runKith("ingest --edges ./triangle.csv --exclude ./opted-out.txt --store ./verified")
        .succeeded();
    Files.write(
        directory.resolve("verified/exclusions"), new byte[] {1}, StandardOpenOption.APPEND);
    runKith("info --store ./verified --verify").failed(3, "exclusions", "checksum");
  }

  @Test
  void resultsHoldIds() throws IOException {
    for (String name : List.of("predictions", "communities", "links", "audience", "embeddings")) {
      assertThat(findIds("out/" + name + ".csv")).as(name).isNotEmpty();
    }
    assertThat(findIds("out/explanation.html")).contains(edge[0], edge[1]);
  }

  @Test
  void theReportHasNoIdsAndWithholdsSmallGroups() throws IOException {
    assertThat(findIds("out/report.html")).isEmpty();
    assertThat(directory.resolve("out/report.html"))
        .content()
        .contains("Lisbon", "\"communities\"")
        .doesNotContain("Atlantis");
  }

  @Test
  void withPeopleTheReportNamesThemAndTheirFriendsOnly() throws IOException {
    Set<String> expected = new HashSet<>();
    readLines("clean/edges.csv").stream()
        .map(ResponsibleUseTest::findIdsInText)
        .filter(ids -> ids.contains(edge[0]))
        .forEach(expected::addAll);
    assertThat(findIds("out/named.html")).isEqualTo(expected);
  }

  @Test
  void theSummaryHasAFewIdsAndBadRowsHasWholeRows() throws IOException {
    assertThat(findIds("out/run.json")).hasSizeBetween(1, 15);
    assertThat(directory.resolve("out/bad.csv")).content().contains("\"user-3,\"");
  }

  @Test
  void onlyTheOwnerCanReadWhatKithWrites() throws IOException {
    for (Path path : listTree("out")) {
      assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(path)))
          .as("%s", path)
          .endsWith("------");
    }
  }

  @Test
  void shareGroupLetsTheGroupReadAllButBadRows() throws IOException {
    runKith(
            "communities --edges ./edges.csv --exclude ./opted-out.txt --store ./shared/store --share group"
                + " --out ./shared/communities.csv --summary ./shared/run.json --bad-rows ./shared/bad.csv")
        .succeeded();
    for (Path path : listTree("shared/store")) {
      assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(path)))
          .as("%s", path)
          .matches("...r..---");
    }
    for (String name : List.of("communities.csv", "run.json", "bad.csv")) {
      assertThat(Files.getPosixFilePermissions(directory.resolve("shared").resolve(name)))
          .isEqualTo(
              PosixFilePermissions.fromString(name.equals("bad.csv") ? "rw-------" : "rw-r-----"));
    }
  }

  @Test
  void kithNeverUsesTheNetwork() throws IOException {
    noClasses()
        .should()
        .dependOnClassesThat()
        .haveNameMatching(
            "(javax?\\.net|java\\.rmi|java\\.nio\\.channels)\\..*(Socket|Datagram|Http|Inet|Connection|Remote).*")
        .orShould()
        .callMethod(URL.class, "openStream")
        .check(
            new ClassFileImporter()
                .withImportOption(new ImportOption.DoNotIncludeTests())
                .importPackages("dev.kith"));
    assertThatThrownBy(() -> Class.forName("net.openhft.chronicle.analytics.Analytics"))
        .isInstanceOf(ClassNotFoundException.class);
    for (String page : List.of("out/report.html", "out/explanation.html")) {
      assertThat(directory.resolve(page))
          .content()
          .doesNotContainPattern("(src=|<link[^>]*href=|url\\(|@import )[\"']?(https?:)?//");
    }
  }

  @Test
  void anExcludedPersonIsInNoFileAndNoLog() throws IOException {
    assertThat(findIds("out")).doesNotContain(OPTED_OUT);
    assertThat(findIdsInText(runLog)).isNotEmpty().doesNotContain(OPTED_OUT);
  }

  @Test
  void anExcludedPersonShapesNobodyElsesResult() {
    runKith(
            "run "
                + TABLES.replace("./", "./clean/")
                + " --labels ./clean/labels.csv --out ./clean/out.csv")
        .succeeded();
    assertThat(directory.resolve("out/predictions.csv"))
        .hasSameBinaryContentAs(directory.resolve("clean/out.csv"));
  }

  @Test
  void everyIdOnTheListCounts() throws IOException {
    writeLines("unusual.csv", "source,target", "ann,bob", "bob,#dee", "ann,%eve", "ann,user");
    writeLines("unusual.txt", "user", "#dee", "%eve");
    runKith("communities --edges ./unusual.csv --exclude ./unusual.txt --out ./unusual-out.csv")
        .succeeded();
    assertThat(directory.resolve("unusual-out.csv"))
        .content()
        .contains("ann,bob")
        .doesNotContain("user", "dee", "eve");
  }

  @Test
  void aListThatMatchesNobodyIsRejected() throws IOException {
    writeLines("numbers.txt", "7");
    runKith("info --edges ./edges.csv --exclude ./numbers.txt").failed(3, "Nobody in", "'7'");
  }

  @Test
  void aStoreThatHoldsAListedPersonIsRejectedAndEarlierResultsStay() throws IOException {
    runKith("communities --edges ./edges.csv --store ./earlier --out ./earlier.csv").succeeded();
    String lookup = "info --store ./earlier --exclude ./opted-out.txt";
    runKith(lookup).failed(3, "still holds", "Ingest again");
    runKith("ingest --edges ./edges.csv --store ./earlier --exclude ./opted-out.txt").succeeded();
    runKith(lookup).succeeded();
    assertThat(findIds("earlier")).doesNotContain(OPTED_OUT);
    assertThat(findIds("earlier.csv")).contains(OPTED_OUT);
  }

  @Test
  void aStoreRejectsAnIngestThatWouldRestoreAnyoneWhoHasNotWithdrawn() throws IOException {
    writeLines("february.txt", "user-8");
    String ingest = "ingest --edges ./edges.csv --store ./monthly";
    runKith(ingest + " --exclude ./opted-out.txt").succeeded();
    runKith(ingest + " --exclude ./february.txt").failed(3, "would restore");
    runKith(ingest).failed(3, "would restore");
    assertThat(findIds("monthly")).doesNotContain(OPTED_OUT);
    runKith(ingest + " --exclude ./february.txt --readmit ./opted-out.txt").succeeded();
    assertThat(findIds("monthly")).contains(OPTED_OUT).doesNotContain("user-8");
  }

  @Test
  void laterCommandsDropTheirPairsWithoutTheList() throws IOException {
    assertThat(findIds("out/pairs.csv")).containsExactlyInAnyOrder(edge[0], edge[1]);
    assertThat(findIds("out/links.csv")).containsExactlyInAnyOrder(edge[0], edge[1]);
  }

  /** Follows the format in docs/formats.md. */
  @Test
  void digestsRevealTheirCountAndConfirmAGuess() throws IOException, NoSuchAlgorithmException {
    byte[] file = Files.readAllBytes(directory.resolve("out/store/exclusions"));
    assertThat(file).hasSize(12 + 16 + 25 + 8);
    List<String> confirmed = new ArrayList<>();
    for (int i = 0; i < 150; i++) {
      MessageDigest sha256 = MessageDigest.getInstance("SHA-256");
      sha256.update(ByteBuffer.wrap(file, 12, 16));
      if (Arrays.equals(sha256.digest(("user-" + i).getBytes(ISO_8859_1)), 0, 8, file, 44, 52)) {
        confirmed.add("user-" + i);
      }
    }
    assertThat(confirmed).containsExactly(OPTED_OUT);
  }
}
