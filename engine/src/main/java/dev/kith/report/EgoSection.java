package dev.kith.report;

import dev.kith.storage.Graph;
import dev.kith.storage.Store;
import dev.kith.types.Predictions;
import dev.kith.types.TypedEgo;
import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Random;

/** A few ego networks to explore. */
final class EgoSection {
  private static final int UNNAMED = 6;

  // Ego networks of this size have something to show, and room to show it.
  private static final int FEWEST_FRIENDS = 25;
  private static final int MOST_FRIENDS = 120;

  private final Store store;
  private final TypedEgo ego;
  private final EgoPictures pictures;

  EgoSection(Store store, Predictions predictions) {
    this.store = store;
    ego = predictions.newEgo();
    pictures = new EgoPictures(ego, predictions.basis().types());
  }

  /** At random, so that they show the model as it is and not at its best. */
  static int[] choose(Graph graph, int[] candidates, long seed) {
    return Arrays.stream(IntArrays.shuffle(candidates.clone(), new Random(seed)))
        .boxed()
        .sorted(
            Comparator.comparingInt(person -> {
              int degree = graph.degree(person);
              return Math.abs(degree - Math.clamp(degree, FEWEST_FRIENDS, MOST_FRIENDS));
            }))
        .limit(UNNAMED)
        .mapToInt(person -> person)
        .toArray();
  }

  void addTo(Page page, int[] people, boolean named) {
    List<Figure> figures = new ArrayList<>();
    for (int person : people) {
      String title = named ? store.ids().id(person) : "Person " + (figures.size() + 1);
      figures.add(figure(title, person, named));
    }
    page.section(
        "Ego networks",
        named
            ? "The people who were asked for, and their friends, under their own ids."
            : "People drawn at random from those with a readable number of friends. Their numbers mean nothing outside this page.");
    if (!figures.isEmpty()) {
      page.add(
          Figure.choice(
                  "One person's friends",
                  "Each disc is a local community, and each line a tie between two friends. A friend's colour and shape give the type of their tie to the person, who is not drawn. Larger friends sit more tightly in their community. Point at a friend or a disc for details.",
                  figures)
              .widened());
    }
  }

  private Figure figure(String title, int person, boolean named) {
    int degree = store.graph().degree(person);
    if (degree == 0) {
      return Figure.absent(title, "This person has no ties.");
    }
    ego.moveTo(person);
    EgoPicture picture = pictures.draw(named ? store.ids()::id : null, _ -> false);
    boolean whole =
        picture.friends().size() == degree
            && picture.links().size() == 2 * ego.network().inner().edges();
    return Figure.ego(
        title,
        "%s in %s.%s"
            .formatted(
                Words.count(degree, "friend", "friends"),
                Words.count(ego.communities().count(), "local community", "local communities"),
                whole
                    ? ""
                    : " An even spread is drawn: %d friends, and %s ties among them."
                        .formatted(
                            picture.friends().size(), Words.count(picture.links().size() / 2))),
        picture);
  }
}
