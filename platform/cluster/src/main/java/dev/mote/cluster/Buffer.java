package dev.mote.cluster;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;

/** Native memory for messages, since the collector may move an array while MPI works on it. */
final class Buffer implements AutoCloseable {
  private static final long LEAST_BYTES = 1 << 20;

  /** Room that one whole frame needed is given back after this many far smaller messages. */
  private static final int PATIENCE = 10_000;

  private Arena arena = Arena.ofShared();
  private MemorySegment memory = arena.allocate(LEAST_BYTES, Long.BYTES);
  private int smallUses;

  /** Room for so many 64-bit words. Earlier contents may be lost. */
  @SuppressWarnings("MustBeClosedChecker") // The next arena closes with this buffer.
  MemorySegment reserve(int words) {
    long bytes = Math.max(LEAST_BYTES, (long) words * Long.BYTES);
    smallUses = bytes < memory.byteSize() / 8 ? smallUses + 1 : 0;
    if (bytes > memory.byteSize() || smallUses > PATIENCE) {
      Arena next = Arena.ofShared();
      memory = next.allocate(bytes + bytes / 4, Long.BYTES);
      arena.close();
      arena = next;
    }
    return memory;
  }

  @Override
  public void close() {
    arena.close();
  }
}
