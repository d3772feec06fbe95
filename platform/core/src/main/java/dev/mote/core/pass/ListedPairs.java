package dev.mote.core.pass;

import dev.mote.core.neighbours.NeighbourLists;
import dev.mote.core.parallel.Workers;
import dev.mote.core.state.Growth;
import dev.mote.kernel.call.Blocks;
import dev.mote.kernel.call.NeighbourBlocks;
import java.util.Arrays;

/**
 * Given pairs, such as links, in the form that pair kernels take. Each side of a pair is an entry,
 * and a particle's entries are in the order in which its pairs were given.
 */
final class ListedPairs {
  final NeighbourLists lists = new NeighbourLists();

  /** For each entry: p's row, q's row, and the number that its pair was given with. */
  int[] owners = {};

  int[] others = {};
  int[] tags = {};
  int entries;

  private int[] starts = {};

  /**
   * Sorts the sides by row, among this many rows.
   *
   * @param ends two rows for each pair; one on another rank is negative, and gets no entry
   */
  void fill(int[] ends, int[] pairTags, int pairs, int rows) {
    entries = 0;
    for (int end = 0; end < 2 * pairs; end++) {
      entries += ends[end] >= 0 ? 1 : 0;
    }
    if (tags.length < entries) {
      owners = new int[Growth.roomy(entries)];
      others = new int[owners.length];
      tags = new int[owners.length];
    }
    if (starts.length < rows + 2) {
      starts = new int[Growth.roomy(rows)];
    }
    Arrays.fill(starts, 0, rows + 2, 0);
    for (int end = 0; end < 2 * pairs; end++) {
      if (ends[end] >= 0) {
        starts[ends[end] + 2]++;
      }
    }
    for (int row = 2; row < rows + 2; row++) {
      starts[row] += starts[row - 1];
    }
    for (int end = 0; end < 2 * pairs; end++) {
      if (ends[end] >= 0) {
        int entry = starts[ends[end] + 1]++;
        owners[entry] = ends[end];
        others[entry] = ends[end ^ 1];
        tags[entry] = pairTags[end / 2];
      }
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
    chunk.rows = chunk.rows.length >= length ? chunk.rows : new int[Growth.roomy(length)];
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
