package dev.mote.kernel;

import java.util.Arrays;

/** One thread's scratch memory, and what its kernels report besides their outputs. */
public final class Workspace {
  public static final int KEYS = 32;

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

  /** The values of q, such as types, for which the present block has results in scratch. */
  public final long[] keys = new long[KEYS];

  /** The first list entry whose key was not among them. */
  public int stoppedAt;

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
