package dev.kith.storage.read;

/** A run of whole rows of text. */
final class Lines {
  final char[] chars;

  /** Whether it has no quote, no NUL and nothing undecodable. */
  final boolean plain;

  Lines(char[] chars, boolean plain) {
    this.chars = chars;
    this.plain = plain;
  }

  static Lines of(String text) {
    char[] chars = text.toCharArray();
    return new Lines(chars, isPlain(chars, chars.length));
  }

  static boolean isPlain(char[] chars, int length) {
    for (int i = 0; i < length; i++) {
      // One comparison catches both NUL and U+FFFF, which wraps round to 0.
      if (chars[i] == '"' || (char) (chars[i] + 1) <= 1) {
        return false;
      }
    }
    return true;
  }

  String text() {
    return new String(chars);
  }
}
