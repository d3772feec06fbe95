package dev.mote.core.space;

import dev.mote.core.parallel.Workers;
import dev.mote.core.particles.IntList;
import dev.mote.kernel.call.Blocks;
import dev.mote.kernel.call.NeighbourBlocks;
import java.util.Arrays;

/**
 * Given pairs, such as links, in the form that pair kernels take. Each side of a pair is an entry,
 * and a particle's entries are in the order in which its pairs were given.
 */
public final class ListedPairs {
  public final Lists lists = new Lists();

  /** For each entry: p's row, q's row, and the number that its pair was given with. */
  public int[] owners = {};

  public int[] others = {};
  public int[] tags = {};
  public int entries;

  private final IntList given = new IntList();
  private int[] starts = {};

  public void clear() {
    given.clear();
  }

  public void add(int row, int otherRow, int tag) {
    addSide(row, otherRow, tag);
    addSide(otherRow, row, tag);
  }

  /** One side of a pair. If q is on another rank, its row is some negative number. */
  public void addSide(int row, int otherRow, int tag) {
    given.add(row);
    given.add(otherRow);
    given.add(tag);
  }

  /** Sorts the entries by row, among this many rows. */
  public void finish(int rows) {
    entries = given.size() / 3;
    if (tags.length < entries) {
      owners = new int[IntList.roomy(entries)];
      others = new int[owners.length];
      tags = new int[owners.length];
    }
    if (starts.length < rows + 2) {
      starts = new int[IntList.roomy(rows)];
    }
    Arrays.fill(starts, 0, rows + 2, 0);
    for (int side = 0; side < entries; side++) {
      starts[given.get(3 * side) + 2]++;
    }
    for (int row = 2; row < rows + 2; row++) {
      starts[row] += starts[row - 1];
    }
    for (int side = 0; side < entries; side++) {
      int owner = given.get(3 * side);
      int entry = starts[owner + 1]++;
      owners[entry] = owner;
      others[entry] = given.get(3 * side + 1);
      tags[entry] = given.get(3 * side + 2);
    }
    lists.resize(rows);
    for (int from = 0; from < rows; from += Workers.CHUNK) {
      fill(lists.chunkOf(from), from, Math.min(rows, from + Workers.CHUNK));
    }
    lists.finish(rows);
  }

  private void fill(NeighbourBlocks chunk, int from, int to) {
    int blocks = Math.ceilDiv(to - from, Blocks.WIDTH);
    int length = starts[to] - starts[from];
    chunk.begin(from, blocks);
    chunk.rows = chunk.rows.length >= length ? chunk.rows : new int[IntList.roomy(length)];
    for (int block = 0; block < blocks; block++) {
      int first = from + block * Blocks.WIDTH;
      chunk.starts[block] = starts[first] - starts[from];
      chunk.ends[block] = starts[Math.min(to, first + Blocks.WIDTH)] - starts[from];
    }
    for (int i = 0; i < length; i++) {
      chunk.rows[i] = starts[from] + i;
    }
  }
}
