package dev.kith.types;

import com.google.gson.Gson;
import com.google.gson.JsonParseException;
import dev.kith.api.Decision;
import dev.kith.api.ModelInfo;
import dev.kith.combine.Calibration;
import dev.kith.combine.Verdict;
import dev.kith.features.Encoding;
import dev.kith.features.Profile;
import dev.kith.job.PairArcs;
import dev.kith.labels.KnownLabels;
import dev.kith.labels.LabelIndex;
import dev.kith.labels.LabelView;
import dev.kith.labels.Taxonomy;
import dev.kith.labels.Voters;
import dev.kith.models.ModelFile;
import dev.kith.models.ModelTooLargeException;
import dev.kith.models.Network;
import dev.kith.storage.api.BadInputException;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A trained model of types. In its safetensors file, each part but the networks is JSON under a
 * metadata key of its name.
 *
 * @param note what its method keeps besides networks; empty if nothing
 */
public record TypeModel(
    ModelInfo info,
    Encoding encoding,
    Profile profile,
    Calibration calibration,
    Map<String, Network> networks,
    String note) {
  static final Gson JSON = new Gson();

  public static TypeModel of(ModelFile file) throws IOException {
    ModelInfo info = part(file, "info", ModelInfo.class);
    return new TypeModel(
        info,
        part(file, "encoding", Encoding.class),
        part(file, "profile", Profile.class),
        part(file, "calibration", Calibration.class),
        file.networks(),
        file.metadata().getOrDefault("note", ""));
  }

  private static <T> T part(ModelFile file, String key, Class<T> type) throws IOException {
    try {
      T part = JSON.fromJson(file.metadata().get(key), type);
      if (part == null) {
        throw new IOException("it is not a model of types");
      }
      return part;
    } catch (JsonParseException e) {
      throw new IOException("its " + key + " is malformed", e);
    }
  }

  public byte[] toBytes() {
    Map<String, String> metadata =
        Map.of(
            "info",
            JSON.toJson(info),
            "encoding",
            JSON.toJson(encoding),
            "profile",
            JSON.toJson(profile),
            "calibration",
            JSON.toJson(calibration),
            "note",
            note);
    try {
      return new ModelFile(networks, metadata).toBytes();
    } catch (ModelTooLargeException e) {
      throw new BadInputException(e.getMessage() + " Train with fewer types or columns.", e);
    }
  }

  public Taxonomy taxonomy() {
    return new Taxonomy(
        info.types(),
        info.types().stream().map(type -> info.subtypes().getOrDefault(type, List.of())).toList());
  }

  <T extends Record> T note(Class<T> type) {
    return Objects.requireNonNull(JSON.fromJson(note, type), "The model lacks its note.");
  }

  TypeMethod method() {
    return TypeMethod.of(info.options(), taxonomy());
  }

  /** The scores of the rows of a few edges. The labels must be in this model's taxonomy. */
  byte[] score(Scoring scoring, LabelIndex labels, PairArcs arcs) {
    return method()
        .apply(
            scoring,
            this,
            new LabelView(labels),
            last -> scoring.someArcs("Classifying ties", arcs, last));
  }

  /** These labels, or none, as this model's predictions use them. */
  Voters voters(@Nullable KnownLabels labels) {
    Taxonomy known = taxonomy();
    return Voters.of(labels == null ? KnownLabels.none(known) : labels, known);
  }

  Verdict newVerdict(Decision decision) {
    return new Verdict(taxonomy(), calibration, decision);
  }

  static Network network(Map<String, Network> networks, String name) {
    Network network = networks.get(name);
    if (network == null) {
      throw new BadInputException("The model lacks its network \"" + name + "\". Train it again.");
    }
    return network;
  }
}
