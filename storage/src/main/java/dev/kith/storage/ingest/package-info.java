/**
 * Turns tables into a store, in parallel and out of core.
 *
 * <ol>
 *   <li>Workers parse the rows, give each id a provisional number, and spill them.
 *   <li>The ids are sorted, which gives each person their final number.
 *   <li>Each row becomes two arcs, spilled to buckets that each hold a range of people.
 *   <li>Each bucket is sorted on its own, and its repeated arcs are merged.
 *   <li>The buckets are joined into the store's columns.
 * </ol>
 *
 * Provisional numbers and bucket bounds depend on timing; nothing in the store does.
 */
@NullMarked
package dev.kith.storage.ingest;

import org.jspecify.annotations.NullMarked;
