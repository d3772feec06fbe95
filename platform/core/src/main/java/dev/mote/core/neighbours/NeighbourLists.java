package dev.mote.core.neighbours;

import dev.mote.core.neighbours.grid.ContactSizes;
import dev.mote.core.neighbours.grid.ListBuilder;
import dev.mote.core.parallel.Workers;
import dev.mote.kernel.call.Blocks;
import dev.mote.kernel.call.NeighbourBlocks;
import org.jspecify.annotations.Nullable;

/** The neighbour lists of all particles for one reach, a chunk of rows at a time. */
public final class NeighbourLists {
  private static final int PASSES_BETWEEN_SURVEYS = 256;

  /** Over the checks of the shared lists: what the {@link Traversal}'s last survey found. */
  static final class Shares {
    double lanes;

    double pairs;
  }

  final Shares shares = new Shares();
  private long passes;
  private long builds;

  private final ChunkBlocks chunks = new ChunkBlocks();
  private long checks;
  private long laneChecks;
  boolean built;

  /** What they were made from: the sizes only if they are of contacts. */
  private final ListBuilder[] builders;

  private final Workers.Task buildChunk = this::buildChunk;
  final @Nullable ContactSizes sizes;
  private double[][] anchors = {};

  /** The distance between anchors up to which they list a pair. */
  double reach;

  private final ChunkBlocks lanes = new ChunkBlocks();
  private boolean split;

  /** Whether most entries are in lists that blocks share, which lanes would each have to copy. */
  boolean repetitive;

  /** The passes over these lists, and over the ones that they replaced. */
  private int uses;

  private int earlierUses;

  NeighbourLists(ListBuilder[] builders, @Nullable ContactSizes sizes) {
    this.builders = builders;
    this.sizes = sizes;
  }

  NeighbourLists() {
    this(new ListBuilder[0], null);
  }

  void build(double[][] anchors, double reach, int rows, Workers workers) {
    this.anchors = anchors;
    this.reach = reach;
    chunks.begin(rows);
    builds++;
    workers.run(rows, Workers.CHUNK, workers.pays(rows), buildChunk);
    finish(rows);
  }

  private void buildChunk(int worker, int from, int to) {
    builders[worker].build(chunkOf(from), anchors, reach, sizes, from, to);
  }

  /** The blocks of the chunk that holds a row. */
  public NeighbourBlocks chunkOf(int row) {
    return chunks.of(row);
  }

  /** The same with a list for each lane, once the {@link Traversal} has made them. */
  NeighbourBlocks lanesOf(int row) {
    return lanes.of(row);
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
  boolean startSplit(int rows) {
    if (!split) {
      lanes.begin(rows);
    }
    return !split;
  }

  void finishSplit(int rows) {
    laneChecks = lanes.finish(rows);
    split = true;
  }

  /** As {@link #checks}, over the lanes' own lists. */
  long laneChecks() {
    return laneChecks;
  }

  /** Where a row's list starts in its chunk's {@link NeighbourBlocks#rows}. */
  public int start(int row) {
    return chunkOf(row).starts[row % Workers.CHUNK / Blocks.WIDTH];
  }

  /** Where it ends. */
  public int end(int row) {
    return chunkOf(row).ends[row % Workers.CHUNK / Blocks.WIDTH];
  }

  /** The distances that one pass over all the lists computes. */
  public long checks() {
    return checks;
  }

  void release() {
    chunks.release();
    lanes.release();
    built = false;
  }

  /** Changes whenever they are made again. */
  public long builds() {
    return builds;
  }

  private void finish(int rows) {
    checks = Blocks.WIDTH * chunks.finish(rows);
    repetitive = checks > 2L * Blocks.WIDTH * chunks.stored;
    // The last block's empty lanes check no particle.
    checks -=
        rows == 0
            ? 0
            : (long) Math.floorMod(-rows, Blocks.WIDTH) * (end(rows - 1) - start(rows - 1));
    built = true;
    split = false;
    earlierUses = uses;
    uses = 0;
  }
}
