package dev.kith.report;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class BandsTest {
  private static String bandOf(Bands bands, double value) {
    return bands.names().get(bands.of(value));
  }

  @Test
  void sizesEndWithTheBandOfTheLargest() {
    Bands bands = Bands.ofSizes(20);
    assertThat(bands.names()).containsExactly("1", "2", "3–4", "5–9", "10–19", "20–49");
    assertThat(DoubleStream.of(1, 4, 5, 19, 20).mapToObj(size -> bandOf(bands, size)))
        .containsExactly("1", "3–4", "5–9", "10–19", "20–49");
    assertThat(Bands.ofSizes(1).names()).startsWith("1");
  }

  @Test
  void agesFallInDecadesDespiteAnOutlier() {
    double[] ages = IntStream.range(0, 500).mapToDouble(i -> i < 499 ? 12 + i / 8 : 9999).toArray();
    Bands bands = Bands.even(ages);
    assertThat(bands.names())
        .containsExactly("< 20", "20–29", "30–39", "40–49", "50–59", "60–69", "70+");
    assertThat(bandOf(bands, 30)).isEqualTo("30–39");
  }

  @Test
  void amountsOfAnySignAndSizeHaveABand() {
    Bands bands = Bands.growing(new double[] {-3, 0.15, 0.2, 7});
    assertThat(bands.names()).containsExactly("< 0.2", "0.2–0.5", "0.5–1", "1–2", "2–5", "5+");
    assertThat(bandOf(bands, -3)).isEqualTo("< 0.2");
    assertThat(bandOf(Bands.growing(new double[] {-1, 0}), -0.0)).isEqualTo("0+");
    assertThat(Bands.growing(new double[] {1e-300, 1e300}).names()).hasSizeLessThan(25);
    assertThat(Bands.growing(new double[] {52}).names()).containsExactly("< 50", "50+");
  }
}
