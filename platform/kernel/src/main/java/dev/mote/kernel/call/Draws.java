package dev.mote.kernel.call;

/**
 * Counter-based random numbers: each is a pure function of a stream and the number of the draw.
 * Kernels compute the same ones, so no generator state is shared between threads.
 */
public final class Draws {
  /** 2⁶⁴ over the golden ratio: successive multiples are spread as far apart as can be. */
  public static final long STRIDE = 0x9e3779b97f4a7c15L;

  /** The multipliers of Stafford's mixer 13, as in SplitMix64. */
  public static final long FIRST_MULTIPLIER = 0xbf58476d1ce4e5b9L;

  public static final long SECOND_MULTIPLIER = 0x94d049bb133111ebL;

  private Draws() {}

  /** The key that all particles share in one stage on one step. */
  public static long key(long seed, long step, String stage) {
    long key = absorb(absorb(0, (double) (seed >> 32)), (double) (int) seed);
    key = absorb(key, (double) step);
    for (int i = 0; i < stage.length(); i++) {
      key = absorb(key, stage.charAt(i));
    }
    return key;
  }

  /** The stream of one particle. */
  public static long stream(long key, double id) {
    return absorb(key, id);
  }

  /** The stream of a pair, which is the same from both sides. */
  public static long stream(long key, double id, double otherId) {
    return stream(key, id) + stream(key, otherId);
  }

  /** The stream of one side of a pair. */
  public static long ownStream(long key, double id, double otherId) {
    return absorb(absorb(key, id), otherId);
  }

  /** Uniform in [0, 1). Draws count from 0, for each particle or pair. */
  public static double uniform(long stream, double draw) {
    return fraction(absorb(stream, draw));
  }

  /** Standard normal, by Box and Muller's method. It counts as one draw. */
  public static double gaussian(long stream, double draw) {
    long bits = absorb(stream, draw);
    double radius = Math.sqrt(-2 * StrictMath.log(1 - fraction(bits)));
    // The cosine of a random angle, in the form that kernels use.
    return radius
        * StrictMath.sin((Math.abs(fraction(mix(bits + STRIDE)) - 0.5) - 0.25) * (2 * Math.PI));
  }

  /** Adding 1.5·2⁵² puts a whole number in the low bits, with no conversion for SIMD to lack. */
  private static long absorb(long state, double whole) {
    return mix(state + Double.doubleToRawLongBits(whole + 0x1.8p52) * STRIDE);
  }

  private static long mix(long bits) {
    bits = (bits ^ (bits >>> 30)) * FIRST_MULTIPLIER;
    bits = (bits ^ (bits >>> 27)) * SECOND_MULTIPLIER;
    return bits ^ (bits >>> 31);
  }

  private static double fraction(long bits) {
    return Double.longBitsToDouble(bits >>> 12 | Double.doubleToRawLongBits(1.0)) - 1;
  }
}
