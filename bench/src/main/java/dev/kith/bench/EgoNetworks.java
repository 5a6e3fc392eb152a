package dev.kith.bench;

import dev.kith.divide.LocalGraph;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/** Ego networks to divide: generated ones, or those of a file. */
final class EgoNetworks {
  private EgoNetworks() {}

  /**
   * The networks of a name: {@code circles} are typical ones of 40 to 120 friends in loose circles,
   * {@code dense} are like a student's, and {@code hub} is one of a million friends. Any other name
   * is a file with one network a line: the number of vertices, then pairs of vertices.
   */
  static List<LocalGraph> named(String name) throws IOException {
    SplittableRandom random = new SplittableRandom(1);
    return switch (name) {
      case "circles" ->
          IntStream.range(0, 80).mapToObj(i -> planted(40 + i, 4, 0.5, 0.01, random)).toList();
      case "dense" ->
          IntStream.range(0, 20).mapToObj(i -> planted(40 + 6 * i, 2, 0.5, 0.15, random)).toList();
      case "hub" -> List.of(of(1_000_000, random.longs(8_000_000, 0, 1_000_000).toArray()));
      default -> Files.readAllLines(Path.of(name)).stream().map(EgoNetworks::parse).toList();
    };
  }

  /** Friends fall at random into circles, and differ in how readily they make ties. */
  private static LocalGraph planted(
      int friends, int circles, double inside, double across, SplittableRandom random) {
    int[] circle = random.ints(friends, 0, circles).toArray();
    double[] sociability = random.doubles(friends, 0.3, 1.7).toArray();
    LocalGraph graph = new LocalGraph();
    graph.reset(friends);
    for (int a = 0; a < friends; a++) {
      for (int b = a + 1; b < friends; b++) {
        double chance = circle[a] == circle[b] ? inside : across;
        if (random.nextDouble() < chance * sociability[a] * sociability[b]) {
          graph.addEdge(a, b);
        }
      }
    }
    graph.build();
    return graph;
  }

  private static LocalGraph parse(String line) {
    long[] numbers = Arrays.stream(line.strip().split(" +")).mapToLong(Long::parseLong).toArray();
    return of(Math.toIntExact(numbers[0]), Arrays.copyOfRange(numbers, 1, numbers.length));
  }

  /** The graph of pairs of ends in any order, less loops and repeats. */
  private static LocalGraph of(int vertices, long[] ends) {
    LocalGraph graph = new LocalGraph();
    graph.reset(vertices);
    IntStream.iterate(0, i -> i < ends.length, i -> i + 2)
        .filter(i -> ends[i] != ends[i + 1])
        .mapToLong(i -> Math.min(ends[i], ends[i + 1]) << 32 | Math.max(ends[i], ends[i + 1]))
        .sorted()
        .distinct()
        .forEach(pair -> graph.addEdge((int) (pair >>> 32), (int) pair));
    graph.build();
    return graph;
  }
}
