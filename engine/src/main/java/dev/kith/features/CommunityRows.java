package dev.kith.features;

/** Describes each local community of a worker's {@link Ego} by the same number of floats. */
public interface CommunityRows {
  int cells();

  void write(int community, float[] into, int offset);
}
