package dev.mote.core.neighbours;

import dev.mote.core.parallel.Workers;
import dev.mote.core.state.Growth;
import dev.mote.kernel.call.Blocks;
import dev.mote.kernel.call.EntrySlots;
import dev.mote.kernel.call.NeighbourBlocks;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A list for each row, interleaved as {@link dev.mote.kernel.cpu.PairMode#PER_LANE} takes them, in
 * one run of entries. A kernel can thus load and store values for each entry as whole vectors.
 */
public final class EntryLists {
  /** From one entry of a row to its next. */
  public static final int STRIDE = Blocks.WIDTH;

  private static final double[] NONE = {};

  /** Those of all rows. Padding names its own row. */
  public final NeighbourBlocks blocks = new NeighbourBlocks();

  /**
   * The entries of each row, without padding. Fill it between {@link #begin} and {@link #layOut}.
   */
  public int[] counts = {};

  private final Workers.Task copyChunk = this::copyChunk;
  private @Nullable NeighbourLists source;
  private int rows;
  private int length;
  private long layouts;

  public void begin(int rows) {
    this.rows = rows;
    if (counts.length < rows + STRIDE) {
      counts = new int[Growth.roomy(rows + STRIDE)];
    }
    Arrays.fill(counts, 0, rows + STRIDE, 0);
  }

  /** Gives each row its places, all of which start as padding. */
  public void layOut() {
    int blockCount = Math.ceilDiv(rows, STRIDE);
    blocks.begin(0, counts.length / STRIDE);
    length = 0;
    for (int block = 0; block < blockCount; block++) {
      place(block, longest(block) * STRIDE);
    }
    makeRoom();
    for (int block = 0; block < blockCount; block++) {
      for (int entry = blocks.starts[block]; entry < blocks.ends[block]; entry++) {
        blocks.rows[entry] = block * STRIDE + entry % STRIDE;
      }
    }
  }

  /** Takes a copy of lists that have been split into lanes. */
  void copyLanes(NeighbourLists lists, int rowCount, Workers workers) {
    begin(rowCount);
    blocks.begin(0, counts.length / STRIDE);
    length = 0;
    for (int row = 0; row < rows; row += STRIDE) {
      NeighbourBlocks lanes = lists.lanesOf(row);
      int block = (row - lanes.firstRow) / STRIDE;
      place(row / STRIDE, lanes.ends[block] - lanes.starts[block]);
    }
    makeRoom();
    source = lists;
    workers.run(rows, Workers.CHUNK, workers.pays(rows), copyChunk);
  }

  private void copyChunk(int worker, int from, int to) {
    int start = blocks.starts[from / STRIDE];
    int end = blocks.ends[(to - 1) / STRIDE];
    int[] others = blocks.rows;
    System.arraycopy(
        Objects.requireNonNull(source).lanesOf(from).rows, 0, others, start, end - start);
    for (int row = from; row < to; row++) {
      int count = 0;
      for (int entry = first(row), last = blocks.ends[row / STRIDE];
          entry < last;
          entry += STRIDE) {
        count += -(others[entry] ^ row) >>> 31;
      }
      counts[row] = count;
    }
  }

  private void place(int block, int entries) {
    blocks.starts[block] = length;
    length = Math.addExact(length, entries);
    blocks.ends[block] = length;
  }

  private void makeRoom() {
    if (blocks.rows.length < length) {
      blocks.rows = new int[Growth.roomy(length)];
    }
    layouts++;
  }

  /** Ends the blocks of some rows at their longest lists, after entries have become padding. */
  public void trim(int from, int to) {
    for (int block = from / STRIDE; block * STRIDE < to; block++) {
      blocks.ends[block] = blocks.starts[block] + longest(block) * STRIDE;
    }
  }

  private int longest(int block) {
    int longest = 0;
    for (int lane = 0; lane < STRIDE; lane++) {
      longest = Math.max(longest, counts[block * STRIDE + lane]);
    }
    return longest;
  }

  public int first(int row) {
    return blocks.starts[row / STRIDE] + row % STRIDE;
  }

  /** The place after a row's last entry, where its padding would begin. */
  public int end(int row) {
    return first(row) + counts[row] * STRIDE;
  }

  /** The number of entries, padding included. */
  public int length() {
    return length;
  }

  /** Changes whenever an entry may stand for another pair. */
  public long layouts() {
    return layouts;
  }

  /**
   * The input of one of the {@link EntrySlots}, with room for all entries, for the caller to fill.
   */
  public double[] input(int slot) {
    blocks.inputs = reaching(blocks.inputs, slot);
    blocks.inputs[slot] = withRoom(blocks.inputs[slot]);
    return blocks.inputs[slot];
  }

  /** The same for an output, which a pass fills. */
  public double[] output(int slot) {
    blocks.outputs = reaching(blocks.outputs, slot);
    blocks.outputs[slot] = withRoom(blocks.outputs[slot]);
    return blocks.outputs[slot];
  }

  /** Has a pass read and write a slot in arrays that belong to the caller. */
  public void bind(int slot, double[] input, double[] output) {
    blocks.inputs = reaching(blocks.inputs, slot);
    blocks.outputs = reaching(blocks.outputs, slot);
    blocks.inputs[slot] = input;
    blocks.outputs[slot] = output;
  }

  /** The array if it can hold a value for each entry, and otherwise a new one. */
  public double[] withRoom(double[] values) {
    return values.length >= length ? values : new double[blocks.rows.length];
  }

  private static double[][] reaching(double[][] arrays, int slot) {
    if (slot < arrays.length) {
      return arrays;
    }
    double[][] longer = Arrays.copyOf(arrays, slot + 1);
    Arrays.fill(longer, arrays.length, longer.length, NONE);
    return longer;
  }
}
