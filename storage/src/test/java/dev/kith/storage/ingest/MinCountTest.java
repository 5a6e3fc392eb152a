package dev.kith.storage.ingest;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kith.storage.Workbench;
import dev.kith.storage.api.Filters;
import dev.kith.storage.api.Inputs;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Columns that ingest derives do not hide what {@code --min-count} should count. */
class MinCountTest extends Workbench {
  private static final String LOG = "source,target,time,seconds / ";

  /** The edges that have a count of at least 2, without their counts. */
  private String listEdges(Inputs inputs) {
    return graph(inputs.withFilters(inputs.filters().withMinCount(2))).replaceAll(" \\w+=\\S+", "");
  }

  @Test
  void commonGroupsDoNotCount() {
    Path groups = file("groups.csv", "group,person / g,2 / g,3 / h,2 / h,3");
    assertThat(listEdges(edges("1,2 / 2,1 / 2,3").withGroups(groups))).isEqualTo("1-2");
    Inputs weighted = edges("source,target,n / 1,2,1 / 2,1,1 / 2,3,1").withGroups(groups);
    assertThat(listEdges(weighted)).isEqualTo("1-2");
    assertThat(listEdges(weighted.withFilters(Filters.NONE.withColumns(List.of("common_groups")))))
        .isEqualTo("1-2");
  }

  @Test
  void aLogCountsItsRowsAndNotItsValues() {
    assertThat(listEdges(edges(LOG + "1,2,2020-01-01,0 / 1,2,2020-01-02,0 / 2,3,2020-01-01,9")))
        .isEqualTo("1-2");
  }

  @Test
  void aLogDoesNotHideTheCountsOfOtherTables() {
    Path log = file("log.csv", LOG + "2,3,2020-01-01,9 / 3,4,2020-01-01,9");
    assertThat(listEdges(edges("source,target,n / 1,2,5 / 2,3,1 / 3,4,0").withInteractions(log)))
        .isEqualTo("1-2 / 2-3");
    Path events = file("events.csv", "source,target,time / 2,3,2020-01-02");
    assertThat(listEdges(Inputs.ofEdges(log).withEvents(events))).isEqualTo("2-3");
  }

  @Test
  void aColumnThatIsMerelyNamedRowsIsOneCountAmongOthers() {
    assertThat(listEdges(edges("source,target,rows,n / 1,2,0,2 / 2,3,1,0"))).isEqualTo("1-2");
  }
}
