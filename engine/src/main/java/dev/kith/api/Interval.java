package dev.kith.api;

/** The range in which a score lies with 95% confidence. */
public record Interval(double low, double high) {}
