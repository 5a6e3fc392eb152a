package dev.kith;

import dev.kith.labels.KnownLabels;
import dev.kith.storage.api.LabelSummary;
import dev.kith.storage.api.UsageException;

/** A table of labels, matched to the edges of the graph that read it. It is immutable. */
public final class LabelSet {
  private final KnownLabels labels;
  private final LabelSummary summary;
  private final String storeFingerprint;

  LabelSet(KnownLabels labels, LabelSummary summary, String storeFingerprint) {
    this.labels = labels;
    this.summary = summary;
    this.storeFingerprint = storeFingerprint;
  }

  public LabelSummary summary() {
    return summary;
  }

  KnownLabels forStore(String fingerprint) {
    if (!fingerprint.equals(storeFingerprint)) {
      throw new UsageException(
          "These labels were read for another graph. Read them with this one.");
    }
    return labels;
  }
}
