package dev.mote.kernel.call;

/**
 * Where a kernel finds each array that has a value for every entry of its {@link NeighbourBlocks}.
 * The kinds are interleaved, so that none needs to know how many there are of another.
 */
public final class EntrySlots {
  /** Input: the number that the pair was listed with, such as its link's place. Padding has −1. */
  public static final int TAG = 0;

  private static final int KINDS = 4;

  /** Input: what a law is multiplied by for this pair. It follows the three {@link #load}s. */
  public static final int WEIGHT = KINDS * 4;

  /** Input and output: the headers of {@link CompactMemory}. */
  public static final int HEADERS = KINDS * 5;

  /** Input for the same: the initial value of each number, and not one for each entry. */
  public static final int INITIAL = KINDS * 6;

  private EntrySlots() {}

  /** Input: q's value of one of the particles' {@link Slots}. */
  public static int copy(int slot) {
    return KINDS * slot + 1;
  }

  /** Input: a number of the link, or a part of the wall's normal. */
  public static int number(int index) {
    return KINDS * index + 2;
  }

  /** Input and output: a number that p keeps about q. All are in the array of the first. */
  public static int memory(int index) {
    return KINDS * index + 3;
  }

  /** The index that {@link #memory} takes, or −1 for another kind of slot. */
  public static int memoryIndex(int slot) {
    return slot % KINDS == 3 ? slot / KINDS : -1;
  }

  /** The slot whose array holds a slot's values. */
  public static int arrayOf(int slot) {
    return memoryIndex(slot) > 0 ? memory(0) : slot;
  }

  /** Whether it belongs to pair memory. */
  public static boolean isOfMemory(int slot) {
    return memoryIndex(slot) >= 0 || slot == HEADERS || slot == INITIAL;
  }

  /** Output: how much a wall has changed p's force, or in an action its velocity. */
  public static int load(int axis) {
    return KINDS * (axis + 1);
  }
}
