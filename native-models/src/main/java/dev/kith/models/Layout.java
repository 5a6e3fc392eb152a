package dev.kith.models;

import static dev.kith.models.kernel.Kernels.BLOCK;

import dev.kith.models.kernel.Kernels;
import dev.kith.models.kernel.Pooling;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntUnaryOperator;

/** The layers of an architecture, laid end to end in one array of weights. */
final class Layout {
  private static final int MAX_WEIGHTS = 1 << 25;
  private static final int COMM_CNN_HIDDEN = 64;

  private final Architecture architecture;
  private final List<Layer> layers = new ArrayList<>();
  private int size;

  Layout(Architecture architecture) {
    this.architecture = architecture;
    switch (architecture) {
      case Mlp mlp -> addDense(mlp.inputs(), mlp.hidden(), mlp.outputs());
      case Casm casm -> addCasm(casm);
      case CommCnn(int rows, int columns, int outputs) -> {
        addSquare("square1", 1);
        addSquare("square2", BLOCK);
        addSquare("square3", BLOCK);
        addPlain("wide1", List.of(1, 1, columns), columns, BLOCK);
        addPlain("wide2", List.of(BLOCK, 1, 1), BLOCK, BLOCK);
        addPlain("long1", List.of(1, rows, 1), rows, BLOCK);
        addPlain("long2", List.of(BLOCK, 1, 1), BLOCK, BLOCK);
        addJoining("dense1", Math.ceilDiv(rows, 8) * Math.ceilDiv(columns, 8), COMM_CNN_HIDDEN);
        addPlain("dense2", List.of(COMM_CNN_HIDDEN), COMM_CNN_HIDDEN, outputs);
      }
    }
  }

  private void addDense(int inputs, List<Integer> hidden, int outputs) {
    for (int i = 0; i <= hidden.size(); i++) {
      addLinear(
          "dense" + (i + 1),
          i == 0 ? inputs : hidden.get(i - 1),
          i == hidden.size() ? outputs : hidden.get(i));
    }
  }

  private void addCasm(Casm casm) {
    addLinear(Casm.AMOUNTS, casm.amounts().rows(), Casm.EMBEDDING);
    addLinear(Casm.DATES, casm.dates().rows(), Casm.EMBEDDING);
    addLinear("similar", 2 * Casm.EMBEDDING, 1);
    if (casm.design().cross()) {
      addLinear("cross_amount", Casm.EMBEDDING, 1);
      addLinear("cross_date", Casm.EMBEDDING, 1);
    }
    boolean linear = casm.design().encoder() == Casm.Encoder.LINEAR;
    int gates = (linear ? 1 : 4) * Casm.HIDDEN;
    for (String direction : casm.directions()) {
      addLinear(direction + "_amount", Casm.EMBEDDING, gates);
      addLinear(direction + "_date", Casm.EMBEDDING, gates);
      addLinear(direction, (linear ? 0 : Casm.HIDDEN) + casm.widths().extras(), gates);
    }
    if (casm.attends()) {
      addLinear("key", casm.stateWidth(), Casm.HIDDEN);
      addLinear("score", Casm.HIDDEN, Casm.HEADS);
    }
    if (casm.design().pooling() == Casm.Pooling.USER_ATTENTION) {
      addLinear("query", casm.widths().people(), Casm.HIDDEN);
    }
    if (casm.design().pooling() == Casm.Pooling.CONVOLUTION) {
      addLinear("convolution", ConvolutionPool.SPAN * casm.stateWidth(), Casm.HIDDEN);
    }
    addDense(casm.widths().lengthAt() + casm.pooledWidth(), casm.head(), casm.outputs());
  }

  private void addLinear(String name, int inputs, int outputs) {
    addPlain(name, List.of(inputs), inputs, outputs);
  }

  private void addPlain(String name, List<Integer> shape, int inputs, int outputs) {
    add(new Layer(name, size, inputs, outputs, shape, outputs, i -> i * Kernels.pad(outputs)));
  }

  private void addSquare(String name, int channels) {
    IntUnaryOperator place = input -> SquareStage.place(input, channels);
    add(new Layer(name, size, 3 * channels, Pooling.TERMS, List.of(channels, 3, 3), BLOCK, place));
  }

  /** PyTorch flattens the square branch channel by channel; here it lies cell by cell. */
  private void addJoining(String name, int cells, int outputs) {
    int inputs = (cells + 2) * BLOCK;
    IntUnaryOperator place =
        i -> (i < cells * BLOCK ? i % cells * BLOCK + i / cells : i) * Kernels.pad(outputs);
    add(new Layer(name, size, inputs, outputs, List.of(inputs), outputs, place));
  }

  private void add(Layer layer) {
    long end = size + (layer.rows() + 1L) * Kernels.pad(Math.min(layer.columns(), MAX_WEIGHTS));
    if (end > MAX_WEIGHTS) {
      throw new IllegalArgumentException("more than " + MAX_WEIGHTS + " weights: " + architecture);
    }
    layers.add(layer);
    size = (int) end;
  }

  Architecture architecture() {
    return architecture;
  }

  List<Layer> layers() {
    return layers;
  }

  Layer layer(String name) {
    return layers.stream().filter(layer -> layer.name().equals(name)).findFirst().orElseThrow();
  }

  /** How many of the first inputs training standardises. */
  int standardised() {
    return switch (architecture) {
      case Mlp mlp -> mlp.inputs();
      case CommCnn _ -> 0;
      case Casm casm -> casm.widths().lengthAt();
    };
  }

  /** The layers whose first inputs are the standardised ones. */
  List<Layer> readersOfStandardised() {
    return layers.stream().filter(layer -> layer.name().matches("dense1|query")).toList();
  }

  /** The length of the array of weights, padding included. */
  int size() {
    return size;
  }

  /** Scratch space for running these layers, with weights that may change, on so many rows. */
  Pass pass(float[] weights, int maxRows) {
    return switch (architecture) {
      case Mlp _ -> new DensePass(layers, weights, maxRows);
      case Casm shape -> new CasmPass(shape, this, weights, maxRows);
      case CommCnn shape -> new CommCnnPass(shape, layers, weights, maxRows);
    };
  }
}
