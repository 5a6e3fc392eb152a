package dev.kith.storage.read;

import static java.nio.charset.StandardCharsets.UTF_16LE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kith.storage.Store;
import dev.kith.storage.Workbench;
import dev.kith.storage.api.Inputs;
import dev.kith.storage.api.ReadOptions;
import dev.kith.storage.lists.People;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** No id in a list of people is lost because it resembles a comment, a header or a null. */
class ExcludeListTest extends Workbench {
  static Stream<String> listUnusualIds() {
    return Stream.of(
        "#dee",
        "# dee",
        "%eve",
        "% sym x",
        "%%MatrixMarket",
        "#",
        "#id",
        "user",
        "id",
        "ID",
        "user_id",
        "email",
        "NA",
        "null",
        "None",
        "#N/A",
        "sep=x",
        "ann lee",
        "007",
        "张三");
  }

  private Inputs createGraphWith(String id) {
    return edges("source,target / ann,bob / ann,zed / ann,\"" + id + "\"")
        .withReadOptions(ReadOptions.DEFAULTS.withExactIds(id.equals("#N/A")));
  }

  private String ingestExcluding(Inputs inputs, Path list) {
    return graph(inputs.withReadOptions(inputs.readOptions().withExclude(list)));
  }

  @ParameterizedTest
  @MethodSource("listUnusualIds")
  void excludesAnUnusualIdAtAnyPosition(String id) {
    for (String format :
        List.of(
            "ID / zed",
            "zed / ID",
            "\ufeffID\r / zed",
            "\"ID\" / zed",
            "id / ID / zed",
            "# January /  / id / zed / ID",
            "user_id,date / ID,2020-01-01 / zed,2020-01-02",
            "date;user_id / 2020-01-01;zed / 2020-01-02;ID")) {
      Path list = file("list.txt", format.replace("ID", id));
      assertThat(ingestExcluding(createGraphWith(id), list)).as(format).isEqualTo("ann-bob");
    }
  }

  @ParameterizedTest
  @MethodSource("listUnusualIds")
  void excludesAnUnusualIdThatIsTheOnlyLine(String id) {
    assertThat(ingestExcluding(createGraphWith(id), file("list.txt", id)))
        .isEqualTo("ann-bob / ann-zed");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "id / zed / cy",
        "# opted out /  / zed / % ann has not / #ann / cy",
        "Opt-outs January / zed / cy / nobody",
        "zed # asked by ann / cy",
        "ticket,user_id / #17,zed / 18,cy",
        "sep=; / user_id;reason / zed;ann / cy;moved",
        "\"zed\ncy\""
      })
  void readsHeadersAndCommentsWithoutExcludingOthers(String list) {
    Inputs inputs = edges("source,target / ann,bob / ann,zed / ann,cy");
    assertThat(ingestExcluding(inputs, file("list.txt", list))).isEqualTo("ann-bob");
  }

  @Test
  void readsUtf16() {
    Path list = file("list.txt", "\ufeff#dee\r\nzed\r\n".getBytes(UTF_16LE));
    assertThat(ingestExcluding(createGraphWith("#dee"), list)).isEqualTo("ann-bob");
  }

  @Test
  void excludesAnIdWithACommaOrRejectsTheList() {
    Inputs inputs = edges("source,target / ann,bob / ann,zed / ann,\"bob,2\"");
    assertThat(ingestExcluding(inputs, file("list.txt", "\"bob,2\" / zed"))).isEqualTo("ann-bob");
    assertThatThrownBy(() -> ingestExcluding(inputs, file("list.txt", "zed / cy / bob,2")))
        .hasMessageContaining("line 3");
    assertThat(
            ingestExcluding(
                createGraphWith("cy,2"), file("list.txt", "cy,2 / zed,3 / \"bob,2\",4")))
        .isEqualTo("ann-bob");
  }

  @Test
  void excludesEachAddressInACell() {
    Inputs inputs = edges("source,target / a@x,b@x / a@x,c@x / a@x,d@x");
    assertThat(ingestExcluding(inputs, file("list.txt", "email / \"Cy <c@x>; d@x\"")))
        .isEqualTo("a@x-b@x");
  }

  @Test
  void rejectsANullThatIsNobodyAndAnIdInSingleQuotes() {
    Inputs inputs = createGraphWith("cy");
    assertThatThrownBy(() -> ingestExcluding(inputs, file("list.txt", "zed / NULL")))
        .hasMessageContaining("null id (NULL)");
    assertThatThrownBy(() -> ingestExcluding(inputs, file("list.txt", "zed / 'cy'")))
        .hasMessageContaining("write the id as the inputs do");
  }

  @Test
  void thePandasHeaderIsNotThePersonZero() {
    assertThat(ingestExcluding(edges("0,1 / 1,20"), file("list.txt", ",0 / 0,20 / 1,29")))
        .isEqualTo("0-1");
  }

  @ParameterizedTest
  @ValueSource(strings = {"#dee", "%eve", "user", "id"})
  void aListOfPeopleKeepsUnusualIds(String id) {
    try (Store store = open(createGraphWith(id))) {
      for (String list : List.of(id + " / zed", "# seeds / zed / " + id)) {
        int[] people =
            People.read(file("p.txt", list), ReadOptions.DEFAULTS, store, workers).toArray();
        assertThat(Arrays.stream(people).mapToObj(store.ids()::id))
            .containsExactlyInAnyOrder(id, "zed");
      }
    }
  }
}
