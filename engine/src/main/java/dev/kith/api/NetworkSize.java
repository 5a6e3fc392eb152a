package dev.kith.api;

import dev.kith.storage.api.UsageException;
import java.util.Locale;

/** How many people and edges a synthetic network has. */
public record NetworkSize(int people, long edges) {
  private static final int USUAL_DEGREE = 80;
  private static final int MOST_DEGREE = 400;

  public NetworkSize {
    if (people < 1 || edges < 1) {
      throw new UsageException("A network needs some people and at least one edge.");
    }
    double degree = 2.0 * edges / people;
    if (degree > Math.min(MOST_DEGREE, people / 4.0)) {
      throw new UsageException(
          String.format(
              Locale.ROOT,
              "A mean degree of %.1f among %,d people is too dense. It can be at most %d, and at most a quarter of the people.",
              degree,
              people,
              MOST_DEGREE));
    }
  }

  /** With a mean degree of 80, or less where that would be a tenth of all people. */
  public static NetworkSize ofEdges(long edges) {
    return ofEdges(edges, Math.min(USUAL_DEGREE, Math.sqrt(Math.max(edges, 1) / 5.0)));
  }

  public static NetworkSize ofEdges(long edges, double meanDegree) {
    return new NetworkSize(asPeople((long) Math.ceil(2.0 * edges / checked(meanDegree))), edges);
  }

  /** With a mean degree of 80, or less where that would be a tenth of all people. */
  public static NetworkSize ofPeople(long people) {
    return ofPeople(people, Math.min(USUAL_DEGREE, Math.max(people, 1) / 10.0));
  }

  public static NetworkSize ofPeople(long people, double meanDegree) {
    return of(people, Math.round(people * checked(meanDegree) / 2));
  }

  public static NetworkSize of(long people, long edges) {
    return new NetworkSize(asPeople(people), edges);
  }

  public double meanDegree() {
    return 2.0 * edges / people;
  }

  private static double checked(double meanDegree) {
    if (!(meanDegree > 0)) {
      throw new UsageException("The mean degree must be above 0, not " + meanDegree + ".");
    }
    return meanDegree;
  }

  private static int asPeople(long people) {
    if (people > Integer.MAX_VALUE) {
      throw new UsageException(
          String.format(
              Locale.ROOT,
              "A network holds at most %,d people, not %,d.",
              Integer.MAX_VALUE,
              people));
    }
    return (int) Math.max(people, 0);
  }
}
