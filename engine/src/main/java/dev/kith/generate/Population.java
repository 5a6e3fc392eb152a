package dev.kith.generate;

import dev.kith.api.NetworkSize;
import it.unimi.dsi.fastutil.HashCommon;
import java.util.SplittableRandom;

/**
 * Everyone in a network, cut into towns of consecutive numbers. Whatever is known of a person or a
 * town follows from its number and the seed, so nothing is stored and any thread may ask.
 */
final class Population {
  private static final int MOST_RESIDENTS = 4096;
  private static final int SHUFFLE_ROUNDS = 3;

  /** What a stream of random numbers is for. */
  enum Purpose {
    TRAITS,
    IDS,
    TIES,
    INTERACTIONS,
    ANSWERS,
    SAMPLE,
    GIFTS,
    CRAZES,
    GROUPS
  }

  /**
   * What one person is like.
   *
   * @param sociability how many friends they have, and
   * @param activity how much they interact, both relative to others
   * @param reluctance from 0 to 1: they take part in a survey of any larger share of people
   */
  record Person(
      int number,
      int age,
      boolean female,
      double sociability,
      double activity,
      double reluctance) {}

  private final NetworkSize size;
  private final long seed;
  private final int towns;

  Population(NetworkSize size, long seed) {
    this.size = size;
    this.seed = seed;
    this.towns = Math.ceilDiv(size.people(), MOST_RESIDENTS);
  }

  NetworkSize size() {
    return size;
  }

  int towns() {
    return towns;
  }

  int firstResident(int town) {
    return (int) ((long) size.people() * town / towns);
  }

  int residents(int town) {
    return firstResident(town + 1) - firstResident(town);
  }

  /** How many edges are made in a town. */
  int edges(int town) {
    return (int) (size.edges() / towns + (town < size.edges() % towns ? 1 : 0));
  }

  SplittableRandom random(Purpose purpose, int number) {
    long key = ((long) purpose.name().hashCode() << 32) | number;
    return new SplittableRandom(HashCommon.murmurHash3(HashCommon.murmurHash3(seed) + key));
  }

  Person person(int number) {
    SplittableRandom random = random(Purpose.TRAITS, number);
    int age = 18 + random.nextInt(38) + random.nextInt(15);
    boolean hub = random.nextInt(200) == 0;
    return new Person(
        number,
        age,
        random.nextBoolean(),
        logNormal(random, 0.3) * (hub ? 4 : 1),
        logNormal(random, 0.35),
        random.nextDouble());
  }

  /** A person's place in a seeded permutation of everyone. */
  int shuffled(int number) {
    int bits = Integer.SIZE - Integer.numberOfLeadingZeros(size.people());
    long mask = (1L << bits) - 1;
    long place = number;
    // Each step permutes the numbers of that many bits, so walking on must come back into range.
    do {
      SplittableRandom keys = random(Purpose.IDS, 0);
      for (int round = 0; round < SHUFFLE_ROUNDS; round++) {
        place = (place * (keys.nextLong() | 1) + keys.nextLong()) & mask;
        place ^= place >>> ((bits + 1) / 2);
      }
    } while (place >= size.people());
    return (int) place;
  }

  /** A factor with mean 1 whose logarithm is normal. */
  static double logNormal(SplittableRandom random, double sigma) {
    return StrictMath.exp(sigma * random.nextGaussian() - sigma * sigma / 2);
  }
}
