package dev.kith.testing;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** What an HTML page says, read from the JSON that it carries. */
public record PageContent(JsonObject json) {
  private static final String START = "<script type=\"application/json\" id=\"content\">";

  public static PageContent of(Path page) {
    String line =
        Tables.lines(page).stream().filter(text -> text.startsWith(START)).findAny().orElseThrow();
    String json = line.substring(START.length(), line.indexOf("</script>"));
    return new PageContent(JsonParser.parseString(json).getAsJsonObject());
  }

  public static Stream<JsonObject> objects(JsonElement array) {
    return array.getAsJsonArray().asList().stream().map(JsonElement::getAsJsonObject);
  }

  public static List<String> strings(JsonElement array) {
    return array.getAsJsonArray().asList().stream().map(JsonElement::getAsString).toList();
  }

  private static JsonObject named(Stream<JsonObject> objects, String key, String name) {
    return objects
        .filter(object -> object.get(key).getAsString().equals(name))
        .findFirst()
        .orElseThrow(() -> new AssertionError("the page has no " + name));
  }

  public Stream<JsonObject> figures() {
    return objects(json.get("sections")).flatMap(section -> objects(section.get("figures")));
  }

  public String lead(String section) {
    return named(objects(json.get("sections")), "title", section).get("lead").getAsString();
  }

  /** The content of a figure, or of the option of a figure that is named after a slash. */
  public JsonElement content(String path) {
    String[] titles = path.split("/", 2);
    JsonElement content = named(figures(), "title", titles[0]).get("content");
    return titles.length == 1
        ? content
        : named(objects(content), "title", titles[1]).get("content");
  }

  public JsonObject chart(String path) {
    JsonObject content = content(path).getAsJsonObject();
    return content.has("chart") ? content.getAsJsonObject("chart") : content;
  }

  /** NaN if it is withheld. */
  public double value(String path, String series, String category) {
    JsonObject chart = chart(path);
    JsonElement value =
        named(objects(chart.get("series")), "name", series)
            .getAsJsonArray("values")
            .get(strings(chart.get("categories")).indexOf(category));
    return value.isJsonNull() ? Double.NaN : value.getAsDouble();
  }
}
