/**
 * Pages for people to read. Java works out what a {@link dev.kith.report.Page} says, and the
 * scripts among this package's resources only draw it.
 */
@NullMarked
package dev.kith.report;

import org.jspecify.annotations.NullMarked;
