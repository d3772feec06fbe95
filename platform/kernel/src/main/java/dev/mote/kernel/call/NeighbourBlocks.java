package dev.mote.kernel.call;

import dev.mote.kernel.cpu.PairMode;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The neighbours of a run of rows, in blocks of {@link Blocks#WIDTH} rows that share one list. A
 * list holds every row within range of any row of its block, the block's own rows included, and may
 * hold more. Each particle meets its neighbours in list order.
 *
 * <p>For {@link PairMode#PER_LANE}, a block's list interleaves one for each of its rows. These have
 * one length, since a row fills its own with itself.
 */
public final class NeighbourBlocks {
  /** For kernels that have no pairs. */
  public static final NeighbourBlocks NONE = new NeighbourBlocks();

  private static final int SAMPLED_BLOCKS = 8;

  /** The row at which block 0 starts: a multiple of the width. */
  public int firstRow;

  /**
   * Block b's list is {@code rows[starts[b]]} up to {@code rows[ends[b]]}. Blocks may share one.
   */
  public int[] starts = {};

  public int[] ends = {};

  public int[] rows = {};

  /** By {@link EntrySlots}: arrays with a value for each entry of {@link #rows}. */
  public double[][] inputs = {};

  public double[][] outputs = {};

  /**
   * All numbers of pair memory share one input and one output, so that any count of them fits into
   * a call of machine code. These are the distances from the values of one number to the next's.
   */
  public int inputPlane;

  public int outputPlane;

  /** The back end's own form of these arrays. */
  public @Nullable Object arguments;

  /** Makes room for the bounds of some blocks. */
  public void begin(int firstRow, int blocks) {
    this.firstRow = firstRow;
    if (starts.length < blocks) {
      starts = new int[blocks];
      ends = new int[blocks];
    }
  }

  /** Takes a copy of the first rows of a list. */
  public void keep(int[] list, int length) {
    if (rows.length - Blocks.PADDING < length) {
      rows = new int[Math.addExact(length, length / 16 + 64)];
    }
    System.arraycopy(list, 0, rows, 0, length);
    endAt(length);
  }

  /** Puts a vector of valid rows after the last entry, for code that reads whole vectors. */
  public void endAt(int length) {
    Arrays.fill(rows, length, length + Blocks.PADDING, 0);
  }

  /** The summed lengths of the lists of a run of blocks. */
  public long entries(int from, int to) {
    long entries = 0;
    for (int block = from; block < to; block++) {
      entries += ends[block] - starts[block];
    }
    return entries;
  }

  /** The end of the last entry of a run of blocks. */
  public int furthest(int from, int to) {
    int end = 0;
    for (int block = from; block < to; block++) {
      end = Math.max(end, ends[block]);
    }
    return end;
  }

  /** The length of the longest list of a run of blocks. */
  public int longest(int from, int to) {
    int longest = 0;
    for (int block = from; block < to; block++) {
      longest = Math.max(longest, ends[block] - starts[block]);
    }
    return longest;
  }

  /**
   * For lists in lanes: roughly how far beyond their own rows a run of blocks has real neighbours.
   * Lists are in the order of the sort, so the last entries of a few blocks tell.
   */
  public int lead(int from, int to, int firstGhost) {
    int lead = 0;
    for (int block = from; block < to; block += Math.ceilDiv(to - from, SAMPLED_BLOCKS)) {
      for (int entry = Math.max(starts[block], ends[block] - Blocks.WIDTH);
          entry < ends[block];
          entry++) {
        int row = rows[entry] < firstGhost ? rows[entry] : 0;
        lead = Math.max(lead, row - firstRow - block * Blocks.WIDTH);
      }
    }
    return lead;
  }
}
