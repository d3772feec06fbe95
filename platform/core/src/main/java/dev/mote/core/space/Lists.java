package dev.mote.core.space;

import dev.mote.core.parallel.Workers;
import dev.mote.kernel.NeighbourBlocks;
import dev.mote.kernel.Simd;
import java.util.Arrays;

/** The neighbour lists of all particles for one reach, a chunk of rows at a time. */
public final class Lists {
  private static final NeighbourBlocks[] NONE = {};

  private static final int PASSES_BETWEEN_SURVEYS = 256;

  /** Over the checks of the shared lists: what the {@link Traversal}'s last survey found. */
  static final class Shares {
    double lanes;

    double pairs;
  }

  final Shares shares = new Shares();
  private long passes;

  private NeighbourBlocks[] chunks = NONE;
  private long checks;
  private long laneChecks;
  boolean built;

  /** The distance between anchors up to which they list a pair. */
  double reach;

  private NeighbourBlocks[] lanes = NONE;
  private boolean split;

  /** Whether most entries are in lists that blocks share, which lanes would each have to copy. */
  boolean repetitive;

  /** The passes over these lists, and over the ones that they replaced. */
  private int uses;

  private int earlierUses;

  /** The blocks of the chunk that holds a row. */
  public NeighbourBlocks chunkOf(int row) {
    return chunks[row / Workers.CHUNK];
  }

  /** The same with a list for each lane, once the {@link Traversal} has made them. */
  NeighbourBlocks lanesOf(int row) {
    return lanes[row / Workers.CHUNK];
  }

  /** Counts a pass, and says whether a survey is due: often at first, while a scene takes shape. */
  boolean use() {
    uses++;
    passes++;
    return passes % PASSES_BETWEEN_SURVEYS == 0 || Long.bitCount(passes) == 1;
  }

  /** Over how many passes the cost of a split is likely to be spread. */
  double expectedUses() {
    return split ? Double.POSITIVE_INFINITY : Math.max(uses, earlierUses);
  }

  /** Returns whether the lanes' lists are yet to be made. */
  boolean startSplit() {
    if (!split && lanes.length != chunks.length) {
      lanes = resized(lanes, chunks.length);
    }
    return !split;
  }

  void finishSplit(int rows) {
    long entries = 0;
    for (int from = 0; from < rows; from += Workers.CHUNK) {
      entries += lanesOf(from).entries(0, blocksFrom(from, rows));
    }
    laneChecks = entries;

    split = true;
  }

  /** As {@link #checks}, over the lanes' own lists. */
  long laneChecks() {
    return laneChecks;
  }

  /** Where a row's list starts in its chunk's {@link NeighbourBlocks#rows}. */
  public int start(int row) {
    return chunkOf(row).starts[row % Workers.CHUNK / Simd.WIDTH];
  }

  /** Where it ends. */
  public int end(int row) {
    return chunkOf(row).ends[row % Workers.CHUNK / Simd.WIDTH];
  }

  /** The distances that one pass over all the lists computes. */
  public long checks() {
    return checks;
  }

  void release() {
    chunks = NONE;
    lanes = NONE;
    built = false;
  }

  void resize(int rows) {
    int needed = Math.ceilDiv(rows, Workers.CHUNK);
    if (needed > chunks.length || needed < chunks.length / 2) {
      chunks = resized(chunks, needed);
    }
  }

  private static NeighbourBlocks[] resized(NeighbourBlocks[] old, int length) {
    NeighbourBlocks[] resized = new NeighbourBlocks[length];
    Arrays.setAll(resized, i -> i < old.length ? old[i] : new NeighbourBlocks());
    return resized;
  }

  static int blocksFrom(int from, int rows) {
    return Math.ceilDiv(Math.min(rows - from, Workers.CHUNK), Simd.WIDTH);
  }

  void finish(int rows) {
    checks = 0;
    long stored = 0;
    for (int from = 0; from < rows; from += Workers.CHUNK) {
      checks += Simd.WIDTH * chunkOf(from).entries(0, blocksFrom(from, rows));
      stored += end(Math.min(rows, from + Workers.CHUNK) - 1);
    }
    repetitive = checks > 2L * Simd.WIDTH * stored;
    // The last block's empty lanes check no particle.
    checks -=
        rows == 0 ? 0 : (long) Math.floorMod(-rows, Simd.WIDTH) * (end(rows - 1) - start(rows - 1));
    built = true;
    split = false;
    earlierUses = uses;
    uses = 0;
  }
}
