package dev.kith.models;

import com.google.gson.Gson;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParseException;
import com.google.gson.JsonParser;
import dev.kith.models.ModelFileException.Problem;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;

/**
 * Named networks and text metadata, kept as one safetensors file of at most 256 MiB. Equal contents
 * give equal bytes.
 *
 * <p>Tensors are called {@code NETWORK.LAYER.weight} and {@code NETWORK.LAYER.bias}, in the shapes
 * of PyTorch's {@code Linear} and {@code Conv2d}. The metadata keys {@code kith.checksum}, {@code
 * kith.format} and {@code kith.network.NETWORK} belong to the file itself.
 */
public record ModelFile(Map<String, Network> networks, Map<String, String> metadata) {
  /** The format that this build writes, and the newest that it reads. */
  public static final int FORMAT = 1;

  private static final String METADATA = "__metadata__";
  private static final String FORMAT_KEY = "kith.format";
  private static final String CASM = "casm ";
  private static final String NETWORK_KEY = "kith.network.";

  public ModelFile {
    networks = Collections.unmodifiableMap(new TreeMap<>(networks));
    metadata = Collections.unmodifiableMap(new TreeMap<>(metadata));
    for (String key : metadata.keySet()) {
      if (reserved(key)) {
        throw new IllegalArgumentException("the metadata key " + key + " is reserved");
      }
    }
  }

  private static boolean reserved(String key) {
    return key.equals(Envelope.CHECKSUM_KEY)
        || key.equals(FORMAT_KEY)
        || key.startsWith(NETWORK_KEY);
  }

  public byte[] toBytes() {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try {
      write(bytes);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return bytes.toByteArray();
  }

  /** Writes the file, and leaves the stream open. */
  public void write(OutputStream out) throws IOException {
    JsonObject texts = new JsonObject();
    texts.addProperty(Envelope.CHECKSUM_KEY, Envelope.BLANK_CHECKSUM);
    texts.addProperty(FORMAT_KEY, Integer.toString(FORMAT));
    metadata.forEach(texts::addProperty);
    JsonObject header = new JsonObject();
    header.add(METADATA, texts);
    long floats = networks.values().stream().mapToLong(network -> network.weights.length).sum();
    ByteBuffer data =
        ByteBuffer.allocate(Math.toIntExact(floats * Float.BYTES)).order(ByteOrder.LITTLE_ENDIAN);
    networks.forEach((name, network) -> {
      texts.addProperty(NETWORK_KEY + name, describe(network.architecture()));
      for (Tensor tensor : Tensor.of(network.layout)) {
        header.add(tensor.name(name), tensor.entry(data.position()));
        tensor.write(network.weights, data);
      }
    });
    out.write(new Envelope(header.toString(), data.flip()).seal());
  }

  /**
   * Reads a file.
   *
   * @throws ModelFileException if it is corrupt, too new or not a model
   */
  public static ModelFile read(Path file) throws IOException {
    try (InputStream in = Files.newInputStream(file)) {
      return read(in);
    }
  }

  /** As {@link #read(Path)}, from a stream that it leaves open. */
  public static ModelFile read(InputStream in) throws IOException {
    Envelope envelope = Envelope.open(in);
    try {
      return parse(JsonParser.parseString(envelope.header()).getAsJsonObject(), envelope.data());
    } catch (JsonParseException
        | IllegalStateException
        | IllegalArgumentException
        | UnsupportedOperationException e) {
      throw ModelFileException.corrupt("its header is malformed");
    }
  }

  private static ModelFile parse(JsonObject header, ByteBuffer data) throws ModelFileException {
    Map<String, String> texts = new TreeMap<>();
    for (Map.Entry<String, JsonElement> entry : header.get(METADATA).getAsJsonObject().entrySet()) {
      texts.put(entry.getKey(), entry.getValue().getAsString());
    }
    int format = Integer.parseInt(texts.getOrDefault(FORMAT_KEY, ""));
    if (format > FORMAT) {
      throw new ModelFileException(
          Problem.TOO_NEW,
          "the model is too new: it has format %s, and this Kith reads up to %s"
              .formatted(format, FORMAT));
    }
    Map<String, Network> networks = new TreeMap<>();
    for (Map.Entry<String, String> text : texts.entrySet()) {
      if (text.getKey().startsWith(NETWORK_KEY)) {
        String name = text.getKey().substring(NETWORK_KEY.length());
        networks.put(name, network(name, new Layout(architecture(text.getValue())), header, data));
      }
    }
    if (data.hasRemaining()) {
      throw ModelFileException.corrupt("it holds weights that belong to no network");
    }
    texts.keySet().removeIf(ModelFile::reserved);
    return new ModelFile(networks, texts);
  }

  /** Reads the next network. Networks lie in the order of their names. */
  private static Network network(String name, Layout layout, JsonObject header, ByteBuffer data)
      throws ModelFileException {
    List<Tensor> tensors = Tensor.of(layout);
    if (tensors.stream().mapToLong(Tensor::bytes).sum() > data.remaining()) {
      throw ModelFileException.corrupt("a network is larger than the file");
    }
    float[] weights = new float[layout.size()];
    for (Tensor tensor : tensors) {
      if (!tensor.entry(data.position()).equals(header.get(tensor.name(name)))) {
        throw ModelFileException.corrupt("a tensor does not fit its network");
      }
      tensor.read(data, weights);
    }
    return new Network(layout, weights);
  }

  /** For instance {@code mlp 110 128 64 4} or {@code commcnn 20 10 4}. */
  private static String describe(Architecture architecture) {
    return switch (architecture) {
      case Mlp(int inputs, List<Integer> hidden, int outputs, boolean residual) -> {
        String widths = hidden.stream().map(width -> width + " ").collect(Collectors.joining());
        yield (residual ? "residual-mlp " : "mlp ") + inputs + " " + widths + outputs;
      }
      case Casm casm -> CASM + new Gson().toJson(casm);
      case CommCnn(int rows, int columns, int outputs) ->
          "commcnn " + rows + " " + columns + " " + outputs;
    };
  }

  private static Casm casm(String json) throws ModelFileException {
    try {
      Casm casm = new Gson().fromJson(json, Casm.class);
      // This looks at every part, of which JSON may lack any.
      if (new Layout(casm).size() > 0) {
        return casm;
      }
    } catch (RuntimeException _) {
      // Gson wraps whatever a record's constructor refuses.
    }
    throw ModelFileException.corrupt("a network's settings are malformed");
  }

  private static Architecture architecture(String description) throws ModelFileException {
    if (description.startsWith(CASM)) {
      return casm(description.substring(CASM.length()));
    }
    String[] words = description.split(" ", 100);
    List<Integer> sizes = Arrays.stream(words).skip(1).map(Integer::valueOf).toList();
    boolean residual = words[0].equals("residual-mlp");
    if ((residual || words[0].equals("mlp")) && sizes.size() >= 2) {
      return new Mlp(
          sizes.getFirst(), sizes.subList(1, sizes.size() - 1), sizes.getLast(), residual);
    }
    if (words[0].equals("commcnn") && sizes.size() == 3) {
      return new CommCnn(sizes.get(0), sizes.get(1), sizes.get(2));
    }
    throw ModelFileException.corrupt("a network is of no known kind");
  }
}
