package dev.kith.models;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;

/** The oracle: CASM as its equations have it, one event after another, in double precision. */
final class PlainCasm {
  final double[] weights;
  private final Casm shape;
  private final Layout layout;

  /** The mean over the heads, for the last example. */
  double[] attention = {};

  PlainCasm(Network network) {
    shape = (Casm) network.architecture();
    layout = network.layout;
    weights = IntStream.range(0, layout.size()).mapToDouble(i -> network.weights[i]).toArray();
  }

  double[] logits(float[] inputs, int offset) {
    double[] x = IntStream.range(0, shape.inputs()).mapToDouble(i -> inputs[offset + i]).toArray();
    Casm.Inputs widths = shape.widths();
    List<double[]> events = new ArrayList<>();
    for (int step = 0; step < x[widths.lengthAt()]; step++) {
      events.add(Arrays.copyOfRange(x, widths.eventAt(step), widths.eventAt(step + 1)));
    }
    List<double[]> states = encode("forward", events);
    if (shape.design().encoder() == Casm.Encoder.BIDIRECTIONAL) {
      List<double[]> back = encode("backward", events.reversed()).reversed();
      for (int i = 0; i < states.size(); i++) {
        states.set(i, join(states.get(i), back.get(i)));
      }
    }
    double[] pooled =
        states.isEmpty()
            ? new double[shape.pooledWidth()]
            : pool(states, Arrays.copyOf(x, widths.people()));
    double[] y = layer("dense1", join(Arrays.copyOf(x, widths.lengthAt()), pooled));
    for (int i = 0; i < shape.head().size(); i++) {
      y = layer("dense" + (i + 2), map(y, v -> Math.max(0, v)));
    }
    return y;
  }

  private List<double[]> encode(String direction, List<double[]> events) {
    List<double[]> states = new ArrayList<>();
    boolean linear = shape.design().encoder() == Casm.Encoder.LINEAR;
    double[] h = new double[linear ? 0 : 64];
    double[] c = new double[64];
    for (double[] event : events) {
      double[] a = amount((int) event[0]);
      double[] d = date((int) event[1]);
      double aGain = shape.design().cross() ? 1 + layer("cross_date", d)[0] : 1;
      double dGain = shape.design().cross() ? 1 + layer("cross_amount", a)[0] : 1;
      double[] z = layer(direction, join(h, Arrays.copyOfRange(event, 2, event.length)));
      add(z, aGain, layer(direction + "_amount", a));
      add(z, dGain, layer(direction + "_date", d));
      if (!linear) {
        h = new double[64];
        for (int i = 0; i < 64; i++) {
          c[i] = sigmoid(z[64 + i]) * c[i] + sigmoid(z[i]) * Math.tanh(z[192 + i]);
          h[i] = sigmoid(z[128 + i]) * Math.tanh(c[i]);
        }
      }
      states.add(linear ? z : h);
    }
    return states;
  }

  private double[] amount(int token) {
    List<double[]> rows =
        shape.amounts().bags().get(token).stream().map(row -> row("amounts", row)).toList();
    double[] own = rows.getFirst().clone();
    if (rows.size() > 1) {
      double[] scores = rows.stream().mapToDouble(r -> layer("similar", join(own, r))[0]).toArray();
      add(own, 1, mix(rows, softmax(map(scores, s -> Math.max(s, 0.2f * s)))));
    }
    return own;
  }

  private double[] date(int token) {
    double[] sum = new double[Casm.EMBEDDING];
    shape.dates().bags().get(token).forEach(row -> add(sum, 1, row("dates", row)));
    return sum;
  }

  private double[] pool(List<double[]> states, double[] people) {
    return switch (shape.design().pooling()) {
      case MEAN -> mix(states, softmax(new double[states.size()]));
      case MAX -> max(states);
      case MEAN_MAX -> join(mix(states, softmax(new double[states.size()])), max(states));
      case CONVOLUTION -> max(convolve(states));
      case SELF_ATTENTION -> attend(states, new double[64]);
      case USER_ATTENTION -> attend(states, layer("query", people));
    };
  }

  private List<double[]> convolve(List<double[]> states) {
    List<double[]> padded = new ArrayList<>(states);
    padded.addFirst(new double[shape.stateWidth()]);
    padded.addLast(new double[shape.stateWidth()]);
    return IntStream.range(0, states.size())
        .mapToObj(i -> join(padded.subList(i, i + 3).toArray(double[][]::new)))
        .map(window -> map(layer("convolution", window), v -> Math.max(0, v)))
        .toList();
  }

  private double[] attend(List<double[]> states, double[] query) {
    List<double[]> scores = new ArrayList<>();
    for (double[] state : states) {
      double[] key = layer("key", state);
      add(key, 1, query);
      scores.add(layer("score", map(key, Math::tanh)));
    }
    attention = new double[states.size()];
    double[][] heads = new double[4][];
    for (int head = 0; head < 4; head++) {
      int column = head;
      double[] shares = softmax(scores.stream().mapToDouble(s -> s[column]).toArray());
      add(attention, 0.25, shares);
      heads[head] = mix(states, shares);
    }
    return join(heads);
  }

  private double[] row(String table, int row) {
    int at = layout.layer(table).weightOffset(row);
    return Arrays.copyOfRange(weights, at, at + Casm.EMBEDDING);
  }

  private double[] layer(String name, double[] x) {
    return PlainNetwork.affine(weights, layout.layer(name), x);
  }

  private static double[] max(List<double[]> rows) {
    return IntStream.range(0, rows.getFirst().length)
        .mapToDouble(i -> rows.stream().mapToDouble(row -> row[i]).max().orElseThrow())
        .toArray();
  }

  private static double[] mix(List<double[]> rows, double[] shares) {
    double[] sum = new double[rows.getFirst().length];
    for (int i = 0; i < shares.length; i++) {
      add(sum, shares[i], rows.get(i));
    }
    return sum;
  }

  private static double[] softmax(double[] x) {
    double total = Arrays.stream(x).map(Math::exp).sum();
    return map(x, v -> Math.exp(v) / total);
  }

  private static double sigmoid(double x) {
    return 1 / (1 + Math.exp(-x));
  }

  private static void add(double[] sum, double factor, double[] x) {
    Arrays.setAll(sum, i -> sum[i] + factor * x[i]);
  }

  private static double[] map(double[] x, DoubleUnaryOperator f) {
    return Arrays.stream(x).map(f).toArray();
  }

  private static double[] join(double[]... parts) {
    return Arrays.stream(parts).flatMapToDouble(Arrays::stream).toArray();
  }
}
