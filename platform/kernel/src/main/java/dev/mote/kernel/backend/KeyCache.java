package dev.mote.kernel.backend;

import java.util.Arrays;

/**
 * For generated code: the values of q, such as types, for which a block has results in scratch.
 * Whole numbers from 0 to 31 each have a slot; other keys may push each other out.
 */
public final class KeyCache {
  public static final int SLOTS = 64;

  /** Found by search: it sends those numbers to different slots. */
  public static final long SPREADER = 0x9e3779b97f4afbcdL;

  /** What leaves the bits of a slot, after a key has been multiplied. */
  public static final int SHIFT = 58;

  /** Working a key's results out in advance costs about as much as this many neighbours. */
  private static final int NEIGHBOURS_FOR_A_KEY = 4;

  /** Each slot's key. An empty one holds a key that belongs in another. */
  public final long[] slots = new long[SLOTS];

  /** The keys in the order in which they were met. */
  public final double[] met = new double[SLOTS];

  public int count;

  public KeyCache() {
    forget();
  }

  public void forget() {
    Arrays.fill(slots, 0);
    slots[0] = Double.doubleToRawLongBits(1);
    count = 0;
  }

  /** A block is likely to meet the keys that the last ones did. */
  public void beginBlock(int neighbours) {
    if (count * NEIGHBOURS_FOR_A_KEY > neighbours) {
      forget();
    }
  }

  /** Returns where in {@link #met} the keys start whose results must now be worked out. */
  public int meet(double key) {
    long bits = Double.doubleToRawLongBits(key);
    if (holds(slots, slotOf(bits), bits)) {
      return count;
    }
    if (count == met.length) {
      forget();
    }
    slots[slotOf(bits)] = bits;
    met[count] = key;
    return count++;
  }

  /** It calls nothing, since the JVM inlines a call only once it has seen enough of them. */
  public static boolean holds(long[] slots, int slot, long key) {
    // The mask spares a check of the index.
    return slots[slot & (slots.length - 1)] == key;
  }

  public static int slotOf(long key) {
    return (int) ((key * SPREADER) >>> SHIFT);
  }
}
