package dev.mote.kernel;

import jdk.incubator.vector.DoubleVector;

/** What this machine and JVM offer for vector code. */
public final class Simd {
  /** Column arrays reach a multiple of this many rows, so a whole vector always fits. */
  public static final int PADDING = 16;

  private static final int LANES = lanes();

  /** Whether vector kernels can run: the JVM has the Vector API, and the processor has SIMD. */
  public static final boolean AVAILABLE = LANES >= 2;

  /** The rows in a block, which is the doubles in a vector. It changes speed, never a result. */
  public static final int WIDTH = AVAILABLE ? Math.min(LANES, PADDING) : 4;

  /** Whether multiply-add is one instruction. On x86 it came with the 256-bit vectors. */
  public static final boolean FUSED =
      LANES >= 4 || System.getProperty("os.arch", "").equals("aarch64");

  private Simd() {}

  private static int lanes() {
    // Not asked of the boot layer, since the command line loads the module after the JVM starts.
    try {
      return DoubleVector.SPECIES_PREFERRED.length();
    } catch (NoClassDefFoundError _) {
      return 0;
    }
  }
}
