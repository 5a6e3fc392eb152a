package dev.kith.generate;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.List;
import java.util.SplittableRandom;

/** A town's chat groups: someone gathers friends from one kind of circle. Few names say which. */
final class ChatGroups {
  private static final double CHANCE_PER_COMMON_GROUP = 0.15;
  private static final double SHARE_TELLING = 0.2;
  private static final List<String> VAGUE =
      List.of("Weekend plans", "Good times", "吃喝玩乐", "闲聊", "");

  /** Takes one member of one group. */
  interface Sink {
    void accept(String group, int member, String name);
  }

  private ChatGroups() {}

  /** Returns the number of rows. A person's ties to later members lie together. */
  static int draw(Town town, int number, SplittableRandom random, Sink sink) {
    int rows = 0;
    for (int first = 0, end = 0; first < town.ties(); first = end) {
      while (end < town.ties() && town.source(end) == town.source(first)) {
        end++;
      }
      for (Circle circle : Circle.values()) {
        IntArrayList members = IntArrayList.of(town.source(first));
        for (int tie = first; tie < end; tie++) {
          if (town.circle(tie) == circle) {
            members.add(town.target(tie));
          }
        }
        if (members.size() > 2
            && random.nextDouble() < CHANCE_PER_COMMON_GROUP * circle.commonGroups) {
          List<String> names = random.nextDouble() < SHARE_TELLING ? namesOf(circle.type) : VAGUE;
          String name =
              names
                  .get(random.nextInt(names.size()))
                  .replace("#", String.valueOf(1 + random.nextInt(20)));
          String group = "g" + number + "-" + rows;
          members.forEach(member -> sink.accept(group, member, name));
          rows += members.size();
        }
      }
    }
    return rows;
  }

  private static List<String> namesOf(TieType type) {
    return switch (type) {
      case FAMILY -> List.of("Our family", "Cousins", "相亲相爱一家人", "家族群");
      case COLLEAGUE -> List.of("Sales department #", "Project team #", "销售#部", "公司同事群");
      case SCHOOLMATE -> List.of("Class #, North School", "Alumni", "高三#班", "大学同学");
      case OTHER -> VAGUE;
    };
  }
}
