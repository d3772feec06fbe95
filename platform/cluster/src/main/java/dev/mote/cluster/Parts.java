package dev.mote.cluster;

import static java.lang.foreign.ValueLayout.JAVA_INT;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;

/** Where each rank's part of a message lies, as the two C arrays that MPI reads. */
final class Parts {
  private final int ranks;
  private final MemorySegment lengths;
  private final MemorySegment starts;

  Parts(int ranks) {
    this.ranks = ranks;
    lengths = Arena.global().allocate(JAVA_INT, ranks);
    starts = Arena.global().allocate(JAVA_INT, ranks);
  }

  /** Lays the parts end to end, and returns their total length. */
  int lay(int[] partLengths) {
    int total = 0;
    for (int rank = 0; rank < ranks; rank++) {
      lengths.setAtIndex(JAVA_INT, rank, partLengths[rank]);
      starts.setAtIndex(JAVA_INT, rank, total);
      total = Math.addExact(total, partLengths[rank]);
    }
    return total;
  }

  long lengths() {
    return lengths.address();
  }

  long starts() {
    return starts.address();
  }
}
