package dev.kith.storage.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParseException;
import com.google.gson.JsonParser;
import com.google.gson.JsonPrimitive;
import dev.kith.storage.api.BadInputException;
import dev.kith.storage.api.IngestSummary;
import dev.kith.storage.file.Checksum;
import dev.kith.storage.file.Failures;
import java.io.IOException;
import java.io.Reader;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a store holds. Its JSON form is part of the format, so renaming a component here, or in
 * {@link IngestSummary}, needs a new {@link #FORMAT}.
 *
 * @param fingerprint a hash of the content, which also names the folder of the files
 * @param inputs a hash of the tables and options that it was made from; null if any was piped in
 * @param files each column's file by name
 * @param exclusionRevision the minimum revision of the store's {@link #EXCLUSIONS} file; null if it
 *     has none
 */
public record Manifest(
    String fingerprint,
    @Nullable String inputs,
    List<Count> counts,
    List<AttributeColumn> attributes,
    Map<String, Entry> files,
    IngestSummary summary,
    @Nullable Integer exclusionRevision) {

  /**
   * The newest format. Format 2 adds {@link #EXCLUSIONS}, and only a store with that file uses it,
   * so that a build which would ignore the file rejects the store.
   */
  public static final int FORMAT = 2;

  public static final String FILE = "manifest.json";

  /** The digests of excluded ids. It is beside the manifest, and outlives each ingest's data. */
  public static final String EXCLUSIONS = "exclusions";

  /** For each person and one more, the number of their first arc, as 8 bytes. */
  public static final String OFFSETS = "offsets";

  /** For each arc, the person it leads to, as 4 bytes. */
  public static final String TARGETS = "targets";

  /** For each arc, which way its tie points, as 1 byte. Only a directed store has it. */
  public static final String DIRECTIONS = "directions";

  /** For each arc, its count in each column. */
  public static final String COUNTS = "counts";

  /** The ids that are integers, ascending, as 8 bytes each. They number the first people. */
  public static final String INTEGER_IDS = "ids-integer";

  /** The other ids, as a list of texts in the order of their bytes. */
  public static final String TEXT_IDS = "ids-text";

  /** For each person and one more, where their groups start, as 8 bytes. Only with groups. */
  public static final String GROUP_OFFSETS = "group-offsets";

  /** Each person's groups, ascending, as 4 bytes each. */
  public static final String GROUPS = "groups";

  /** The name of each group, as a list of texts. */
  public static final String GROUP_NAMES = "group-names";

  private static final Gson GSON =
      new GsonBuilder().setPrettyPrinting().disableHtmlEscaping().create();

  /** A column of counts: unsigned integers if 1 or 2 bytes wide, and floats if 4. */
  public record Count(String name, int bytes) {}

  /** An attribute: 4 bytes a person, a float or else an index into a list of texts. */
  public record AttributeColumn(String name, boolean numeric) {}

  /** The length and checksum of a file's values. The checksum follows them in the file. */
  public record Entry(long bytes, String checksum) {}

  public static String attributeFile(int index) {
    return "attribute-" + index;
  }

  /** The file with the UTF-8 bytes of a list of texts. */
  public static String textsFile(String list) {
    return list + ".utf8";
  }

  /** The file with the offset at which each of those texts ends, as 8 bytes. */
  public static String endsFile(String list) {
    return list + ".ends";
  }

  /** The folder of the columns' files. */
  public Path dataFolder(Path store) {
    return store.resolve(StoreFolder.DATA + fingerprint);
  }

  byte[] toJson() {
    JsonElement store = GSON.toJsonTree(this);
    JsonObject json = new JsonObject();
    json.addProperty("format", exclusionRevision == null ? 1 : FORMAT);
    json.addProperty("checksum", new Checksum().add(store.toString()).hex());
    json.add("store", store);
    return (GSON.toJson(json) + "\n").getBytes(UTF_8);
  }

  /** Reads and checks the manifest of the store in a folder. */
  public static Manifest read(Path store) {
    Path file = store.resolve(FILE);
    try {
      // Read first, because the parser would report an I/O error as invalid JSON.
      JsonElement manifest = JsonParser.parseString(Files.readString(file));
      int format = formatOf(manifest);
      if (format < 1) {
        throw damaged(store, FILE + " states no format");
      }
      if (format > FORMAT) {
        throw new BadInputException(
            "The store "
                + store
                + " has format "
                + format
                + ", which is newer than format "
                + FORMAT
                + " of this version of Kith. Upgrade Kith, or ingest again into another folder.");
      }
      JsonObject json = manifest.getAsJsonObject();
      JsonElement content = json.get("store");
      String checksum = new Checksum().add(String.valueOf(content)).hex();
      if (content == null || !new JsonPrimitive(checksum).equals(json.get("checksum"))) {
        throw damaged(store, FILE + " does not match its checksum");
      }
      return GSON.fromJson(content, Manifest.class);
    } catch (JsonParseException | NumberFormatException | CharacterCodingException _) {
      throw damaged(store, FILE + " is not valid JSON");
    } catch (IOException e) {
      if (e instanceof NoSuchFileException || Files.isRegularFile(store)) {
        String cause =
            Files.exists(store)
                ? " is not a store, or its ingest did not finish"
                : " does not exist";
        throw new BadInputException(store + cause + ". Build a store with kith ingest.");
      }
      throw Failures.reading(file, e);
    }
  }

  /** Whether a folder holds a store that a later version of Kith wrote. */
  public static boolean isNewer(Path store) {
    try (Reader reader = Files.newBufferedReader(store.resolve(FILE))) {
      return formatOf(JsonParser.parseReader(reader)) > FORMAT;
    } catch (IOException | JsonParseException | NumberFormatException _) {
      return false;
    }
  }

  private static int formatOf(JsonElement manifest) {
    return manifest instanceof JsonObject json && json.get("format") instanceof JsonPrimitive format
        ? format.getAsInt()
        : 0;
  }

  public static BadInputException damaged(Path store, String cause) {
    return new BadInputException(
        "The store " + store + " is damaged: " + cause + ". Ingest it again.");
  }
}
