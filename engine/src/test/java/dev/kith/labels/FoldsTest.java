package dev.kith.labels;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;

import dev.kith.storage.api.Inputs;
import dev.kith.testing.Tables;
import dev.kith.testing.TestStore;
import java.nio.file.Path;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FoldsTest {
  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(ints = {300, 1_000_000})
  void masksHideEachCaseAndAllThatItsReporterSaid(int mostCases) {
    try (TestStore test = TestStore.of(folder, Tables.generate(folder, 5000, 2))) {
      KnownLabels labels = test.labels(folder.resolve("labels.csv"));
      LabelIndex index = new LabelIndex(labels);
      Reporters reporters = new Reporters(index, test.store().graph());
      Folds folds = new Folds(index, reporters, mostCases, 1);
      List<IntPredicate> shown =
          IntStream.range(0, folds.masks())
              .mapToObj(folds::behind)
              .<IntPredicate>map(view ->
                  label ->
                      view.shows(
                          index.findLink(index.slot(labels.source(label)), labels.target(label))))
              .toList();

      assertThat(folds.cases()).isBetween(Math.min(mostCases, labels.size()) * 3 / 4, mostCases);
      for (int c = 0; c < folds.cases(); c++) {
        int reporter = folds.reporter(c);
        assertThat(shown.get(folds.ownMask(c)).test(folds.label(c))).isFalse();
        assertThat(
                IntStream.range(0, labels.size())
                    .filter(shown.get(folds.reporterMask(c)))
                    .map(reporters::of)
                    .toArray())
            .isNotEmpty()
            .doesNotContain(reporter);
      }
      assertThat(
              IntStream.range(0, folds.cases())
                  .boxed()
                  .collect(groupingBy(folds::reporter, mapping(folds::fold, toSet())))
                  .values())
          .allMatch(foldsOfReporter -> foldsOfReporter.size() == 1);
    }
  }

  @Test
  void theReporterIsTheEndWithMoreOfItsTiesLabelledUnlessTheTableSays() {
    Path edges =
        Tables.write(folder.resolve("edges.csv"), "1,9", "2,9", "3,9", "1,2", "2,4", "4,5");
    try (TestStore test = TestStore.of(folder, Inputs.ofEdges(edges))) {
      Path labels =
          Tables.write(
              folder.resolve("labels.csv"),
              "source,target,type,reporter",
              "1,9,a,",
              "2,9,b,",
              "3,9,a,");
      Reporters inferred = new Reporters(new LabelIndex(test.labels(labels)), test.store().graph());
      assertThat(inferred.count()).isEqualTo(1);
      assertThat(inferred.find(test.person(9))).isZero();
      assertThat(inferred.shareNearLabels()).isZero();

      Tables.write(labels, "source,target,type,reporter", "1,9,a,1", "2,9,b,", "3,9,a,");
      Reporters stated = new Reporters(new LabelIndex(test.labels(labels)), test.store().graph());
      assertThat(stated.of(0)).isEqualTo(stated.find(test.person(1)));
      assertThat(stated.shareNearLabels()).isEqualTo(1 / 3.0);
    }
  }
}
