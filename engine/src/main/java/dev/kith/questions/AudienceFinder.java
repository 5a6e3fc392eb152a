package dev.kith.questions;

import static dev.kith.labels.Taxonomy.NONE;
import static java.util.Comparator.comparingLong;
import static java.util.stream.Collectors.joining;

import dev.kith.api.Audience;
import dev.kith.api.Audience.Member;
import dev.kith.api.AudienceOptions;
import dev.kith.job.Job;
import dev.kith.labels.Taxonomy;
import dev.kith.storage.Ids;
import dev.kith.storage.api.UsageException;
import dev.kith.storage.cell.BadRow;
import dev.kith.storage.lists.People;
import dev.kith.storage.lists.PersonScores;
import dev.kith.storage.table.Column;
import dev.kith.types.Predictions;
import it.unimi.dsi.fastutil.ints.Int2DoubleMap;
import it.unimi.dsi.fastutil.ints.Int2LongMap;
import it.unimi.dsi.fastutil.ints.Int2LongOpenHashMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntComparator;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.function.IntToDoubleFunction;

/**
 * The LoCEC paper's advertising use: the friends of seed people by type. Time and memory go by the
 * seeds' ties, and not by the graph.
 */
public final class AudienceFinder {
  private static final List<Column> COLUMNS =
      List.of(
          Column.decimal("score"),
          Column.decimal("strength"),
          Column.integer("ties"),
          Column.text("seeds"));

  private record Tie(int seed, int friend, long strength) {}

  private final Job job;
  private final AudienceOptions options;
  private final BitSet types = new BitSet();

  public AudienceFinder(Job job, Taxonomy taxonomy, AudienceOptions options) {
    this.job = job;
    this.options = options;
    for (String name : options.types()) {
      if (taxonomy.findType(name) == NONE) {
        throw new UsageException(
            "%s is not one of the types: %s."
                .formatted(BadRow.quote(name), String.join(", ", taxonomy.types())));
      }
      types.set(taxonomy.findType(name));
    }
  }

  /** {@code classify} gives the predictions for some egos. */
  public Audience find(Function<int[], Predictions> classify) {
    int[] seeds =
        People.read(options.seeds(), options.reading(), job.store(), job.workers()).toArray();
    try (Predictions predictions = classify.apply(seeds)) {
      SeedTies ties = new SeedTies(job, predictions, seeds, types);
      Int2LongMap strengths = strengths(ties);
      IntToDoubleFunction own = ownScores(strengths);
      IntToDoubleFunction strength = person -> strengths.get(person) * SeedTies.UNIT;
      IntToDoubleFunction score =
          person -> strength.applyAsDouble(person) * own.applyAsDouble(person);
      int[] top =
          Ranking.first(options.top(), strengths.keySet().intStream(), order(score, strength));
      Int2ObjectMap<List<Tie>> leads = tiesTo(top, ties);
      List<Member> members =
          Arrays.stream(top)
              .mapToObj(person ->
                  new Member(
                      job.store().ids().id(person),
                      score.applyAsDouble(person),
                      strength.applyAsDouble(person),
                      seedsOf(leads.get(person))))
              .toList();
      write(top, members);
      return new Audience(seeds.length, strengths.size(), members);
    }
  }

  private static Int2LongMap strengths(SeedTies ties) {
    List<Int2LongOpenHashMap> parts =
        ties.collect(
            "Following the seeds' ties",
            Int2LongOpenHashMap::new,
            (sums, _, friend, strength) -> sums.addTo(friend, strength));
    // Sized at once: copying in hash order into a table that has to grow is quadratic.
    Int2LongOpenHashMap all =
        new Int2LongOpenHashMap(parts.stream().mapToInt(Int2LongMap::size).sum());
    for (Int2LongOpenHashMap part : parts) {
      part.int2LongEntrySet().fastForEach(sum -> all.addTo(sum.getIntKey(), sum.getLongValue()));
    }
    return all;
  }

  private IntToDoubleFunction ownScores(Int2LongMap reached) {
    Path file = options.scores();
    if (file == null) {
      return _ -> 1;
    }
    Int2DoubleMap scores =
        PersonScores.read(file, options.reading(), job.store(), job.workers(), reached.keySet());
    if (scores.size() < reached.size()) {
      job.workers()
          .notice(
              String.format(
                  Locale.ROOT,
                  "%s has no score for %,d of the %,d people reached. They count as 0.",
                  file,
                  reached.size() - scores.size(),
                  reached.size()));
    }
    return scores::get;
  }

  private static IntComparator order(IntToDoubleFunction score, IntToDoubleFunction strength) {
    return (a, b) -> {
      int order = Double.compare(score.applyAsDouble(b), score.applyAsDouble(a));
      if (order == 0) {
        order = Double.compare(strength.applyAsDouble(b), strength.applyAsDouble(a));
      }
      return order == 0 ? Integer.compare(a, b) : order;
    };
  }

  /** A second pass, so that only the chosen people's ties are ever held. */
  private static Int2ObjectMap<List<Tie>> tiesTo(int[] people, SeedTies ties) {
    Int2ObjectMap<List<Tie>> byFriend = new Int2ObjectOpenHashMap<>(people.length);
    Arrays.stream(people).forEach(person -> byFriend.put(person, new ArrayList<>()));
    List<List<Tie>> parts =
        ties.collect(
            "Listing the seeds of each",
            ArrayList::new,
            (found, seed, friend, strength) -> {
              if (byFriend.containsKey(friend)) {
                found.add(new Tie(seed, friend, strength));
              }
            });
    parts.stream().flatMap(List::stream).forEach(tie -> byFriend.get(tie.friend()).add(tie));
    return byFriend;
  }

  private List<String> seedsOf(List<Tie> ties) {
    Ids ids = job.store().ids();
    return ties.stream()
        .sorted(comparingLong(Tie::strength).reversed().thenComparingInt(Tie::seed))
        .map(tie -> ids.id(tie.seed()))
        .toList();
  }

  private void write(int[] people, List<Member> members) {
    Path out = options.out();
    if (out != null) {
      Ranking.write(
          job,
          out,
          people,
          COLUMNS,
          (rows, place) -> {
            Member member = members.get(place);
            rows.decimal((float) member.score())
                .decimal((float) member.strength())
                .integer(member.seeds().size())
                .text(member.seeds().stream().map(AudienceFinder::word).collect(joining(" ")));
          });
    }
  }

  /** An id among others that spaces separate, quoted as in CSV if need be. */
  private static String word(String id) {
    return id.chars().anyMatch(letter -> letter == '"' || Character.isWhitespace(letter))
        ? '"' + id.replace("\"", "\"\"") + '"'
        : id;
  }
}
