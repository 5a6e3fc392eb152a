package dev.kith.storage.ingest;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kith.storage.Store;
import dev.kith.storage.Workbench;
import dev.kith.storage.api.Inputs;
import dev.kith.storage.api.ReadOptions;
import dev.kith.storage.lists.RuleLines;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class GroupsTest extends Workbench {
  private Inputs withGroups(String lines) {
    return edges("1,2 / 2,3 / 3,4").withGroups(file("groups.csv", lines));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "group,person,name / 7,1,家 / 7,2,家 / 8,1,work / 8,2, / 8,3, / 8,3, / 8,99,",
        "7,1,家 / 7,2,家 / 8,1,work / 8,2,work / 8,3,work",
        "User_ID;Group Name;Group ID / 3;work;8 / 2;work;8 / 1;work;8 / 2;家;7 / 1;家;7",
        "id\tmember\ttitle / 7\t1\t家 / 7\t2\t家 / 8\t1\twork / 8\t2\twork / 8\t3\twork",
        "group_name,person / 家,1 / 家,2 / work,1 / work,2 / work,3"
      })
  void commonGroupsAreCountedAndKeepTheirNames(String lines) {
    try (Store store = open(withGroups(lines))) {
      assertThat(describe(store)).isEqualTo("1-2 common_groups=2.0 / 2-3 common_groups=1.0 / 3-4");
      List<String> names = new ArrayList<>();
      store.groups().forEachCommon(0, 1, group -> names.add(store.groups().names().get(group)));
      assertThat(names).containsExactlyInAnyOrder("家", "work");
    }
  }

  @Test
  void aHugeGroupMakesNoPairsAndManyGroupsCountUpTo255() {
    String path =
        IntStream.range(0, 50_000)
            .mapToObj(i -> i + "," + (i + 1))
            .collect(Collectors.joining(" / "));
    String groups =
        IntStream.range(0, 50_600)
            .mapToObj(i -> i < 50_000 ? "all," + i : i / 2 + "," + i % 2)
            .collect(Collectors.joining(" / ", "group,person / ", ""));
    assertThat(graph(edges(path).withGroups(file("groups.csv", groups))))
        .startsWith("0-1 common_groups=255.0 / 1-2 common_groups=1.0 / ");
  }

  @Test
  void thoseWhoOptOutAreInNoGroup() {
    ReadOptions without = ReadOptions.DEFAULTS.withExclude(file("out.txt", "3"));
    try (Store store =
        open(
            withGroups("group,person,name / 7,3,secret / 8,1,a / 8,2,a")
                .withReadOptions(without))) {
      assertThat(store.groups().names()).containsExactly("a");
    }
  }

  @Test
  void groupsOfStrangersOrWithoutAnIdAreRefused() {
    refusal(withGroups("group,person / 7,u1 / 7,u2")).hasMessageContainingAll("groups", "u1");
    refusal(withGroups("group,person / 7,1 / ,2")).hasMessageContaining("line 3");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "a|b,kin / \\d{1,2}班,school",
        "\uFEFFPattern,Type\r / a|b,kin\r / \"\\d{1,2}班\",school\r / ,\r",
        "Our rules, May /  / type,pattern / kin,a|b / school,\\d{1,2}班",
        "\"\",\"pattern\",\"type\",\"note\" / 1,a|b,kin / 2,\\d{1,2}班,school,classes",
        "pattern,type, / a|b,kin, / \\d{1,2}班,school,",
        "pattern;type / a|b; kin / \\d{1,2}班;school"
      })
  void patternsMayHoldSeparators(String lines) {
    assertThat(
            RuleLines.<String>read(
                file("rules.csv", lines), (pattern, type) -> pattern + ">" + type))
        .containsExactly("a|b>kin", "\\d{1,2}班>school");
  }

  @Test
  void aFileWithoutRulesIsRefused() {
    assertThatThrownBy(() -> RuleLines.read(file("rules.csv", "pattern,type"), String::concat))
        .hasMessageContaining("no rules");
  }
}
