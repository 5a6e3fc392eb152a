package dev.kith.api;

/**
 * What a table of scored pairs holds.
 *
 * @param withStrangers pairs with someone who is not in the graph
 * @param alreadyTied pairs that are ties of the graph
 */
public record LinkSummary(long rows, long withStrangers, long alreadyTied) {}
