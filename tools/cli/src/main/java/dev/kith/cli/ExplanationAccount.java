package dev.kith.cli;

import static java.util.Comparator.comparingDouble;
import static java.util.stream.Collectors.joining;

import dev.kith.api.Explanation;
import dev.kith.api.Explanation.Community;
import dev.kith.api.Explanation.Event;
import dev.kith.api.Explanation.Member;
import dev.kith.api.Explanation.Reason;
import dev.kith.api.Explanation.Reasons;
import dev.kith.api.Explanation.Side;
import java.math.BigDecimal;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.function.DoubleFunction;
import org.jspecify.annotations.Nullable;

/** An explanation as text that fits a screen or two. */
final class ExplanationAccount {
  private static final int REASONS = 8;
  private static final int MEMBERS = 8;
  private static final int TYPES = 5;
  private static final int EVENTS = 10;
  private static final DateTimeFormatter TIME =
      DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm XXX", Locale.ROOT);

  private ExplanationAccount() {}

  static String of(Explanation tie) {
    StringJoiner parts = new StringJoiner("\n\n");
    parts.add(verdict(tie));
    Reasons evidence = tie.evidence();
    parts.add(
        evidence == null
            ? "A label stands as it was given. --no-labels shows what the graph alone says."
            : reasons(evidence, tie.confidence()));
    parts.add(side(tie.sides().getFirst(), tie.target()));
    parts.add(side(tie.sides().getLast(), tie.source()));
    if (!tie.events().isEmpty()) {
      parts.add(events(tie));
    }
    return parts.toString();
  }

  private static String verdict(Explanation tie) {
    String type =
        tie.type() == null
            ? "too doubtful to have a type"
            : tie.type()
                + (tie.subtype() == null ? "" : " (" + tie.subtype() + ")")
                + (tie.given() ? ", as labelled" : ", " + Text.percent(tie.confidence()));
    String counts =
        tie.interactions().entrySet().stream()
            .filter(count -> count.getValue() > 0)
            .map(count -> count.getKey() + " " + plain(count.getValue()))
            .collect(joining(", "));
    return Text.safe(tie.source() + " and " + tie.target() + ": " + type)
        + (tie.given() ? "" : line("probabilities", likeliest(tie.probabilities())))
        + line("common friends", Text.count(tie.commonFriends()))
        + line("interactions", counts.isEmpty() && !tie.interactions().isEmpty() ? "none" : counts);
  }

  private static String reasons(Reasons evidence, float confidence) {
    List<Reason> reasons = evidence.reasons();
    TextTable table = new TextTable();
    table.add("a typical tie", Text.percent(evidence.typical()));
    reasons.stream().limit(REASONS).forEach(each -> table.add(each.name(), points(each.weight())));
    if (reasons.size() > REASONS) {
      table.add(
          "all else", points(reasons.stream().skip(REASONS).mapToDouble(Reason::weight).sum()));
    }
    table.add("this tie", Text.percent(confidence));
    return "What moved the probability of " + Text.safe(evidence.type()) + " most:\n" + table;
  }

  private static String side(Side side, String other) {
    Community community = side.community();
    List<Member> members = community.members();
    TextTable table = new TextTable();
    table.add("member", "tightness", "tie", "confidence");
    int shown = 0;
    for (Member member : members) {
      boolean isOther = member.id().equals(other);
      if (shown < MEMBERS || isOther) {
        shown++;
        table.add(
            member.id() + (isOther ? " *" : ""),
            Text.format("%.2f", member.tightness()),
            typeName(member.type()),
            member.given() ? "labelled" : Text.percent(member.confidence()));
      }
    }
    String attributes =
        side.attributes().entrySet().stream()
            .map(attribute -> attribute.getKey() + " " + attribute.getValue())
            .collect(joining(", "));
    return Text.safe(
            Text.format(
                "%s has %s in %s. %s (*) is in one of %s:",
                side.ego() + (attributes.isEmpty() ? "" : " (" + attributes + ")"),
                Text.count(side.friends(), "friend", "friends"),
                Text.count(side.communities(), "community", "communities"),
                other,
                Text.count(members.size(), "member", "members")))
        + line("type", typeName(community.type()) + ", purity " + Text.percent(community.purity()))
        + line("probabilities", likeliest(community.probabilities()))
        + line("community alone", highest(community.scores(), score -> Text.format("%.2f", score)))
        + "\n"
        + table
        + (shown < members.size() ? "\n  and " + Text.count(members.size() - shown) + " more" : "");
  }

  /** All that the model attends to, or else the latest few. */
  private static String events(Explanation tie) {
    List<Event> attended =
        tie.events().stream().filter(event -> event.attention() != null).toList();
    List<Event> events =
        attended.isEmpty()
            ? tie.events().subList(Math.max(0, tie.events().size() - EVENTS), tie.events().size())
            : attended;
    TextTable table = new TextTable();
    table.add("time", "from", "amount", attended.isEmpty() ? "" : "attention");
    for (Event event : events) {
      table.add(
          TIME.format(event.time()),
          event.sender(),
          event.amount() == null ? "" : plain(event.amount()),
          event.attention() == null ? "" : Text.percent(event.attention()));
    }
    return (events.size() < tie.eventCount()
            ? "The latest " + events.size() + " of their "
            : "Their ")
        + Text.count(tie.eventCount(), "event", "events")
        + ":\n"
        + table;
  }

  /** Nothing if there is no value. */
  private static String line(String name, String value) {
    return value.isEmpty() ? "" : Text.format("\n  %-15s %s", name, Text.safe(value));
  }

  private static String likeliest(Map<String, Float> byType) {
    return highest(byType, Text::percent);
  }

  private static String highest(Map<String, Float> byType, DoubleFunction<String> format) {
    return byType.entrySet().stream()
        .sorted(comparingDouble(type -> -type.getValue()))
        .limit(TYPES)
        .map(type -> type.getKey() + " " + format.apply(type.getValue()))
        .collect(joining(", "));
  }

  private static String typeName(@Nullable String type) {
    return Objects.requireNonNullElse(type, "no type");
  }

  private static String points(double weight) {
    return Text.format("%+.1f ", 100 * weight);
  }

  private static String plain(Number number) {
    return new BigDecimal(number.toString()).stripTrailingZeros().toPlainString();
  }
}
