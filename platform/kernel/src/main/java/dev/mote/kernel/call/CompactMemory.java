package dev.mote.kernel.call;

/**
 * A form of pair memory that holds only the pairs in range, side by side, and so is much smaller
 * where most listed pairs do not touch. For each round of a block's list there is a <i>header</i>
 * with a bit for each lane that has numbers, and the place of the first of them. Headers are kept
 * as the bits of doubles.
 */
public final class CompactMemory {
  /** The lanes are in the bits below this, and the place is above. */
  public static final int PLACE_SHIFT = 8;

  private CompactMemory() {}

  /** A header for the plain form, in which every entry's numbers are at its own place. */
  public static double plainHeader(int round) {
    return Double.longBitsToDouble(
        (((long) round * Blocks.WIDTH) << PLACE_SHIFT) | ((1 << Blocks.WIDTH) - 1));
  }

  /** Where an entry's numbers are, or −1 if it has none. */
  public static int placeOf(double[] headers, int entry) {
    long header = Double.doubleToRawLongBits(headers[entry / Blocks.WIDTH]);
    long lane = 1L << (entry % Blocks.WIDTH);
    return (header & lane) == 0
        ? -1
        : (int) (header >>> PLACE_SHIFT) + Long.bitCount(header & (lane - 1));
  }

  /**
   * Where a call starts to write, and with the totals of the lists how long the arrays must be. It
   * stores whole vectors, so there is a gap for each row.
   */
  public static int start(int entriesBefore, int rowsBefore) {
    return Math.addExact(entriesBefore, rowsBefore);
  }
}
