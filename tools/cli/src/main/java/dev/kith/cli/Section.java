package dev.kith.cli;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** The heading in a command's help under which the options of a class stand. */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.TYPE)
@interface Section {
  Heading value();

  /** In the order of the help. A command's own options, which have no section, come first. */
  enum Heading {
    OPTIONS,
    GRAPH,
    CROSS_VALIDATION,
    TRAINING,
    PREDICTING,
    SHARDS,
    READING_TABLES,
    FILES,
    GENERAL
  }
}
