package dev.kith.storage.ingest;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kith.storage.Events;
import dev.kith.storage.Graph;
import dev.kith.storage.Store;
import dev.kith.storage.Workbench;
import dev.kith.storage.api.Inputs;
import dev.kith.storage.api.ReadOptions;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class EventsTest extends Workbench {
  private static final Instant MORNING = Instant.parse("2019-02-14T09:30:00Z");

  private record Event(int source, int target, Instant time, double amount) {}

  private Inputs log(String lines) {
    return Inputs.ofEvents(file("events.csv", lines));
  }

  /** Edge by edge, as they are stored. */
  private List<Event> stored(Inputs inputs) {
    List<Event> all = new ArrayList<>();
    try (Store store = open(inputs)) {
      Graph graph = store.graph();
      Events events = store.events();
      for (long arc = 0; arc < graph.arcs(); arc++) {
        int lesser = Integer.parseInt(store.ids().id(graph.source(arc)));
        int greater = Integer.parseInt(store.ids().id(graph.target(arc)));
        for (long event = events.first(arc); event < events.first(arc + 1); event++) {
          boolean up = events.fromLesser(event);
          Instant time = Instant.ofEpochMilli(events.time(event));
          all.add(
              new Event(up ? lesser : greater, up ? greater : lesser, time, events.amount(event)));
        }
      }
    }
    return all;
  }

  @Test
  void aShuffledLogIsStoredByEdgeInOrderOfTime() {
    Random random = new Random(1);
    List<Event> events = new ArrayList<>();
    IntStream.range(0, 5000)
        .mapToObj(i ->
            new Event(
                random.nextInt(30), random.nextInt(30), MORNING.plusSeconds(i), i / 4.0 - 100))
        .filter(event -> event.source() != event.target())
        .forEach(events::add);
    Collections.shuffle(events, random);
    StringBuilder lines = new StringBuilder("source,target,time,amount");
    events.forEach(e ->
        lines.append(" / " + e.source() + "," + e.target() + "," + e.time() + "," + e.amount()));
    events.sort(
        Comparator.<Event>comparingInt(e -> Math.min(e.source(), e.target()))
            .thenComparingInt(e -> Math.max(e.source(), e.target()))
            .thenComparing(Event::time));
    assertThat(stored(log(lines.toString()))).isEqualTo(events);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "source,target,time,amount / 2,1,2019-02-14T09:30:00Z,52",
        "source,target,time,amount / 2,1,2019-02-14T17:30:00+08:00,52.0",
        "source,target,time,amount / 2,1,2019/2/14 9:30,52.00",
        "source;target;time;amount / 2;1;1550136600;52,00",
        "amount,time,target,source / 52,1550136600000,1,2",
        "2,1,2019-02-14 09:30:00,52"
      })
  void oneEventReadsAlikeHoweverItIsWritten(String lines) {
    assertThat(stored(log(lines))).containsExactly(new Event(2, 1, MORNING, 52));
  }

  @Test
  void amountsMayBeRefundsOrMissing() {
    assertThat(stored(log("source,target,time,amount / 1,2,1550136600,-5.2 / 1,2,1550136601,")))
        .extracting(Event::amount)
        .containsExactly(-5.2, Double.NaN);
    assertThat(stored(log("source,target,time / 1,2,1550136600")))
        .containsExactly(new Event(1, 2, MORNING, Double.NaN));
  }

  @Test
  void timesWithoutAnOffsetAreReadInTheZoneAndStayThere() {
    Inputs inputs =
        log("source,target,time,amount / 1,2,2019-02-14 17:30,1")
            .withReadOptions(ReadOptions.DEFAULTS.withZone(ZoneId.of("Asia/Shanghai")));
    assertThat(stored(inputs)).extracting(Event::time).containsExactly(MORNING);
    try (Store store = Store.open(store())) {
      assertThatThrownBy(() -> store.events().in(ZoneId.of("UTC"))).hasMessageContaining("--zone");
    }
  }

  @Test
  void besideEdgesTheyAreCountedAndMakeNoneOfTheirOwn() {
    Inputs inputs =
        edges("1,2 / 2,3")
            .withEvents(
                file(
                    "events.csv",
                    "source,target,time / 1,2,1550136600 / 2,1,1550136601 / 1,3,1550136602"));
    assertThat(graph(inputs)).isEqualTo("1-2 events=2.0 / 2-3");
    assertThat(stored(inputs)).hasSize(2);
  }

  @Test
  void whatCannotBeReadIsNamed() {
    refusal(log("source,target,time,amount / 1,2,03/04/2019,1 / 1,2,05/06/2019,1"))
        .hasMessageContaining("--time-format");
    refusal(log("source,target,time,amount / 1,2,1550136600,1 / 1,2,1550136600,much"))
        .hasMessageContainingAll("line 3", "much");
    refusal(log("source,target,amount / 1,2,5")).hasMessageContaining("time");
  }
}
