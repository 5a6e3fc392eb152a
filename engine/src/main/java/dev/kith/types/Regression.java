package dev.kith.types;

import dev.kith.features.Clue;
import dev.kith.models.CrossFit;
import dev.kith.models.Mlp;
import dev.kith.models.Recipe;
import java.util.List;

/**
 * Logistic regression as the last step of a method. An edge has no first end, so both ends share
 * their weights. It is then linear in the mean of the two arcs' rows, and each arc can be scored by
 * itself.
 */
final class Regression {
  static final String NETWORK = "regression";

  private Regression() {}

  /**
   * Fits it to each edge as each of the tables has it.
   *
   * @param tables have a row for each training row
   */
  static CrossFit.Result fit(TrainingSet training, List<Clue> clues, HalfRows... tables) {
    int cases = training.rows() / 2;
    int width = tables[0].width();
    Fit edges =
        new Fit(
            tables.length * cases,
            (example, into, offset) -> {
              HalfRows rows = tables[example / cases];
              int row = 2 * (example % cases);
              for (int i = 0; i < width; i++) {
                into[offset + i] = (rows.get(row, i) + rows.get(row + 1, i)) / 2;
              }
            });
    for (int example = 0; example < edges.size(); example++) {
      edges.set(example, training, 2 * (example % cases), 1);
    }
    CrossFit.Result result =
        edges.crossFit(
            "Training the regression",
            training.job().workers(),
            Mlp.logistic(width, training.index().labels().taxonomy().classes()),
            new Recipe(128, 0.02, 0, 0, 0, 500, 1000, training.job().seed(NETWORK)));
    training.diagnose("Regression", result, tables[0]::copy, clues);
    return result;
  }
}
