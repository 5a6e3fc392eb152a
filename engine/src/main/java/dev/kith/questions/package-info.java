/**
 * Questions about a result: why a tie has its type, what each local community is, who the friends
 * of some people are by type, and whom to ask for more labels.
 */
@NullMarked
package dev.kith.questions;

import org.jspecify.annotations.NullMarked;
