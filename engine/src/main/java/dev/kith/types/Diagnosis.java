package dev.kith.types;

import dev.kith.api.Diagnostics;
import dev.kith.models.CrossFit;
import java.util.ArrayList;
import java.util.List;

/** Gathers a model's {@link Diagnostics} as its networks are fitted. */
final class Diagnosis {
  private final List<Diagnostics.Curve> curves = new ArrayList<>();
  private final List<Diagnostics.Importance> importance = new ArrayList<>();

  void addCurve(String network, CrossFit.Result fit) {
    List<CrossFit.Checkpoint> measured =
        fit.curve().stream().filter(point -> Double.isFinite(point.loss())).toList();
    if (!measured.isEmpty()) {
      curves.add(
          new Diagnostics.Curve(
              network,
              measured.stream().map(CrossFit.Checkpoint::steps).toList(),
              measured.stream().map(CrossFit.Checkpoint::loss).toList(),
              fit.steps()));
    }
  }

  void addImportance(String network, Shuffling shuffling) {
    shuffling
        .macroF1Lost()
        .forEach((clue, lost) -> importance.add(new Diagnostics.Importance(network, clue, lost)));
  }

  Diagnostics diagnostics() {
    return new Diagnostics(List.copyOf(curves), List.copyOf(importance));
  }
}
