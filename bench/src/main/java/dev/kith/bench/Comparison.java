package dev.kith.bench;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParseException;
import com.google.gson.JsonParser;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;

/** Compares the JSON of two JMH runs, and fails on a slowdown beyond noise. */
public final class Comparison {
  /** A change counts once it is this many standard errors of the difference. */
  private static final double STANDARD_ERRORS = 3;

  /** The mean cost of an operation, and the variance of that mean. */
  private record Cost(double mean, double variance) {
    static Cost of(double[] samples) {
      double mean = Arrays.stream(samples).average().orElseThrow();
      double squares = Arrays.stream(samples).map(x -> (x - mean) * (x - mean)).sum();
      return new Cost(mean, squares / Math.max(1, samples.length - 1) / samples.length);
    }

    boolean exceeds(Cost other, double tolerance) {
      return mean > other.mean * (1 + tolerance)
          && mean - other.mean > STANDARD_ERRORS * Math.sqrt(variance + other.variance);
    }
  }

  private Comparison() {}

  /** Takes the baseline, the new results and the tolerance in percent. */
  public static void main(String[] args) {
    double tolerance = Double.parseDouble(args[2]) / 100;
    try {
      System.exit(passes(Path.of(args[0]), Path.of(args[1]), tolerance, System.out) ? 0 : 1);
    } catch (IOException e) {
      System.err.println(e.getMessage());
      System.exit(2);
    }
  }

  /** Prints a line a benchmark. Passes if the runs have some in common, and none has slowed. */
  static boolean passes(Path baseline, Path results, double tolerance, PrintStream out)
      throws IOException {
    Map<String, Cost> before = read(baseline);
    int compared = 0;
    int slower = 0;
    out.println("\nTime against the baseline:");
    for (Map.Entry<String, Cost> entry : read(results).entrySet()) {
      Cost now = entry.getValue();
      Cost then = before.get(entry.getKey());
      if (then == null) {
        out.printf("%8s  %-6s  %s%n", "", "new", entry.getKey());
        continue;
      }
      boolean slowed = now.exceeds(then, tolerance);
      String verdict = slowed ? "SLOWER" : then.exceeds(now, tolerance) ? "faster" : "same";
      double change = 100 * (now.mean / then.mean - 1);
      out.printf(Locale.ROOT, "%+7.1f%%  %-6s  %s%n", change, verdict, entry.getKey());
      compared++;
      slower += slowed ? 1 : 0;
    }
    out.println(
        compared == 0
            ? "The baseline has none of these benchmarks."
            : slower + " of " + compared + " slowed beyond noise.");
    return compared > 0 && slower == 0;
  }

  private static Map<String, Cost> read(Path file) throws IOException {
    Map<String, Cost> costs = new LinkedHashMap<>();
    try {
      for (JsonElement element : JsonParser.parseString(Files.readString(file)).getAsJsonArray()) {
        JsonObject run = element.getAsJsonObject();
        costs.put(name(run), Cost.of(samples(run)));
      }
    } catch (JsonParseException | IllegalStateException e) {
      throw new IOException(file + " is not the JSON of a JMH run.", e);
    }
    return costs;
  }

  /** The name holds the unit, so that scores in different units are never compared. */
  private static String name(JsonObject run) {
    Map<String, String> params = new TreeMap<>();
    if (run.has("params")) {
      run.getAsJsonObject("params").asMap().forEach((k, v) -> params.put(k, v.getAsString()));
    }
    return field(run, "benchmark").getAsString().replace("dev.kith.bench.", "")
        + (params.isEmpty() ? " " : " " + params + " ")
        + field(field(run, "primaryMetric"), "scoreUnit").getAsString();
  }

  private static double[] samples(JsonObject run) {
    boolean isRate = field(run, "mode").getAsString().equals("thrpt");
    return field(field(run, "primaryMetric"), "rawData").getAsJsonArray().asList().stream()
        .flatMap(fork -> fork.getAsJsonArray().asList().stream())
        .mapToDouble(score -> isRate ? 1 / score.getAsDouble() : score.getAsDouble())
        .toArray();
  }

  private static JsonElement field(JsonElement object, String name) {
    JsonElement value = object.getAsJsonObject().get(name);
    if (value == null) {
      throw new JsonParseException("No " + name);
    }
    return value;
  }
}
