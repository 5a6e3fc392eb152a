package dev.kith;

/** What a model file holds. */
public sealed interface SavedModel permits Model, LinkModel {}
