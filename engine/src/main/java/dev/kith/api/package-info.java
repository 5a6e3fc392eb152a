/** The options that jobs take and the results that they give. */
@NullMarked
package dev.kith.api;

import org.jspecify.annotations.NullMarked;
