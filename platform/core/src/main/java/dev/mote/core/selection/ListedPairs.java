package dev.mote.core.selection;

import dev.mote.core.neighbours.EntryLists;
import dev.mote.kernel.call.EntrySlots;
import java.util.Arrays;

/**
 * Given pairs, such as links, in the form that pair kernels take. Each side of a pair is an entry,
 * and a particle's entries are in the order in which its pairs were given.
 */
final class ListedPairs {
  final EntryLists lists = new EntryLists();

  /** For each entry: p's row, and the number that its pair was given with, or −1 for padding. */
  int[] owners = {};

  int[] tags = {};

  /**
   * Sorts the sides by row, among this many rows.
   *
   * @param ends two rows for each pair; one on another rank is negative, and gets no entry
   */
  void fill(int[] ends, int[] pairTags, int pairs, int rows) {
    lists.begin(rows);
    for (int end = 0; end < 2 * pairs; end++) {
      if (ends[end] >= 0) {
        lists.counts[ends[end]]++;
      }
    }
    lists.layOut();
    int[] others = lists.blocks.rows;
    if (tags.length < others.length) {
      owners = new int[others.length];
      tags = new int[others.length];
    }
    System.arraycopy(others, 0, owners, 0, lists.length());
    Arrays.fill(tags, 0, lists.length(), -1);
    Arrays.fill(lists.counts, 0, rows, 0);
    for (int end = 0; end < 2 * pairs; end++) {
      if (ends[end] >= 0) {
        int entry = lists.end(ends[end]);
        lists.counts[ends[end]]++;
        others[entry] = ends[end ^ 1];
        tags[entry] = pairTags[end / 2];
      }
    }
    double[] tagged = lists.input(EntrySlots.TAG);
    for (int entry = 0; entry < lists.length(); entry++) {
      tagged[entry] = tags[entry];
    }
  }
}
