package dev.kith.report;

import static dev.kith.labels.Taxonomy.NONE;

import dev.kith.divide.LocalGraph;
import dev.kith.ego.LocalCommunities;
import dev.kith.report.EgoPicture.Community;
import dev.kith.report.EgoPicture.Friend;
import dev.kith.types.TypedEgo;
import dev.kith.types.TypedTies;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Makes the picture of an ego network, of a bounded size however large that is. */
final class EgoPictures {
  static final int MOST_FRIENDS = 200;
  private static final int MOST_LINKS = 2500;

  private final TypedEgo ego;
  private final List<String> types;
  private final LocalCommunities communities;

  /** It draws whichever ego {@code ego} has been moved to. */
  EgoPictures(TypedEgo ego, List<String> types) {
    this.ego = ego;
    this.types = types;
    communities = ego.communities();
  }

  /**
   * Of too many friends it draws an even spread, and always those who are marked.
   *
   * @param names gives a person's name; null numbers the friends in the order of the picture
   * @param marked tells the people to point out
   */
  EgoPicture draw(@Nullable IntFunction<String> names, IntPredicate marked) {
    TypedTies ties = ego.ties();
    int[] ordered = inOrder();
    int[] drawn =
        IntStream.range(0, ordered.length)
            .filter(i ->
                isKept(i, ordered.length, MOST_FRIENDS) || marked.test(ties.friend(ordered[i])))
            .map(i -> ordered[i])
            .toArray();
    List<Community> discs = new ArrayList<>();
    List<Friend> friends = new ArrayList<>();
    for (int place = 0; place < drawn.length; place++) {
      int member = drawn[place];
      if (place == 0 || communities.of(member) != communities.of(drawn[place - 1])) {
        discs.add(community(communities.of(member)));
      }
      friends.add(
          new Friend(
              names == null ? "Friend " + (place + 1) : names.apply(ties.friend(member)),
              discs.size() - 1,
              (double) communities.tightness(member),
              name(ties.type(member)),
              (double) ties.confidence(member),
              ties.given(member),
              marked.test(ties.friend(member))));
    }
    return new EgoPicture(discs, friends, links(drawn));
  }

  /** Whether an item is among at most {@code most} that are evenly spread over {@code all}. */
  private static boolean isKept(long item, int all, int most) {
    return item * most % all < most;
  }

  private int[] inOrder() {
    return IntStream.range(0, ego.ties().size())
        .boxed()
        .sorted(
            Comparator.<Integer>comparingInt(member -> -communities.size(communities.of(member)))
                .thenComparingInt(communities::of)
                .thenComparingDouble(member -> -communities.tightness(member)))
        .mapToInt(member -> member)
        .toArray();
  }

  private Community community(int community) {
    return new Community(
        communities.size(community),
        name(ego.type(community)),
        IntStream.range(0, types.size())
            .mapToObj(type -> (double) ego.probability(community, type))
            .toList());
  }

  private @Nullable String name(int type) {
    return type == NONE ? null : types.get(type);
  }

  private List<Integer> links(int[] drawn) {
    LocalGraph inner = ego.network().inner();
    int[] places = new int[inner.vertices()];
    Arrays.fill(places, -1);
    for (int place = 0; place < drawn.length; place++) {
      places[drawn[place]] = place;
    }
    List<List<Integer>> pairs = new ArrayList<>();
    for (int place = 0; place < drawn.length; place++) {
      int member = drawn[place];
      for (int i = inner.offsets()[member]; i < inner.offsets()[member + 1]; i++) {
        if (places[inner.targets()[i]] > place) {
          pairs.add(List.of(place, places[inner.targets()[i]]));
        }
      }
    }
    return IntStream.range(0, pairs.size())
        .filter(pair -> isKept(pair, pairs.size(), MOST_LINKS))
        .boxed()
        .flatMap(pair -> pairs.get(pair).stream())
        .toList();
  }
}
