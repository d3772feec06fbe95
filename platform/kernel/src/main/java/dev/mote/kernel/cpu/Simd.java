package dev.mote.kernel.cpu;

import com.sun.management.HotSpotDiagnosticMXBean;
import java.lang.management.ManagementFactory;
import jdk.incubator.vector.DoubleVector;

/** What this machine and JVM offer for vector code. */
public final class Simd {
  public static final int MOST_LANES = 16;

  private static final int LANES = lanes();

  /** Whether vector kernels can run: the JVM has the Vector API, and the processor has SIMD. */
  public static final boolean AVAILABLE = LANES >= 2;

  /** The doubles in a vector. */
  public static final int WIDTH = AVAILABLE ? Math.min(LANES, MOST_LANES) : 4;

  /**
   * Whether multiply-add is one instruction. It changes results, so it follows the processor and
   * not the vectors in use. Asking the JVM takes 40 ms, which the first two conditions save.
   */
  public static final boolean FUSED =
      LANES >= 4 || System.getProperty("os.arch", "").equals("aarch64") || jvmUsesFma();

  private Simd() {}

  private static int lanes() {
    // Not asked of the boot layer, since the command line loads the module after the JVM starts.
    try {
      return DoubleVector.SPECIES_PREFERRED.length();
    } catch (NoClassDefFoundError _) {
      return 0;
    }
  }

  private static boolean jvmUsesFma() {
    try {
      var jvm = ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class);
      return jvm != null && Boolean.parseBoolean(jvm.getVMOption("UseFMA").getValue());
    } catch (IllegalArgumentException | NoClassDefFoundError _) {
      // This is not HotSpot, or it lacks jdk.management. Without the instruction, fma is very slow.
      return false;
    }
  }
}
