package dev.kith.storage.read;

/** The largest inputs that Kith takes. Each is well above real use, and bounds the heap. */
public final class Limits {
  public static final int LINE_CHARS = 1 << 20;
  public static final int COLUMNS = 10_000;
  public static final int ID_CHARS = 4_096;
  public static final int COUNT_COLUMNS = 1_000;
  public static final int TYPES = 250;
  public static final int SUBTYPES = 10_000;

  /** The largest count, which leaves room to add counts up as floats. */
  public static final float COUNT = 1e30f;

  private Limits() {}
}
