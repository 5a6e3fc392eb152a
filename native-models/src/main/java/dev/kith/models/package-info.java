/**
 * Small neural networks, trained and run in Java: their architectures, layers, the one training
 * loop, cross-fitting and weight files. Nothing here knows of graphs or stores.
 */
@NullMarked
package dev.kith.models;

import org.jspecify.annotations.NullMarked;
