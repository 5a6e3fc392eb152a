package dev.kith.models;

/**
 * What a network learns from. Several threads read it at once.
 *
 * <p>An example's target is a range of classes, and its loss is its weight times minus the log of
 * the probability of that range. A range of one gives plain cross-entropy; a wider one serves a
 * label that is only partly known.
 */
public interface Examples {
  int size();

  /** Writes all {@link Architecture#inputs} floats of an example, each of them finite. */
  void copyInputs(int example, float[] into, int offset);

  int firstClass(int example);

  /** One more than the last class of the target, which by default is one class. */
  default int endClass(int example) {
    return firstClass(example) + 1;
  }

  /** Only the ratios of weights matter. An example of weight zero is left out. */
  default float weight(int example) {
    return 1;
  }
}
