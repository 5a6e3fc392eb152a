/** Runs Kith's passes as Spark tasks, over a store in a folder that all executors share. */
@NullMarked
package dev.kith.spark;

import org.jspecify.annotations.NullMarked;
