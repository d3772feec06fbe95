package dev.mote.kernel;

import dev.mote.kernel.codegen.Keys;
import java.util.Arrays;

/** One thread's scratch memory, and what its kernels report besides their outputs. */
public final class Workspace {
  /** The most entries in a batch that packs its pairs. */
  public static final int MOST_PACKED = 2048 / Simd.WIDTH;

  /**
   * The requests to add a particle, end to end. Each is the parent's id, the number of the call in
   * {@link Program#additions}, and a value for each of that call's fields. One parent's requests
   * are in the order of its calls. A {@code where} reports q's id and r here, and a broken link its
   * place.
   */
  public double[] births = new double[0];

  public int birthsLength;

  /** The lowest id that reached a {@code fail}, or infinity. */
  public double failedId = Double.POSITIVE_INFINITY;

  /** Which of {@link Program#failures} that particle reached first. */
  public int failure;

  /** Where a kernel passes values between its methods, and works lane by lane. It sizes this. */
  public double[] scratch = new double[0];

  public final Keys keys = new Keys();

  /** Where a batch ended: at its last entry, or at one whose key was not known. */
  public int stoppedAt;

  /** How many of its pairs are in range, if it packs them. */
  public int packed;

  /** For each of its entries, a bit for each lane that is in range. */
  public final long[] inRange = new long[MOST_PACKED];

  final Call call = new Call(this);

  /** Forgets the births and the failure. */
  public void clear() {
    birthsLength = 0;
    failedId = Double.POSITIVE_INFINITY;
  }

  /** Appends one number to {@link #births}. */
  public void append(double value) {
    if (birthsLength == births.length) {
      births = Arrays.copyOf(births, Math.max(64, Math.multiplyExact(birthsLength, 2)));
    }
    births[birthsLength++] = value;
  }
}
