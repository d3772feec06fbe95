package dev.mote.core.neighbours;

import dev.mote.core.parallel.Workers;
import dev.mote.kernel.call.Blocks;
import dev.mote.kernel.call.NeighbourBlocks;
import java.util.Arrays;

/** The blocks of all rows, by chunk. Their arrays are used again until they stay much too long. */
final class ChunkBlocks {
  private static final NeighbourBlocks[] NONE = {};
  private static final double LOOSE = 1.25;
  private static final int MOST_LOOSE_FILLS = 4;

  /** What a chunk's array may have to spare, however short its list. */
  private static final int SLACK = 128;

  private NeighbourBlocks[] chunks = NONE;
  private int looseFills;

  /** The entries that take memory, which are fewer than all where blocks share a list. */
  long stored;

  static int blocksFrom(int from, int rows) {
    return Math.ceilDiv(Math.min(rows - from, Workers.CHUNK), Blocks.WIDTH);
  }

  NeighbourBlocks of(int row) {
    return chunks[row / Workers.CHUNK];
  }

  void release() {
    chunks = NONE;
    looseFills = 0;
  }

  /** Call it before the chunks are filled. */
  void begin(int rows) {
    if (looseFills > MOST_LOOSE_FILLS) {
      release();
    }
    int needed = Math.ceilDiv(rows, Workers.CHUNK);
    if (needed > chunks.length) {
      NeighbourBlocks[] old = chunks;
      chunks = new NeighbourBlocks[needed];
      Arrays.setAll(chunks, i -> i < old.length ? old[i] : new NeighbourBlocks());
    }
  }

  /** Call it afterwards. It returns the summed lengths of all lists. */
  long finish(int rows) {
    long entries = 0;
    stored = 0;
    for (int from = 0; from < rows; from += Workers.CHUNK) {
      int blocks = blocksFrom(from, rows);
      entries += of(from).entries(0, blocks);
      stored += of(from).ends[blocks - 1];
    }
    long room = 0;
    for (NeighbourBlocks chunk : chunks) {
      room += chunk.rows.length - SLACK;
    }
    looseFills = (double) room > LOOSE * (double) stored ? looseFills + 1 : 0;
    return entries;
  }
}
