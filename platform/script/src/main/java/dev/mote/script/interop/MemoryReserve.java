package dev.mote.script.interop;

import java.util.ArrayDeque;
import java.util.Deque;

/**
 * A reserve of heap, freed when a script runs out of memory. The heap usually stays full, and it
 * takes memory to report the error, undo the step and evaluate the next entry. There is one reserve
 * for the process.
 */
public final class MemoryReserve {
  private static final int PIECE_BYTES = 64 << 10;
  private static final int PIECES = 128;
  private static final Deque<byte[]> HELD = new ArrayDeque<>(PIECES);
  private static volatile boolean whole;

  private MemoryReserve() {}

  /** Takes back what was given up, once the heap can spare it. */
  public static void restore() {
    if (!whole) {
      refill();
    }
  }

  private static synchronized void refill() {
    Runtime heap = Runtime.getRuntime();
    // A collector may keep up to a third of its limit for its own copying.
    long spare = heap.maxMemory() / 3 * 2 - (heap.totalMemory() - heap.freeMemory());
    if (spare > (long) PIECES * PIECE_BYTES) {
      while (HELD.size() < PIECES) {
        HELD.add(new byte[PIECE_BYTES]);
      }
      whole = true;
    }
  }

  /** Gives up half, so that some is left if the script fills that too. It allocates nothing. */
  static synchronized void release() {
    whole = false;
    for (int keep = HELD.size() / 2; HELD.size() > keep; ) {
      HELD.removeLast();
    }
  }
}
