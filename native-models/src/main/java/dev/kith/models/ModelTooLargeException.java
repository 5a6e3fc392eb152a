package dev.kith.models;

/** The networks and metadata exceed the size limit of a {@link ModelFile}. */
public final class ModelTooLargeException extends IllegalArgumentException {
  private static final long serialVersionUID = 1;

  ModelTooLargeException(long byteCount, long maxByteCount) {
    super(
        "The model takes %d MiB, and a model file holds at most %d MiB."
            .formatted(Math.ceilDiv(byteCount, 1 << 20), maxByteCount >> 20));
  }
}
