package dev.kith.storage.ingest;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kith.storage.Workbench;
import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PairSortTest extends Workbench {
  @ParameterizedTest
  @ValueSource(longs = {1, 500, Long.MAX_VALUE})
  void sortsAnArrayThatNeedsPartitioning(long bound) {
    long[] keys = new Random(bound).longs(1_100_000, -bound, bound).toArray();
    long[] values = Arrays.stream(keys).map(key -> ~key).toArray();
    long[] expected = keys.clone();
    Arrays.sort(expected, 3, keys.length - 3);
    PairSort.sort(keys, values, 3, keys.length - 3, workers);
    assertThat(Arrays.mismatch(keys, expected)).isEqualTo(-1);
    assertThat(Arrays.mismatch(values, Arrays.stream(expected).map(key -> ~key).toArray()))
        .isEqualTo(-1);
  }
}
