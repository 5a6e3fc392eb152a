/**
 * The on-disk cache of passes and fits. A work root holds one directory per store fingerprint, and
 * that holds one <em>entry</em> per result. As with Lucene's segments, a file has one writer, is
 * published by rename, never changes, and is verified before its values are used.
 *
 * <pre>
 * ROOT/FINGERPRINT.kithwork/
 *   KIND.KEY/   an entry: its {@link dev.kith.work.WorkFile}s
 *   leases/     which entries unfinished jobs need, and their drafts
 *   stores/     the paths of the stores that use this directory
 * </pre>
 */
@NullMarked
package dev.kith.work;

import org.jspecify.annotations.NullMarked;
