package dev.mote.core.memory;

import dev.mote.core.neighbours.EntryLists;
import dev.mote.core.state.Growth;
import dev.mote.kernel.call.CompactMemory;

/**
 * The numbers that the entries of some lists hold, at their own places or as {@link CompactMemory}.
 */
final class MemoryValues {
  final double[][] numbers;
  double[] headers = {};

  /** Whether the headers are in use. */
  boolean compact;

  MemoryValues(int count) {
    numbers = new double[count][0];
  }

  /** Makes room for the plain form or the compact one, and loses what it holds. */
  void reset(EntryLists lists, int rows, boolean toCompact) {
    int length = CompactMemory.start(lists.length(), rows + EntryLists.STRIDE);
    for (int index = 0; index < numbers.length; index++) {
      if (numbers[index].length < length) {
        numbers[index] = new double[Growth.roomy(length)];
      }
    }
    if (headers.length < length / EntryLists.STRIDE) {
      headers = new double[Growth.roomy(length / EntryLists.STRIDE)];
    }
    compact = toCompact;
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
