package dev.mote.core.particles;

import dev.mote.core.parallel.Workers;
import dev.mote.core.state.Growth;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;

/** A set of chunks of rows, for a pass that can leave out the rest. */
public final class Chunks {
  private final Workers workers;
  private final IntArrayList starts = new IntArrayList();
  private final Workers.Task runMembers = this::runMembers;
  private Workers.Task task = (_, _, _) -> {};
  private boolean[] held = {};
  private int rows;

  public Chunks(Workers workers) {
    this.workers = workers;
  }

  /** Empties the set, and makes room for this many rows. */
  public void clear(int rows) {
    int chunks = Math.ceilDiv(rows, Workers.CHUNK);
    if (held.length < chunks) {
      held = new boolean[Growth.roomy(chunks)];
    }
    Arrays.fill(held, false);
    starts.clear();
  }

  /** Adds the chunk that holds a row. Threads may call it at once, for different chunks. */
  public void add(int row) {
    int chunk = row / Workers.CHUNK;
    if (!held[chunk]) {
      held[chunk] = true;
      synchronized (starts) {
        starts.add(chunk * Workers.CHUNK);
      }
    }
  }

  /** Like {@link Workers#rows}, over these chunks only and in no promised order. */
  public void rows(int rows, Workers.Task task) {
    this.rows = rows;
    this.task = task;
    workers.run(starts.size(), 4, workers.pays(starts.size() * Workers.CHUNK), runMembers);
  }

  private void runMembers(int worker, int from, int to) {
    for (int i = from; i < to; i++) {
      task.run(worker, starts.getInt(i), Math.min(rows, starts.getInt(i) + Workers.CHUNK));
    }
  }
}
