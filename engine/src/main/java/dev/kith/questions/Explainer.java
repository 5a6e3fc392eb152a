package dev.kith.questions;

import static dev.kith.labels.Taxonomy.NONE;
import static java.util.Comparator.comparingDouble;

import dev.kith.api.Explanation;
import dev.kith.api.Explanation.Community;
import dev.kith.api.Explanation.Event;
import dev.kith.api.Explanation.Member;
import dev.kith.api.Explanation.Reason;
import dev.kith.api.Explanation.Reasons;
import dev.kith.api.Explanation.Side;
import dev.kith.ego.LocalCommunities;
import dev.kith.features.ClueNames;
import dev.kith.storage.Attribute;
import dev.kith.storage.Events;
import dev.kith.storage.Store;
import dev.kith.storage.api.BadInputException;
import dev.kith.storage.cell.BadRow;
import dev.kith.types.Inquiry.Findings;
import dev.kith.types.TypedEgo;
import dev.kith.types.TypedTies;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Puts one tie's explanation together.
 *
 * @param types the model's, then any that only the labels have
 * @param source the ego network of one end
 */
public record Explainer(Store store, List<String> types, TypedEgo source, TypedEgo target) {
  private static final int EVENTS_LISTED = 50;

  /** The two people of a tie. Refuses strangers, and a pair that is no tie. */
  public static int[] ends(Store store, String source, String target) {
    int[] ends = {person(store, source), person(store, target)};
    if (store.graph().findArc(ends[0], ends[1]) < 0) {
      throw new BadInputException(
          "The graph has no tie between %s and %s, and only ties have types."
              .formatted(BadRow.quote(source), BadRow.quote(target)));
    }
    return ends;
  }

  private static int person(Store store, String id) {
    int person = store.ids().find(id);
    if (person < 0) {
      throw new BadInputException(
          "Nobody in the graph has the id %s. It has ids such as %s."
              .formatted(BadRow.quote(id), BadRow.quote(store.ids().id(0))));
    }
    return person;
  }

  /** The target's place among the source's friends. */
  private int member() {
    return source.network().memberOf(target.network().ego());
  }

  /** The type whose evidence to weigh. A label has none, so then any type of the model will do. */
  public int typeToWeigh() {
    return source.ties().given(member()) ? 0 : source.ties().choice(member());
  }

  public Explanation explain(Findings findings) {
    TypedTies ties = source.ties();
    int member = member();
    long arc = source.network().firstArc() + member;
    long edge = store.events().edge(source.network().ego(), arc);
    float[] counts = new float[store.interactions().names().size()];
    store.interactions().read(arc, counts, 0);
    return new Explanation(
        id(source),
        id(target),
        name(ties.type(member)),
        ties.confidence(member),
        ties.given(member),
        byName(types, type -> ties.probability(member, type)),
        ties.subtype(member),
        commonFriends(),
        byName(store.interactions().names(), column -> counts[column]),
        ties.given(member) ? null : reasons(findings),
        List.of(
            side(source, target, findings.communityScores().getFirst()),
            side(target, source, findings.communityScores().getLast())),
        store.events().count(edge),
        events(edge, findings.attention()));
  }

  /** A hub's ego network holds only a sample of them. */
  private int commonFriends() {
    return (int)
        IntStream.range(0, source.network().size())
            .filter(member -> target.network().memberOf(source.network().friend(member)) >= 0)
            .count();
  }

  /** A clue without data, such as labels where there are none, has weight 0 and is left out. */
  private Reasons reasons(Findings findings) {
    Map<String, Float> weights = new LinkedHashMap<>();
    findings
        .weights()
        .forEach((name, weight) ->
            weights.merge(ClueNames.adaptToStore(name, store), weight, Float::sum));
    return new Reasons(
        types.get(typeToWeigh()),
        findings.typical(),
        weights.entrySet().stream()
            .filter(clue -> clue.getValue() != 0)
            .map(clue -> new Reason(clue.getKey(), clue.getValue()))
            .sorted(comparingDouble(reason -> -Math.abs(reason.weight())))
            .toList());
  }

  private Side side(TypedEgo ego, TypedEgo other, List<Float> scores) {
    LocalCommunities communities = ego.communities();
    int friend = ego.network().memberOf(other.network().ego());
    int community = communities.of(friend);
    List<Member> members =
        IntStream.range(communities.start(community), communities.start(community + 1))
            .mapToObj(place -> describe(ego, communities.members()[place]))
            .sorted(comparingDouble(member -> -member.tightness()))
            .toList();
    return new Side(
        id(ego),
        attributes(ego.network().ego()),
        ego.network().size(),
        communities.count(),
        communities.tightness(friend),
        new Community(
            community,
            name(ego.type(community)),
            ego.purity(community),
            byName(types, type -> ego.probability(community, type)),
            byName(types.subList(0, scores.size()), scores::get),
            members));
  }

  private Member describe(TypedEgo ego, int member) {
    TypedTies ties = ego.ties();
    return new Member(
        store.ids().id(ties.friend(member)),
        ego.communities().tightness(member),
        name(ties.type(member)),
        ties.confidence(member),
        ties.given(member));
  }

  private Map<String, String> attributes(int person) {
    Map<String, String> known = new LinkedHashMap<>();
    for (Attribute attribute : store.attributes()) {
      if (attribute instanceof Attribute.Text text && text.code(person) >= 0) {
        known.put(text.name(), text.values().get(text.code(person)));
      } else if (attribute instanceof Attribute.Numeric number
          && Float.isFinite(number.value(person))) {
        BigDecimal value = new BigDecimal(Float.toString(number.value(person)));
        known.put(number.name(), value.stripTrailingZeros().toPlainString());
      }
    }
    return Collections.unmodifiableMap(known);
  }

  private List<Event> events(long edge, List<Float> attention) {
    Events events = store.events();
    boolean sourceIsLesser = source.network().ego() < target.network().ego();
    long end = events.first(edge + 1);
    List<Event> listed = new ArrayList<>();
    int count = Math.min(events.count(edge), Math.max(EVENTS_LISTED, attention.size()));
    for (int age = count; age > 0; age--) {
      long event = end - age;
      listed.add(
          new Event(
              Instant.ofEpochMilli(events.time(event)).atZone(events.zone()).toOffsetDateTime(),
              id(events.fromLesser(event) == sourceIsLesser ? source : target),
              Double.isNaN(events.amount(event)) ? null : events.amount(event),
              age <= attention.size() ? attention.get(attention.size() - age) : null));
    }
    return List.copyOf(listed);
  }

  private String id(TypedEgo ego) {
    return store.ids().id(ego.network().ego());
  }

  private @Nullable String name(int type) {
    return type == NONE ? null : types.get(type);
  }

  private static Map<String, Float> byName(List<String> names, IntFunction<Float> value) {
    Map<String, Float> values = new LinkedHashMap<>();
    for (int i = 0; i < names.size(); i++) {
      values.put(names.get(i), value.apply(i));
    }
    return Collections.unmodifiableMap(values);
  }
}
