package dev.kith.job;

import dev.kith.storage.api.CancelledException;
import dev.kith.storage.table.Rows;
import dev.kith.storage.table.TableWriter;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Appends batches of rows in the order of their numbers, whichever finishes first. Workers run a
 * bounded distance ahead of the slowest, so the heap holds only a few batches.
 */
final class RowOrder {
  private final TableWriter table;
  private final int lead;
  private final Map<Integer, Rows> finished = new HashMap<>();
  private final Deque<Rows> spare = new ArrayDeque<>();
  private int next;
  private boolean appending;
  private boolean failed;

  RowOrder(TableWriter table, int threads) {
    this.table = table;
    this.lead = 2 * threads + 2;
  }

  /** Fills one batch. Every batch with a lower number must have been started. */
  void write(int batch, Consumer<Rows> fill) {
    try {
      Rows rows = admit(batch);
      if (rows == null) {
        return;
      }
      fill.accept(rows);
      for (Rows due = finish(batch, rows); due != null; due = appended(due)) {
        table.append(due);
      }
    } catch (RuntimeException | Error e) {
      fail();
      throw e;
    }
  }

  /** An empty buffer once the batch is near enough to the front, or null if another has failed. */
  private synchronized @Nullable Rows admit(int batch) {
    try {
      while (!failed && batch >= next + lead) {
        wait();
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new CancelledException();
    }
    if (failed) {
      return null;
    }
    return spare.isEmpty() ? table.newRows() : spare.pop();
  }

  /** The batch that the caller must now append, if no other thread is appending. */
  private synchronized @Nullable Rows finish(int batch, Rows rows) {
    finished.put(batch, rows);
    return appending ? null : claimNext();
  }

  private synchronized @Nullable Rows appended(Rows rows) {
    rows.clear();
    spare.push(rows);
    next++;
    notifyAll();
    return claimNext();
  }

  private @Nullable Rows claimNext() {
    Rows due = finished.remove(next);
    appending = due != null;
    return due;
  }

  private synchronized void fail() {
    failed = true;
    notifyAll();
  }
}
