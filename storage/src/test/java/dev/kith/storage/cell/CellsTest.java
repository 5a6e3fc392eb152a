package dev.kith.storage.cell;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kith.storage.api.ReadOptions;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CellsTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        "52|52",
        "52.0|52",
        "52.00|52",
        "52,00|52",
        "-3.5|-3.5",
        "−3|-3",
        "５２|52",
        "1e3|1000",
        ".5|0.5",
        "1,234,567|1234567",
        "1.234.567|1234567",
        "1 234,5|1234.5",
        "1'234.5|1234.5",
        "0,125|0.125",
        "1.234|1.234",
        "5d|NaN",
        "0x10|NaN",
        "1,2,3|NaN",
        "-|NaN"
      })
  void readsNumbers(String text, Double expected) {
    assertThat(Double.valueOf(Numbers.like(List.of(), false).parse(text))).isEqualTo(expected);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "2019-02-14T09:30:00Z",
        "2019-02-14 09:30",
        "2019/2/14 9:30",
        "2019-02-14T17:30:00.000+08:00",
        "2019-02-14 15:00:00+0530",
        "2019-02-14 09:30:00 UTC",
        "1550136600",
        "1550136600.0",
        "1550136600000",
        "1550136600000000",
        "20190214093000",
        "20190214093000000",
        "14.02.2019 09:30",
        "14/2/19 9:30 AM",
        "14 Feb 2019 09:30",
        "February 14, 2019 9:30 am",
        "2019年2月14日 9:30"
      })
  void readsOneInstantInManyForms(String text) {
    assertThat(new Times(null, Times.Order.DAY_FIRST, ReadOptions.UTC).parse(text))
        .isEqualTo(1_550_136_600_000L);
  }

  @ParameterizedTest
  @CsvSource({
    "MM/dd/yyyy HH:mm, 02/14/2019 09:30",
    "excel, 43510.395833333333",
    "seconds, 1550136600",
    "millis, 1550136600000"
  })
  void readsAStatedFormat(String format, String text) {
    assertThat(new Times(format, Times.Order.UNKNOWN, ReadOptions.UTC).parse(text))
        .isEqualTo(1_550_136_600_000L);
  }

  @ParameterizedTest
  @ValueSource(strings = {"03/04/2019", "2019-02-30", "43510", "soon", ""})
  void refusesOtherTimes(String text) {
    assertThatThrownBy(() -> new Times(null, Times.Order.UNKNOWN, ReadOptions.UTC).parse(text))
        .isInstanceOf(BadRow.class)
        .hasMessageContaining("--time-format");
  }

  @Test
  void foldsCaseSpacesAndUnicodeForms() {
    assertThat(Stream.of("Old Café", " old  CAFE\u0301 ", "Ｏld\u00a0café").map(Spellings::fold))
        .containsOnly("old café");
  }

  @ParameterizedTest
  @CsvSource(
      quoteCharacter = '`',
      value = {
        "=1+1, true",
        "@SUM(A1), true",
        "+cmd|x, true",
        "-A1!B, true",
        "'=1, true",
        "+8613800000000, false",
        "@ann, false",
        "-5, false",
        "'tis, false"
      })
  void guardsOnlyWhatASpreadsheetWouldRun(String text, boolean guarded) {
    assertThat(Formulas.needsGuard(text)).isEqualTo(guarded);
    assertThat(Formulas.unguard(guarded ? "'" + text : text)).isEqualTo(text);
  }
}
