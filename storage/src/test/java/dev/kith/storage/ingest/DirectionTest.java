package dev.kith.storage.ingest;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kith.storage.Directions;
import dev.kith.storage.Graph;
import dev.kith.storage.Store;
import dev.kith.storage.Workbench;
import dev.kith.storage.api.Filters;
import dev.kith.storage.api.IngestSummary;
import dev.kith.storage.api.Inputs;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class DirectionTest extends Workbench {
  /** The ties that point one way, each as "from>to". */
  private List<String> ties(Inputs inputs, int way) {
    List<String> ties = new ArrayList<>();
    try (Store store = open(inputs.withDirected(true))) {
      Graph graph = store.graph();
      for (int person = 0; person < graph.people(); person++) {
        for (long arc = graph.firstArc(person); arc < graph.firstArc(person + 1); arc++) {
          String own = store.ids().id(person);
          String other = store.ids().id(graph.target(arc));
          if ((store.directions().of(arc) & way) != 0) {
            ties.add(way == Directions.OUT ? own + ">" + other : other + ">" + own);
          }
        }
      }
    }
    return ties;
  }

  @Test
  void bothEndsKnowEveryTie() {
    SplittableRandom random = new SplittableRandom(1);
    List<int[]> rows =
        Stream.generate(
                () -> new int[] {random.nextInt(500), random.nextInt(500), random.nextInt(2)})
            .limit(100_000)
            .toList();
    Inputs inputs =
        edges(String.join(" / ", rows.stream().map(r -> r[0] + "," + r[1] + "," + r[2]).toList()));
    List<String> expected =
        rows.stream()
            .filter(r -> r[0] != r[1])
            .map(r -> r[0] + ">" + r[1])
            .distinct()
            .sorted()
            .toList();
    assertThat(ties(inputs, Directions.OUT).stream().sorted().toList()).isEqualTo(expected);
    assertThat(ties(inputs, Directions.IN).stream().sorted().toList()).isEqualTo(expected);
  }

  @Test
  void theWayBackIsNoRepeat() {
    IngestSummary summary = ingest(edges("1 2 / 2 1 / 1 2 / 2 3").withDirected(true));
    assertThat(List.of(summary.edges(), summary.directedTies(), summary.repeats()))
        .containsExactly(2L, 3L, 1L);
    assertThat(ingest(edges("1 2 / 2 1 / 1 2 / 2 3")).directedTies()).isZero();
  }

  @Test
  void columnsAreTakenByName() {
    assertThat(ties(edges("Target,Source,Weight / 1,2,5"), Directions.OUT)).containsExactly("2>1");
  }

  @Test
  void interactionsGiveNoDirection() {
    Inputs inputs = edges("1,2").withInteractions(file("calls.csv", "source,target,calls / 2,1,4"));
    assertThat(ties(inputs, Directions.OUT)).containsExactly("1>2");
    assertThat(graph(inputs.withDirected(true)))
        .isEqualTo(graph(inputs))
        .isEqualTo("1-2 calls=4.0");
  }

  @Test
  void anAdjacencyLineMayFollowNobody() {
    Inputs inputs = Inputs.ofEdges(file("follows.adjlist", "1 2 3 / 4 / 3 1"));
    assertThat(ties(inputs, Directions.OUT)).containsExactly("1>2", "1>3", "3>1");
    assertThat(ingest(inputs.withDirected(true)).people()).isEqualTo(4);
  }

  @Test
  void droppedHubsTakeTheirDirectionsAlong() {
    Inputs inputs =
        edges("1 2 / 1 3 / 4 1 / 3 2 / 4 5")
            .withFilters(new Filters(null, null, List.of(), 0, 2, null, null));
    assertThat(ties(inputs, Directions.OUT)).containsExactly("3>2", "4>5");
    assertThat(ingest(inputs.withDirected(true)).directedTies()).isEqualTo(2);
  }
}
