package dev.mote.core.memory;

import dev.mote.api.MoteException;
import dev.mote.core.neighbours.EntryLists;
import dev.mote.core.state.Growth;
import dev.mote.kernel.call.CompactMemory;

/**
 * The numbers that the entries of some lists hold, at their own places or as {@link CompactMemory}.
 */
final class MemoryValues {
  private static final int CACHE_LINE = 8;
  private static final int LONGEST_ARRAY = Integer.MAX_VALUE - 16;

  private final int count;

  /** A plane of values for each number. */
  double[] numbers = {};

  int plane;
  double[] headers = {};

  /** Whether the headers are in use. */
  boolean compact;

  MemoryValues(int count) {
    this.count = count;
  }

  /** Makes room for the plain form or the compact one, and loses what it holds. */
  void reset(EntryLists lists, int rows, boolean toCompact) {
    int length = CompactMemory.start(lists.length(), rows + EntryLists.STRIDE);
    if (plane < length) {
      // An odd number of lines puts an entry's numbers into different cache sets.
      int longer = (Math.ceilDiv(Growth.roomy(length), CACHE_LINE) | 1) * CACHE_LINE;
      if ((long) longer * count > LONGEST_ARRAY) {
        throw new MoteException(
            "its memory is too large: "
                + count
                + " numbers for each of "
                + lists.length()
                + " listed neighbours, and one rank holds at most 2 billion");
      }
      numbers = new double[longer * count];
      plane = longer;
    }
    if (headers.length < length / EntryLists.STRIDE) {
      headers = new double[Growth.roomy(length / EntryLists.STRIDE)];
    }
    compact = toCompact;
  }

  /** Where the values of a number start. */
  int start(int index) {
    return index * plane;
  }

  /** Lets a kernel that reads the compact form read the plain one. */
  void describePlain(int entries) {
    for (int round = 0; round < entries / EntryLists.STRIDE; round++) {
      headers[round] = CompactMemory.plainHeader(round);
    }
  }

  /** Where an entry's numbers are, or −1 if they are the initial ones. */
  int placeOf(int entry) {
    return compact ? CompactMemory.placeOf(headers, entry) : entry;
  }
}
