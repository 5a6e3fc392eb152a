package dev.kith.types;

import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.google.gson.Gson;
import dev.kith.api.Decision;
import dev.kith.api.Divider;
import dev.kith.job.Job;
import dev.kith.job.Key;
import dev.kith.job.Work;
import dev.kith.labels.KnownLabels;
import dev.kith.labels.LabelView;
import dev.kith.labels.PackedLabels;
import dev.kith.labels.Taxonomy;
import dev.kith.labels.Voters;
import dev.kith.storage.format.VerifiedBuffer;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.IntBuffer;
import java.util.List;
import java.util.Optional;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * What predictions rest on besides the store and the model: the labels, and the options that change
 * a row. Each prediction leaves its basis in the work folder, so that questions about the result
 * need only the store and the model.
 *
 * <p>The file holds the {@link PackedLabels} as its values, and a JSON header as its metadata.
 */
public final class Basis {
  private static final Gson JSON = new Gson();

  /** The file that a prediction of every edge saves. */
  private static final String OF_ALL_EDGES = "all-edges";

  /** That of a lookup of some pairs. It shares the entry, so that it never outlives the other. */
  private static final String OF_PAIRS = "pairs";

  private record Header(
      List<String> types,
      List<List<String>> subtypes,
      String scoresKey,
      Divider divider,
      Decision decision,
      double minConfidence) {}

  private final Header header;
  private final PackedLabels labels;

  /** Null in a basis that was read from a file, and so is never saved. */
  private final byte @Nullable [] packed;

  private Basis(
      TypeModel model,
      Header header,
      IntUnaryOperator columns,
      long byteCount,
      byte @Nullable [] packed) {
    this.header = header;
    this.packed = packed;
    labels =
        new PackedLabels(
            columns,
            Math.toIntExact(byteCount / Integer.BYTES),
            new Taxonomy(header.types(), header.subtypes()),
            model.taxonomy());
  }

  /** That of a prediction with these labels and the default options. */
  public static Basis of(TypeModel model, @Nullable KnownLabels labels) {
    return of(model, model.voters(labels), model.info().options().divider(), Decision.BALANCED, 0);
  }

  static Basis of(
      TypeModel model, Voters voters, Divider divider, Decision decision, double minConfidence) {
    Taxonomy all = voters.given().labels().taxonomy();
    Key scores =
        Key.EMPTY
            .andBytes(model.toBytes())
            .and(model.method().usesLabels() ? voters.voting().index().labels().key() : "");
    Header header =
        new Header(
            all.types(),
            IntStream.range(0, all.types().size()).mapToObj(all::subtypes).toList(),
            scores.hex(),
            divider,
            decision,
            minConfidence);
    byte[] packed = PackedLabels.pack(voters);
    IntBuffer columns = ByteBuffer.wrap(packed).order(LITTLE_ENDIAN).asIntBuffer();
    return new Basis(model, header, columns::get, packed.length, packed);
  }

  /** The same options with other labels, or with none. */
  public Basis with(TypeModel model, @Nullable KnownLabels labels) {
    return of(model, model.voters(labels), divider(), decision(), minConfidence());
  }

  /**
   * That of this model's last prediction on the store, which is valid while the arena is. A corrupt
   * file is rejected: it cannot be recomputed, and other labels would give other answers.
   */
  public static Optional<Basis> last(Job job, TypeModel model, Arena arena) {
    Key key = key(model);
    return job.work()
        .open(getKind(model), key, OF_ALL_EDGES, arena)
        .or(() -> job.work().open(getKind(model), key, OF_PAIRS, arena))
        .map(file -> {
          Header header = JSON.fromJson(new String(file.getMetadata(), UTF_8), Header.class);
          VerifiedBuffer values = file.getValues();
          return new Basis(model, header, values::getIntAtIndex, values.getByteSize(), null);
        });
  }

  /** Makes this the model's {@link #last}, unless it is of a lookup and another is of all edges. */
  void save(Job job, TypeModel model, boolean allEdges) {
    job.work()
        .save(
            getKind(model),
            key(model),
            allEdges ? OF_ALL_EDGES : OF_PAIRS,
            MemorySegment.ofArray(requireNonNull(packed)),
            JSON.toJson(header).getBytes(UTF_8),
            Work.RETAINED_SMALL_ENTRIES);
  }

  private static String getKind(TypeModel model) {
    return "labels-" + model.info().options().method();
  }

  private static Key key(TypeModel model) {
    return Key.EMPTY.andBytes(model.toBytes());
  }

  /** The labels that vote on these people's ties. */
  LabelView votingAt(int[] people, TypeModel model) {
    return (model.method().readsFarLabels() ? model.voters(labels.all()) : labels.at(people))
        .voting();
  }

  public PackedLabels labels() {
    return labels;
  }

  /** The model's types, then any that only the labels have. */
  public List<String> types() {
    return header.types();
  }

  public Divider divider() {
    return header.divider();
  }

  public Decision decision() {
    return header.decision();
  }

  public double minConfidence() {
    return header.minConfidence();
  }

  /** What the last stage's scores depend on, beyond the store and its division. */
  Key scoresKey() {
    return new Key(header.scoresKey());
  }
}
