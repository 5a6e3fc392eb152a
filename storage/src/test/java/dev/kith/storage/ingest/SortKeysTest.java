package dev.kith.storage.ingest;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kith.storage.Workbench;
import java.lang.foreign.Arena;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class SortKeysTest extends Workbench {
  @Test
  void sortsAsTheLibraryDoes() {
    SplittableRandom random = new SplittableRandom(1);
    SortKeys keys = new SortKeys(workers);
    for (int trial = 0; trial < 400; trial++) {
      int size = 2 + random.nextInt(1 << random.nextInt(15));
      long[] expected = random.longs(size, 0, Long.MAX_VALUE >>> random.nextInt(63)).toArray();
      if (random.nextBoolean()) {
        expected[size / 2] = Long.MAX_VALUE; // The others then crowd into a few bins.
      }
      keys.reset(size, 2, Arena.global());
      IntStream.range(0, size).forEach(i -> keys.set(i, expected[i]));
      keys.sort(1, size - 1);
      Arrays.sort(expected, 1, size - 1);
      assertThat(IntStream.range(0, size).mapToLong(keys::get).toArray()).isEqualTo(expected);
    }
  }
}
