package dev.kith.api;

/**
 * Someone to ask about their ties.
 *
 * @param score what their answers are worth, on a scale that means nothing outside the list
 * @param ties how many of their ties have no label yet
 */
public record Respondent(String id, double score, int ties) {}
