package dev.kith.features;

import dev.kith.api.Rule;
import dev.kith.storage.Groups;
import dev.kith.storage.cell.Spellings;
import java.text.Normalizer;
import java.util.List;
import java.util.regex.Pattern;

/** What rules make of the names of a store's groups. The first that matches holds. Thread-safe. */
public final class GroupTypes {
  static final int NONE = -1;

  final Groups groups;
  private final List<Pattern> patterns;
  private final List<String> types;
  private final int[] typeOfRule;

  /** Each group's type plus 2, or 0 until it is asked for. Threads that race write the same. */
  private final int[] known;

  public GroupTypes(List<Rule> rules, Groups groups) {
    this.groups = groups;
    patterns = rules.stream().map(Rule::compiled).toList();
    types = rules.stream().map(rule -> Spellings.fold(rule.type())).distinct().toList();
    typeOfRule =
        rules.stream().mapToInt(rule -> types.indexOf(Spellings.fold(rule.type()))).toArray();
    known = new int[groups.names().size()];
  }

  /** Those that the rules name, in their order. */
  public List<String> types() {
    return types;
  }

  /** How many groups with an index of {@code type} in {@link #types} contain both nodes. */
  public int countCommonGroups(int node, int other, int type) {
    int[] count = {0};
    groups.forEachCommon(node, other, group -> count[0] += of(group) == type ? 1 : 0);
    return count[0];
  }

  int of(int group) {
    if (known[group] == 0) {
      known[group] = match(groups.names().get(group)) + 2;
    }
    return known[group] - 2;
  }

  private int match(String name) {
    // Chinese keyboards give full-width letters and digits, which should match the plain ones.
    String plain = Normalizer.normalize(name, Normalizer.Form.NFKC);
    for (int rule = 0; rule < patterns.size(); rule++) {
      if (patterns.get(rule).matcher(plain).find() || patterns.get(rule).matcher(name).find()) {
        return typeOfRule[rule];
      }
    }
    return NONE;
  }
}
