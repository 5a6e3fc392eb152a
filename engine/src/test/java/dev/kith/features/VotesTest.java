package dev.kith.features;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.kith.api.Divider;
import dev.kith.ego.Division;
import dev.kith.labels.KnownLabels;
import dev.kith.labels.LabelIndex;
import dev.kith.labels.LabelView;
import dev.kith.storage.api.Inputs;
import dev.kith.testing.Tables;
import dev.kith.testing.TestStore;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class VotesTest {
  @TempDir Path folder;

  private static Ego ego(TestStore test) {
    return new Ego(
        new Columns(Encoding.of(test.store()), test.store()),
        Division.onDemand(test.job(), Divider.LOUVAIN));
  }

  /** The votes and then the circles of each member. */
  private static float[][] features(Ego ego, LabelView view) {
    int channels = view.index().labels().taxonomy().channels();
    NearbyLabels nearby = new NearbyLabels(ego, view);
    nearby.prepare();
    List<FeatureGroup> groups =
        List.of(new Votes(ego, nearby, channels), new Circles(ego, nearby, channels));
    groups.forEach(FeatureGroup::prepare);
    float[][] rows =
        new float[ego.network().size()][groups.stream().mapToInt(FeatureGroup::width).sum()];
    for (int member = 0; member < rows.length; member++) {
      FeatureRow row = new FeatureRow().moveTo(rows[member], 0);
      for (FeatureGroup group : groups) {
        group.write(member, row);
      }
      assertThat(row.position()).isEqualTo(rows[member].length);
    }
    return rows;
  }

  @Test
  void hiddenLabelsLeaveNoTraceAndNoLabelsLeaveZeros() {
    Inputs inputs =
        Tables.generate(
            folder, 4000, 5, options -> options.withSubtypes(true).withSurveyShare(0.4));
    try (TestStore test = TestStore.of(folder, inputs)) {
      KnownLabels labels = test.labels(folder.resolve("labels.csv"));
      BitSet hidden = new BitSet();
      new Random(1).ints(labels.size() / 2, 0, labels.size()).forEach(hidden::set);
      LabelView masked = new LabelView(new LabelIndex(labels), hidden);
      LabelView without = new LabelView(new LabelIndex(labels.where(label -> !hidden.get(label))));
      LabelView none = new LabelView(new LabelIndex(KnownLabels.none(labels.taxonomy())));
      Ego ego = ego(test);
      for (int person = 0; person < 100; person++) {
        ego.load(person);
        float[][] blank = features(ego, none);
        assertThat(features(ego, masked)).isDeepEqualTo(features(ego, without));
        assertThat(Arrays.stream(blank)).allSatisfy(row -> assertThat(row).containsOnly(0));
      }
    }
  }

  private static float log(int count) {
    return (float) Math.log1p(count);
  }

  @Test
  void countsTheLabelsAroundOneArc() {
    // The arc 1-2 has triangles through 3 and 4. Its ends are also joined by the chain 1-3-2 of
    // type a.
    try (TestStore test =
        TestStore.ofEdges(folder, "1,2", "1,3", "1,4", "1,5", "2,3", "2,4", "2,6")) {
      Path labels =
          Tables.write(
              folder.resolve("labels.csv"),
              "source,target,type",
              "1,3,a",
              "2,3,a",
              "1,4,a",
              "2,4,b",
              "1,5,b",
              "2,6,b");
      Ego ego = ego(test);
      ego.load(test.person(1));
      float[] row = features(ego, new LabelView(new LabelIndex(test.labels(labels))))[0];
      float[] expected = {
        2 / 2.5f,
        0,
        log(2), // the near sides of the triangles
        1.5f / 2.5f,
        0.5f / 2.5f,
        log(2), // the mix of the common friends' labels
        2 / 2.5f,
        0,
        log(2), // the ego's labels in the community {2, 3, 4}
        (1.5f + 1 / 3f) / 3.5f,
        (0.5f + 2 / 3f) / 3.5f,
        log(3), // its members' mix
        2 / 3.5f,
        1 / 3.5f,
        log(3), // all the ego's labels
        (1.5f + 1 / 3f) / 4.5f,
        (1.5f + 2 / 3f) / 4.5f,
        log(4), // all its friends' mix
        1 / 3.5f,
        2 / 3.5f,
        log(3), // the friend's labels
        1 / 2.5f,
        1 / 2.5f,
        log(2), // the far sides of the triangles
        log(1),
        0,
        log(1),
        log(1), // triangles whose sides agree, and differ
        1,
        0,
        2 / 2.5f,
        log(2), // one circle of type a, which 3 and 4 are in too
        0,
        1,
        1 / 2.5f,
        log(1) // different circles of type b; 4 is in the friend's and 5 is not
      };
      assertThat(row).containsExactly(expected, within(1e-4f));
    }
  }
}
