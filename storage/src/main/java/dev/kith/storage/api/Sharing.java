package dev.kith.storage.api;

/** Who may read the stores, models and results that Kith writes. They are personal data. */
public enum Sharing {
  OWNER,
  GROUP
}
