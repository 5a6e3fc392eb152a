package dev.kith.generate;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.contentOf;
import static org.assertj.core.api.Assertions.within;

import dev.kith.api.GenerateOptions;
import dev.kith.api.GenerateOptions.Table;
import dev.kith.api.NetworkSize;
import dev.kith.storage.api.CancelledException;
import dev.kith.storage.api.Listener;
import dev.kith.storage.api.Sharing;
import dev.kith.storage.api.UsageException;
import dev.kith.storage.task.Workers;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GeneratorTest {
  @TempDir Path folder;

  private GenerateOptions options(String name, NetworkSize size) {
    return GenerateOptions.to(folder.resolve(name), size);
  }

  private static GenerateOptions write(GenerateOptions options, long seed, int threads) {
    try (Workers workers = new Workers(threads, Listener.NONE)) {
      Generator.write(options, seed, Sharing.OWNER, workers);
    }
    return options;
  }

  private static List<List<String>> rows(GenerateOptions options, Table table) throws IOException {
    return Files.readAllLines(options.pathOf(table)).stream()
        .skip(1)
        .map(line -> List.of(line.split(",", -1)))
        .toList();
  }

  /** Throws on a self-loop. */
  private static Set<String> pair(List<String> row) {
    return Set.of(row.get(0), row.get(1));
  }

  @ParameterizedTest
  @CsvSource({"5,1", "40,200", "4097,30000", "12000,40000", "16000,40000", "30000,9"})
  void makesExactlyThePeopleAndEdgesAskedFor(int people, int edges) throws IOException {
    GenerateOptions options = write(options("a", new NetworkSize(people, edges)), 1, 2);
    Set<String> ids = rows(options, Table.NODES).stream().map(List::getFirst).collect(toSet());
    assertThat(ids)
        .isEqualTo(IntStream.range(0, people).mapToObj(String::valueOf).collect(toSet()));
    List<List<String>> rows = rows(options, Table.EDGES);
    assertThat(rows.size()).isEqualTo(edges);
    assertThat(rows.stream().map(GeneratorTest::pair).filter(ids::containsAll).distinct().count())
        .isEqualTo(edges);
  }

  @Test
  void bytesDependOnTheSeedAndNotOnThreadsOrOtherTables() {
    NetworkSize size = NetworkSize.ofPeople(20_000, 5);
    Set<Table> all = Set.of(Table.values());
    GenerateOptions one = write(options("one", size).withEvents(60_000).withTables(all), 1, 1);
    GenerateOptions other = write(options("other", size).withEvents(60_000).withTables(all), 2, 1);
    for (Table table : Table.values()) {
      GenerateOptions alone =
          write(options("alone", size).withEvents(60_000).withTables(Set.of(table)), 1, 3);
      assertThat(alone.pathOf(table)).hasSameBinaryContentAs(one.pathOf(table));
      assertThat(other.pathOf(table)).content().isNotEqualTo(contentOf(one.pathOf(table).toFile()));
    }
  }

  @Test
  void reportersLabelAllTheirTiesAndTruthTouchesNone() throws IOException {
    GenerateOptions options =
        write(
            options("a", NetworkSize.ofPeople(5000, 12)).withSubtypes(true).withTextIds(true),
            1,
            2);
    List<List<String>> labels = rows(options, Table.LABELS);
    Set<String> reporters = labels.stream().map(List::getLast).collect(toSet());
    assertThat(reporters).hasSizeBetween(110, 190).allMatch(id -> id.startsWith("user-"));
    Map<Boolean, Set<Set<String>>> edges =
        rows(options, Table.EDGES).stream()
            .map(GeneratorTest::pair)
            .collect(groupingBy(pair -> pair.stream().anyMatch(reporters::contains), toSet()));
    assertThat(labels.stream().map(GeneratorTest::pair).collect(toSet()))
        .isEqualTo(edges.get(true));
    assertThat(rows(options, Table.TRUTH).stream().map(GeneratorTest::pair).collect(toSet()))
        .isEqualTo(edges.get(false));
    assertThat(share(labels.stream().filter(row -> row.get(3).isEmpty()), labels))
        .isCloseTo(0.16, within(0.04));
  }

  @Test
  void followsThePapersSurvey() throws IOException {
    GenerateOptions options = write(options("a", NetworkSize.ofPeople(4000)), 1, 1);
    List<List<String>> truth = rows(options, Table.TRUTH);
    Map<String, Long> types = truth.stream().collect(groupingBy(List::getLast, counting()));
    Map.of("family", 0.28, "colleague", 0.41, "schoolmate", 0.15, "other", 0.16)
        .forEach((type, share) ->
            assertThat((double) types.get(type) / truth.size()).isCloseTo(share, within(0.02)));
    List<List<String>> edges = rows(options, Table.EDGES);
    assertThat(
            share(
                edges.stream().filter(row -> row.subList(2, 8).stream().allMatch("0"::equals)),
                edges))
        .isCloseTo(0.6, within(0.03));

    BitSet[] friends = Stream.generate(BitSet::new).limit(4000).toArray(BitSet[]::new);
    for (List<String> edge : edges) {
      friends[Integer.parseInt(edge.get(0))].set(Integer.parseInt(edge.get(1)));
      friends[Integer.parseInt(edge.get(1))].set(Integer.parseInt(edge.get(0)));
    }
    double closed = 0;
    double paths = 0;
    for (BitSet ego : List.of(friends).subList(0, 300)) {
      paths += ego.cardinality() * (ego.cardinality() - 1.0);
      closed +=
          ego.stream().mapToLong(friend -> friends[friend].stream().filter(ego::get).count()).sum();
    }
    assertThat(closed / paths).as("clustering").isBetween(0.12, 0.25);
  }

  @ParameterizedTest
  @CsvSource({"5,1,1", "40,200,3001", "9000,10000,25003", "30000,3,50"})
  void giftsAreAsManyAsAskedForAndCoverTheEdges(int people, int edges, int events)
      throws IOException {
    GenerateOptions options =
        write(options("a", new NetworkSize(people, edges)).withEvents(events).withYear(2019), 1, 2);
    List<List<String>> gifts = rows(options, Table.EVENTS);
    assertThat(gifts.stream().filter(row -> row.get(2).startsWith("2019-")).count())
        .isEqualTo(gifts.size())
        .isEqualTo(events);
    assertThat(gifts.stream().map(GeneratorTest::pair).collect(toSet()))
        .isEqualTo(rows(options, Table.EDGES).stream().map(GeneratorTest::pair).collect(toSet()));
  }

  @ParameterizedTest
  @CsvSource({"2019,02-05,08-07", "2020,01-25,08-25"})
  void festivalsFollowTheLunarCalendar(int year, String spring, String qixi) throws IOException {
    GenerateOptions options =
        write(options("a", NetworkSize.ofEdges(2000)).withEvents(20_000).withYear(year), 1, 1);
    Map<String, Long> byDate =
        rows(options, Table.EVENTS).stream()
            .collect(groupingBy(row -> row.get(2).substring(5, 10), counting()));
    assertThat(List.of(byDate.get(spring), byDate.get(qixi))).allMatch(n -> n > 4 * 20_000 / 365);
  }

  @Test
  void theLastTownOfTheLargestNetworkIsSound() {
    Population population = new Population(NetworkSize.ofPeople(Integer.MAX_VALUE, 10), 1);
    Town town = new Town(population);
    town.settle(population.towns() - 1);
    assertThat(town.ties()).isCloseTo(5 * 4096, within(2));
    assertThat(town.members().stream().map(person -> population.shuffled(person.number())))
        .doesNotHaveDuplicates()
        .allMatch(id -> id >= 0);
  }

  @Test
  void aCancelledRunLeavesNoTable() {
    Listener cancelling =
        new Listener() {
          @Override
          public boolean cancelled() {
            return true;
          }
        };
    GenerateOptions options = GenerateOptions.to(folder, NetworkSize.ofEdges(1000));
    try (Workers workers = new Workers(1, cancelling)) {
      assertThatThrownBy(() -> Generator.write(options, 1, Sharing.OWNER, workers))
          .isInstanceOf(CancelledException.class);
    }
    assertThat(folder).isEmptyDirectory();
  }

  @Test
  void replacesItsOwnTablesButNeverAUsers() throws IOException {
    GenerateOptions options = write(options("a", NetworkSize.ofEdges(1000)), 1, 1);
    write(options, 2, 1);
    Path labels = Files.writeString(options.pathOf(Table.LABELS), "ann,bob,family");
    assertThatThrownBy(() -> write(options, 3, 1)).hasMessageContaining("labels.csv exists");
    assertThat(labels).hasContent("ann,bob,family");
  }

  @Test
  void refusesSizesThatCannotBe() {
    assertThatThrownBy(() -> NetworkSize.ofEdges(1000, 80)).hasMessageContaining("too dense");
    assertThatThrownBy(() -> NetworkSize.ofEdges(Long.MAX_VALUE)).hasMessageContaining("at most");
    assertThatThrownBy(() -> options("a", NetworkSize.ofEdges(1000)).withEvents(999))
        .hasMessageContaining("from 1,000, one for each edge");
    assertThatThrownBy(() -> NetworkSize.ofEdges(0)).isInstanceOf(UsageException.class);
    assertThatThrownBy(() -> NetworkSize.ofPeople(100, Double.NaN))
        .isInstanceOf(UsageException.class);
  }

  private static double share(Stream<?> part, List<?> whole) {
    return (double) part.count() / whole.size();
  }
}
