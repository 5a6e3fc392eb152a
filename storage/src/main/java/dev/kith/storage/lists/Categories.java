package dev.kith.storage.lists;

import dev.kith.storage.cell.Spellings;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Numbers the categories of a column as they turn up, with their spellings folded. */
public final class Categories {
  private final Map<String, Integer> numbers = new HashMap<>();
  private final Map<String, Use> uses = new HashMap<>();

  private static final class Use {
    final int number;
    long times;

    Use(int number) {
      this.number = number;
    }
  }

  /** Counts one use of a spelling, and returns its category's number. */
  public int add(String spelling) {
    Use use = uses.get(spelling);
    if (use == null) {
      use = new Use(numbers.computeIfAbsent(Spellings.fold(spelling), _ -> numbers.size()));
      uses.put(spelling, use);
    }
    use.times++;
    return use.number;
  }

  public int size() {
    return numbers.size();
  }

  /** Each category's commonest spelling, by number. */
  public List<String> names() {
    List<Spellings> spellings = Stream.generate(Spellings::new).limit(size()).toList();
    uses.forEach((spelling, use) -> spellings.get(use.number).add(spelling, use.times));
    return spellings.stream().map(Spellings::commonest).toList();
  }
}
