package dev.kith.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import com.google.gson.JsonElement;
import com.google.gson.JsonNull;
import com.google.gson.JsonPrimitive;
import com.google.gson.JsonSerializer;
import java.io.IOException;
import java.io.InputStream;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.math.MathContext;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Objects;
import java.util.Properties;

/**
 * One HTML file that needs nothing else. All of its text travels as JSON with markup escaped, and
 * reaches the document as text nodes. Its policy lets no other script run and nothing be fetched.
 */
final class Page {
  private static final MathContext DIGITS = new MathContext(5);
  private static final Gson JSON =
      new GsonBuilder()
          .registerTypeAdapter(Double.class, (JsonSerializer<Double>) (value, _, _) -> brief(value))
          .create();

  private record Section(String title, String lead, List<Figure> figures) {}

  private record Content(
      String title, String subtitle, List<String> types, List<Section> sections) {}

  private final Content content;

  /** A type's place in {@code types} gives it its colour and shape. */
  Page(String title, String subtitle, List<String> types) {
    content = new Content(title, subtitle, types, new ArrayList<>());
  }

  /** Starts a section. One without a title has no heading and no link. */
  Page section(String title, String lead) {
    content.sections().add(new Section(title, lead, new ArrayList<>()));
    return this;
  }

  Page add(Figure figure) {
    content.sections().getLast().figures().add(figure);
    return this;
  }

  byte[] toBytes() {
    String library = chartLibrary();
    String script =
        resource("figures.js") + resource("charts.js") + resource("ego.js") + resource("page.js");
    return resource("page.html")
        .formatted(
            hash(library),
            hash(script),
            resource("page.css"),
            JSON.toJson(content),
            library,
            script)
        .getBytes(UTF_8);
  }

  /** NaN is a gap in a chart. */
  private static JsonElement brief(double value) {
    if (!Double.isFinite(value)) {
      return JsonNull.INSTANCE;
    }
    return new JsonPrimitive(
        value == (long) value
            ? BigDecimal.valueOf((long) value)
            : BigDecimal.valueOf(value).round(DIGITS));
  }

  private static String chartLibrary() {
    Properties webJar = new Properties();
    try {
      webJar.load(new StringReader(resource("/META-INF/maven/org.mvnpm/echarts/pom.properties")));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    String folder = "/META-INF/resources/_static/echarts/" + webJar.getProperty("version");
    return "/* " + resource(folder + "/NOTICE") + "*/" + resource(folder + "/dist/echarts.min.js");
  }

  /** A browser hashes a script after it has made every line end a line feed. */
  private static String resource(String name) {
    try (InputStream in = Objects.requireNonNull(Page.class.getResourceAsStream(name), name)) {
      return new String(in.readAllBytes(), UTF_8).replace("\r\n", "\n");
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static String hash(String script) {
    try {
      return Base64.getEncoder()
          .encodeToString(MessageDigest.getInstance("SHA-256").digest(script.getBytes(UTF_8)));
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException(e);
    }
  }
}
