package dev.mote.core.space;

import dev.mote.core.parallel.Workers;
import dev.mote.kernel.NeighbourBlocks;
import dev.mote.kernel.Simd;
import java.util.Arrays;

/** The neighbour lists of all particles for one reach, a chunk of rows at a time. */
public final class Lists {
  private static final NeighbourBlocks[] NONE = {};

  private NeighbourBlocks[] chunks = NONE;
  private long checks;
  boolean built;

  /** The blocks of the chunk that holds a row. */
  public NeighbourBlocks chunkOf(int row) {
    return chunks[row / Workers.CHUNK];
  }

  /** Where a row's list starts in its chunk's {@link NeighbourBlocks#rows}. */
  public int start(int row) {
    return chunkOf(row).starts[row % Workers.CHUNK / Simd.WIDTH];
  }

  /** Where it ends. */
  public int end(int row) {
    return chunkOf(row).starts[row % Workers.CHUNK / Simd.WIDTH + 1];
  }

  /** The distances that one pass over all the lists computes. */
  public long checks() {
    return checks;
  }

  void release() {
    chunks = NONE;
    built = false;
  }

  void resize(int rows) {
    int needed = Math.ceilDiv(rows, Workers.CHUNK);
    if (needed > chunks.length || needed < chunks.length / 2) {
      NeighbourBlocks[] old = chunks;
      NeighbourBlocks[] resized = new NeighbourBlocks[needed];
      Arrays.setAll(resized, i -> i < old.length ? old[i] : new NeighbourBlocks());
      chunks = resized;
    }
  }

  void finish(int rows) {
    checks = 0;
    for (int from = 0; from < rows; from += Workers.CHUNK) {
      checks += (long) Simd.WIDTH * end(Math.min(rows, from + Workers.CHUNK) - 1);
    }
    // The last block's empty lanes check no particle.
    checks -= (long) Math.floorMod(-rows, Simd.WIDTH) * (end(rows - 1) - start(rows - 1));
    built = true;
  }
}
