/**
 * Phase II of LoCEC: turns a divided ego network into community matrices and one row of features
 * per arc.
 */
@NullMarked
package dev.kith.features;

import org.jspecify.annotations.NullMarked;
