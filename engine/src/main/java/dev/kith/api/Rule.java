package dev.kith.api;

import dev.kith.storage.api.UsageException;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;

/**
 * Says that people in a chat group with a certain name are tied by a type.
 *
 * @param pattern a regular expression, which may match any part of the name, in any letter case
 */
public record Rule(String pattern, String type) {
  public Rule {
    if (pattern.isBlank() || type.isBlank()) {
      throw new UsageException("A rule needs a pattern and a type.");
    }
    try {
      var _ = compile(pattern);
    } catch (PatternSyntaxException e) {
      throw new UsageException(
          "\"" + pattern + "\" is no regular expression: " + e.getDescription() + ".", e);
    }
  }

  public Pattern compiled() {
    return compile(pattern);
  }

  private static Pattern compile(String pattern) {
    return Pattern.compile(pattern, Pattern.CASE_INSENSITIVE | Pattern.UNICODE_CASE);
  }
}
