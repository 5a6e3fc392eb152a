package dev.kith.report;

import dev.kith.api.Explanation;
import dev.kith.api.Explanation.Event;
import dev.kith.api.Explanation.Reason;
import dev.kith.api.Explanation.Reasons;
import dev.kith.api.Explanation.Side;
import dev.kith.report.Chart.Unit;
import dev.kith.report.Figure.Tile;
import dev.kith.storage.Ids;
import dev.kith.types.TypedEgo;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.Objects;

/** One tie's explanation, with the ego networks of both its ends. */
public final class ExplanationPage {
  private static final int MOST_REASONS = 10;
  private static final DateTimeFormatter TIME =
      DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm XXX", Locale.ROOT);

  private ExplanationPage() {}

  /** The bytes of the page. The egos have been moved to the tie's source and target. */
  public static byte[] of(Explanation tie, Ids ids, TypedEgo source, TypedEgo target) {
    List<String> types = List.copyOf(tie.probabilities().keySet());
    Page page =
        new Page(
            tie.source() + " and " + tie.target(),
            "Why this tie has its type. The page names people: treat it as personal data.",
            types);
    page.section("", "").add(Figure.tiles(tiles(tie)));
    Reasons evidence = tie.evidence();
    if (evidence != null) {
      page.section("Evidence", "").add(probabilities(tie, types)).add(reasons(evidence));
    }
    page.section(
            "Ego networks",
            "Each disc is a local community, and the ring marks the tie's other end. Point at a friend or a disc for details.")
        .add(egoNetwork(tie.sides().getFirst(), source, target, ids, types))
        .add(egoNetwork(tie.sides().getLast(), target, source, ids, types));
    if (!tie.events().isEmpty()) {
      page.section("Events", "").add(events(tie));
    }
    return page.toBytes();
  }

  private static List<Tile> tiles(Explanation tie) {
    return List.of(
        new Tile(
            Objects.requireNonNullElse(tie.type(), "no type"),
            Objects.requireNonNullElse(tie.subtype(), ""),
            tie.given() ? "as labelled" : Words.percent(tie.confidence()) + " confidence"),
        new Tile(
            Words.count(tie.commonFriends()),
            tie.commonFriends() == 1 ? "common friend" : "common friends",
            ""));
  }

  private static Figure probabilities(Explanation tie, List<String> types) {
    List<Float> values = List.copyOf(tie.probabilities().values());
    return Figure.bars(
        "Probabilities", "", Chart.byType(types, "Probability", Unit.SHARE, values::get));
  }

  private static Figure reasons(Reasons evidence) {
    List<Reason> reasons = evidence.reasons().stream().limit(MOST_REASONS).toList();
    return Figure.bars(
        "What moved the answer most",
        "What each adds to the probability of %s, which is %s for a typical tie."
            .formatted(evidence.type(), Words.percent(evidence.typical())),
        Chart.of(
            "Evidence",
            reasons.stream().map(Reason::name).toList(),
            "Probability added",
            Unit.SHARE,
            reason -> reasons.get(reason).weight()));
  }

  private static Figure egoNetwork(
      Side side, TypedEgo ego, TypedEgo other, Ids ids, List<String> types) {
    int marked = other.network().ego();
    return Figure.ego(
            "The friends of " + side.ego(),
            "%s in %s. %s is in one of %s, with a tightness of %s."
                .formatted(
                    Words.count(side.friends(), "friend", "friends"),
                    Words.count(side.communities(), "local community", "local communities"),
                    ids.id(marked),
                    Words.count(side.community().members().size(), "member", "members"),
                    Words.score(side.tightness())),
            new EgoPictures(ego, types).draw(ids::id, person -> person == marked))
        .widened();
  }

  private static Figure events(Explanation tie) {
    int columns = tie.events().getLast().attention() == null ? 3 : 4;
    return Figure.table(
            Words.count(tie.eventCount(), "event", "events"),
            tie.events().size() < tie.eventCount() ? "The latest " + tie.events().size() + "." : "",
            List.of("Time", "From", "Amount", "Attention").subList(0, columns),
            tie.events().stream().map(event -> cells(event).subList(0, columns)).toList())
        .widened();
  }

  private static List<String> cells(Event event) {
    return List.of(
        TIME.format(event.time()),
        event.sender(),
        event.amount() == null ? "" : Words.exact(event.amount()),
        event.attention() == null ? "" : Words.percent(event.attention()));
  }
}
