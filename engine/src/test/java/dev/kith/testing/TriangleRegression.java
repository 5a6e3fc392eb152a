package dev.kith.testing;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * The baseline that an afternoon buys: class-weighted logistic regression on an edge's own measures
 * and their means over its triangles. It shares no code with the engine.
 */
public final class TriangleRegression {
  private final Map<String, Map<String, double[]>> counts = new HashMap<>();
  private final Map<String, Map<String, String>> people = new HashMap<>();
  private final Map<String, double[]> measures = new HashMap<>();

  /** Reads {@code edges.csv}, and {@code sex} and {@code age} from {@code nodes.csv}. */
  public TriangleRegression(Path folder) {
    for (Map<String, String> row : Tables.rows(folder.resolve("edges.csv"))) {
      double[] logs =
          row.values().stream()
              .skip(2)
              .mapToDouble(n -> Math.log1p(Double.parseDouble(n)))
              .toArray();
      counts.computeIfAbsent(row.get("source"), _ -> new HashMap<>()).put(row.get("target"), logs);
      counts.computeIfAbsent(row.get("target"), _ -> new HashMap<>()).put(row.get("source"), logs);
    }
    Tables.rows(folder.resolve("nodes.csv")).forEach(row -> people.put(row.get("id"), row));
  }

  private List<String> common(String a, String b) {
    return counts.get(a).keySet().stream().filter(counts.get(b)::containsKey).toList();
  }

  private double[] measures(String a, String b) {
    return measures.computeIfAbsent(
        a + "," + b,
        _ -> {
          double[] own = counts.get(a).get(b);
          double[] all = Arrays.copyOf(own, own.length + 5);
          int common = common(a, b).size();
          all[own.length] = Math.log1p(common);
          all[own.length + 1] =
              (double) common / Math.min(counts.get(a).size(), counts.get(b).size());
          all[own.length + 2] =
              (double) common / Math.max(counts.get(a).size(), counts.get(b).size());
          all[own.length + 3] = people.get(a).get("sex").equals(people.get(b).get("sex")) ? 1 : 0;
          all[own.length + 4] = Math.log1p(Math.abs(age(a) - age(b)));
          return all;
        });
  }

  private double age(String person) {
    return Double.parseDouble("0" + people.get(person).get("age"));
  }

  private double[] features(Map<String, String> edge) {
    String a = edge.get("source");
    String b = edge.get("target");
    double[] own = measures(a, b);
    double[] row = Arrays.copyOf(own, 2 * own.length);
    List<String> thirds = common(a, b);
    for (String third : thirds) {
      for (int i = 0; i < own.length; i++) {
        row[own.length + i] +=
            (measures(a, third)[i] + measures(b, third)[i]) / (2 * thirds.size());
      }
    }
    return row;
  }

  /** Trains on one table of labels, and writes a type for each pair of another. */
  public Path predict(Path labelFile, Path pairFile, Path out) {
    List<Map<String, String>> labels = Tables.rows(labelFile);
    List<Map<String, String>> pairs = Tables.rows(pairFile);
    List<String> types = labels.stream().map(row -> row.get("type")).distinct().toList();
    double[][] train = labels.stream().map(this::features).toArray(double[][]::new);
    double[][] test = pairs.stream().map(this::features).toArray(double[][]::new);
    standardise(train, test);
    double[][] weights =
        fit(
            train,
            labels.stream().mapToInt(row -> types.indexOf(row.get("type"))).toArray(),
            types.size());
    List<String> lines = new ArrayList<>(List.of("source,target,type"));
    for (int i = 0; i < test.length; i++) {
      double[] p = probabilities(weights, test[i]);
      int best = IntStream.range(0, p.length).reduce((x, y) -> p[x] >= p[y] ? x : y).orElseThrow();
      lines.add(Tables.pair(pairs.get(i)) + "," + types.get(best));
    }
    return Tables.write(out, lines);
  }

  private static void standardise(double[][] train, double[][] test) {
    for (int i = 0; i < train[0].length; i++) {
      int column = i;
      double mean = Arrays.stream(test).mapToDouble(row -> row[column]).average().orElseThrow();
      double variance =
          Arrays.stream(test)
              .mapToDouble(row -> Math.pow(row[column] - mean, 2))
              .average()
              .orElseThrow();
      for (double[][] table : List.of(train, test)) {
        for (double[] row : table) {
          row[column] = (row[column] - mean) / Math.sqrt(variance + 1e-9);
        }
      }
    }
  }

  /** Gradient descent with a unit ridge. Each type's last weight is its bias. */
  private static double[][] fit(double[][] rows, int[] truth, int types) {
    int width = rows[0].length;
    double[] importance =
        IntStream.range(0, types)
            .mapToDouble(t ->
                1
                    / Math.sqrt(
                        types
                            * Arrays.stream(truth).filter(y -> y == t).count()
                            / (double) truth.length))
            .toArray();
    double[][] weights = new double[types][width + 1];
    for (int step = 0; step < 1000; step++) {
      double[][] gradient = Arrays.stream(weights).map(double[]::clone).toArray(double[][]::new);
      for (int i = 0; i < rows.length; i++) {
        double[] p = probabilities(weights, rows[i]);
        for (int t = 0; t < types; t++) {
          double error = importance[truth[i]] * (p[t] - (t == truth[i] ? 1 : 0));
          for (int j = 0; j <= width; j++) {
            gradient[t][j] += error * (j < width ? rows[i][j] : 1);
          }
        }
      }
      for (int t = 0; t < types; t++) {
        for (int j = 0; j <= width; j++) {
          weights[t][j] -= 0.3 * gradient[t][j] / rows.length;
        }
      }
    }
    return weights;
  }

  private static double[] probabilities(double[][] weights, double[] row) {
    double[] odds = new double[weights.length];
    double total = 0;
    for (int t = 0; t < odds.length; t++) {
      double logit = weights[t][row.length];
      for (int j = 0; j < row.length; j++) {
        logit += weights[t][j] * row[j];
      }
      odds[t] = Math.exp(logit);
      total += odds[t];
    }
    for (int t = 0; t < odds.length; t++) {
      odds[t] /= total;
    }
    return odds;
  }
}
