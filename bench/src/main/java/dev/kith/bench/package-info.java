/** JMH benchmarks on generated data, and the comparison of one run with another. */
@NullMarked
package dev.kith.bench;

import org.jspecify.annotations.NullMarked;
