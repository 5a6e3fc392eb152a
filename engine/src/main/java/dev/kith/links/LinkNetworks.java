package dev.kith.links;

import com.google.gson.Gson;
import com.google.gson.JsonParseException;
import dev.kith.api.LinkModelInfo;
import dev.kith.models.ModelFile;
import dev.kith.models.Network;
import dev.kith.storage.api.BadInputException;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A model of links: networks whose logits are averaged, or none for a formula. */
public record LinkNetworks(LinkModelInfo info, List<Network> networks) {
  private static final String KEY = "links";
  private static final Gson JSON = new Gson();

  public static boolean isIn(ModelFile file) {
    return file.metadata().containsKey(KEY);
  }

  public static LinkNetworks of(ModelFile file) throws IOException {
    try {
      return new LinkNetworks(
          JSON.fromJson(file.metadata().get(KEY), LinkModelInfo.class),
          List.copyOf(file.networks().values()));
    } catch (JsonParseException e) {
      throw new IOException("its settings are malformed", e);
    }
  }

  public byte[] toBytes() {
    Map<String, Network> named = new HashMap<>();
    networks.forEach(network -> named.put(KEY + (named.size() + 1), network));
    return new ModelFile(named, Map.of(KEY, JSON.toJson(info))).toBytes();
  }

  public void requireFits(LinkGraph graph) {
    if (!networks.isEmpty() && info.directed() != graph.isDirected()) {
      throw new BadInputException(
          info.directed()
              ? "The model is for directed ties, and this graph has no direction. Read it with --directed."
              : "The model is for ties without direction, and this graph was read with --directed. Train a model on it.");
    }
  }
}
