package dev.kith.storage.cell;

/** Why a row cannot be read. The reader adds the file and the line. */
public final class BadRow extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final boolean ambiguous;

  /** Takes the cause and any remedy, as sentences that begin in lower case. */
  public BadRow(String cause) {
    this(cause, false);
  }

  private BadRow(String cause, boolean ambiguous) {
    super(cause, null, false, false);
    this.ambiguous = ambiguous;
  }

  /**
   * A row that may well be right. Setting it aside would hide the question, so it always stops the
   * job.
   */
  public static BadRow ambiguous(String cause) {
    return new BadRow(cause, true);
  }

  public boolean isAmbiguous() {
    return ambiguous;
  }

  public BadRow inColumn(String name) {
    return new BadRow("in column " + quote(name) + ", " + getMessage(), ambiguous);
  }

  /** A user's text as a message shows it: short, and harmless to a terminal. */
  public static String quote(String text) {
    String start = text.length() > 60 ? text.substring(0, 57) + "..." : text;
    return "'" + start.replaceAll("[\\p{Cc}\\p{Cf}]", "?") + "'";
  }
}
