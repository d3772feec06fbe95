package dev.mote.kernel;

import java.util.List;

/** How a pair kernel knows which entries of a block's list are a particle's pairs. */
public sealed interface Pairing {
  /** Those closer than {@link Uniforms#range}. It also serves kernels with no pairs. */
  record Range() implements Pairing {}

  /** Those closer than the sum of the two radii. */
  record Contact() implements Pairing {}

  /**
   * Each entry is one side of a given pair. It indexes arrays of their own, which come after the
   * particles' among the inputs: q's copy of each slot, then p's row, and then what its link has.
   *
   * @param slots the number of the particles' slots
   * @param numbers the names of a link's numbers; empty if the pairs are not links
   */
  record Listed(int slots, List<String> numbers) implements Pairing {
    @Override
    public int other(int slot) {
      return slots + slot;
    }

    public int ownerSlot() {
      return 2 * slots;
    }

    /** The link's place in its set. */
    public int linkSlot() {
      return 2 * slots + 1;
    }

    public int numberSlot(int number) {
      return 2 * slots + 2 + number;
    }
  }

  /** Where q's value of a slot is. */
  default int other(int slot) {
    return slot;
  }
}
