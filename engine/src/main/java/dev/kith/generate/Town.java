package dev.kith.generate;

import dev.kith.generate.Population.Person;
import dev.kith.generate.Population.Purpose;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntSet;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.SplittableRandom;

/**
 * The ties made in one town, among its residents and its guests from other towns. No two towns make
 * the same tie: guests are not tied to each other, and of two towns at most one hosts the other.
 * One instance serves a thread for town after town.
 */
final class Town {
  private static final List<Circle> CIRCLES = List.of(Circle.values());
  private static final int RESIDENTS_PER_GUEST = 4;
  private static final double GUEST_ATTENDANCE = 0.3;
  private static final int MEAN_TICKETS = 6;
  private static final int MEAN_TEAM = 8;
  private static final double SHARE_IN_TEAM = 0.25;
  private static final int DRAWS_PER_TIE = 6;
  private static final int LIVELINESS_STEPS = 100;

  /** Ties that are not what their circle suggests, as with a cousin at the office. */
  private static final double SHARE_OUT_OF_PLACE = 0.03;

  private final Population population;
  private final List<Person> members = new ArrayList<>();
  private final BitSet tied = new BitSet();

  /** Sixteen bits each for the two members, the kind of circle and its liveliness. */
  private final LongArrayList ties = new LongArrayList();

  /**
   * Members, circle by circle and team by team, each as often as they are sociable there. The ends
   * of a tie are two tickets drawn from the same circle.
   */
  private final IntArrayList tickets = new IntArrayList();

  private final List<Team> teamOfTicket = new ArrayList<>();
  private SplittableRandom random = new SplittableRandom(0);
  private int residents;

  /** The tickets of a close-knit part of a circle, and of the circle around it. */
  private record Team(int from, int to, int circleFrom, int circleTo, int liveliness) {}

  Town(Population population) {
    this.population = population;
  }

  /** Becomes the town of that number. */
  void settle(int town) {
    random = population.random(Purpose.TIES, town);
    gatherMembers(town);
    tied.clear();
    ties.clear();
    int edges = population.edges(town);
    for (Circle circle : CIRCLES) {
      if (circle != Circle.ACQUAINTANCE) {
        formCircles(circle);
        tieWithinCircles(circle, (int) (edges * circle.shareOfTies));
      }
    }
    tieAcquaintances(edges);
    Arrays.sort(ties.elements(), 0, ties.size());
  }

  List<Person> members() {
    return members;
  }

  int ties() {
    return ties.size();
  }

  int source(int tie) {
    return field(tie, 3);
  }

  int target(int tie) {
    return field(tie, 2);
  }

  Circle circle(int tie) {
    return CIRCLES.get(field(tie, 1));
  }

  /** How much goes on in the tie's circle; 1 on average. */
  double liveliness(int tie) {
    return field(tie, 0) / (double) LIVELINESS_STEPS;
  }

  private int field(int tie, int place) {
    return (char) (ties.getLong(tie) >>> (place * Character.SIZE));
  }

  private void gatherMembers(int town) {
    members.clear();
    residents = population.residents(town);
    for (int i = 0; i < residents; i++) {
      members.add(population.person(population.firstResident(town) + i));
    }
    // Towns lie on a ring. Each hosts the half that follows it, and the nearest most.
    int towns = population.towns();
    int reach = town < towns / 2 ? towns / 2 : (towns - 1) / 2;
    IntSet guests = new IntOpenHashSet();
    while (reach > 0 && guests.size() < residents / RESIDENTS_PER_GUEST) {
      int distance = Math.min(reach, (int) StrictMath.pow(reach + 1.0, random.nextDouble()));
      int home = (town + distance) % towns;
      int guest = population.firstResident(home) + random.nextInt(population.residents(home));
      if (guests.add(guest)) {
        members.add(population.person(guest));
      }
    }
  }

  private void formCircles(Circle circle) {
    tickets.clear();
    teamOfTicket.clear();
    int[] queue = attendeesByAge(circle);
    double friends = population.size().meanDegree() * circle.shareOfTies / circle.attendance;
    double meanSize = friends / circle.density;
    for (int from = 0, to; from < queue.length; from = to) {
      to = Math.min(queue.length, from + 3 + (int) (meanSize * Population.logNormal(random, 0.4)));
      formCircle(queue, from, to);
    }
  }

  /** Those who are in a circle of this kind, ordered by age as loosely as the kind allows. */
  private int[] attendeesByAge(Circle circle) {
    LongArrayList keys = new LongArrayList();
    for (int member = 0; member < members.size(); member++) {
      if (random.nextDouble() < circle.attendance * (member < residents ? 1 : GUEST_ATTENDANCE)) {
        double roughAge = members.get(member).age() + random.nextDouble(circle.ageSpan);
        keys.add(((long) Float.floatToIntBits((float) roughAge) << Integer.SIZE) | member);
      }
    }
    return keys.longStream().sorted().mapToInt(key -> (int) key).toArray();
  }

  private void formCircle(int[] queue, int from, int to) {
    int circleFrom = tickets.size();
    IntArrayList teamEnds = new IntArrayList();
    for (int i = from; i < to; i++) {
      double pull = members.get(queue[i]).sociability() * Population.logNormal(random, 0.45);
      for (long n = Math.max(1, Math.round(MEAN_TICKETS * pull)); n > 0; n--) {
        tickets.add(queue[i]);
      }
      if (i == to - 1 || random.nextInt(MEAN_TEAM) == 0) {
        teamEnds.add(tickets.size());
      }
    }
    int liveliness = (int) (LIVELINESS_STEPS * Population.logNormal(random, 0.35));
    for (int i = 0; i < teamEnds.size(); i++) {
      Team team =
          new Team(teamOfTicket.size(), teamEnds.getInt(i), circleFrom, tickets.size(), liveliness);
      while (teamOfTicket.size() < team.to()) {
        teamOfTicket.add(team);
      }
    }
  }

  /** Circles that are too small for their quota leave the rest to acquaintances. */
  private void tieWithinCircles(Circle circle, int quota) {
    int goal = ties.size() + quota;
    int draws = tickets.isEmpty() ? 0 : quota * DRAWS_PER_TIE;
    while (ties.size() < goal && draws-- > 0) {
      int ticket = random.nextInt(tickets.size());
      Team team = teamOfTicket.get(ticket);
      int partner =
          random.nextDouble() < SHARE_IN_TEAM
              ? random.nextInt(team.from(), team.to())
              : random.nextInt(team.circleFrom(), team.circleTo());
      boolean outOfPlace = random.nextDouble() < SHARE_OUT_OF_PLACE;
      Circle kind = outOfPlace ? CIRCLES.get(random.nextInt(CIRCLES.size())) : circle;
      tie(tickets.getInt(ticket), tickets.getInt(partner), kind, team.liveliness());
    }
  }

  private void tieAcquaintances(int edges) {
    while (ties.size() < edges) {
      int member = random.nextInt(members.size());
      int other = random.nextInt(members.size());
      if (!ties.isEmpty() && random.nextInt(4) > 0) {
        int known = random.nextInt(ties.size());
        boolean forward = random.nextBoolean();
        member = forward ? source(known) : target(known);
        other = friendFrom(forward ? target(known) : source(known), other);
      }
      tie(member, other, Circle.ACQUAINTANCE, LIVELINESS_STEPS);
    }
  }

  /** The member's first friend from {@code start} on, or else {@code start} itself. */
  private int friendFrom(int member, int start) {
    int row = member * members.size();
    int friend = tied.nextSetBit(row + start) - row;
    return friend >= 0 && friend < members.size() ? friend : start;
  }

  private void tie(int one, int other, Circle circle, int liveliness) {
    int source = Math.min(one, other);
    int target = Math.max(one, other);
    if (source != target && source < residents && !tied.get(source * members.size() + target)) {
      tied.set(source * members.size() + target);
      tied.set(target * members.size() + source);
      ties.add(
          (long) source << 48
              | (long) target << 32
              | (long) CIRCLES.indexOf(circle) << 16
              | liveliness);
    }
  }
}
