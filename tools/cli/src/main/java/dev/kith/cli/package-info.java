/** The {@code kith} command. It parses arguments, calls the public API and renders the results. */
@NullMarked
package dev.kith.cli;

import org.jspecify.annotations.NullMarked;
