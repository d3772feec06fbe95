package dev.mote.kernel.backend.jvm;

import dev.mote.kernel.backend.Backend;
import dev.mote.kernel.backend.Batches;
import dev.mote.kernel.backend.MachineCode;
import dev.mote.kernel.cpu.ForcedVector;
import dev.mote.kernel.cpu.PairMode;
import dev.mote.kernel.cpu.Simd;
import dev.mote.kernel.cpu.WarmUp;
import dev.mote.kernel.ir.Graph;
import dev.mote.kernel.ir.Loop;
import java.nio.charset.StandardCharsets;
import java.util.Set;

/** Generates hidden classes. */
public final class JvmBackend implements Backend {
  /**
   * An x86 processor without AVX2 gives two lanes, and lacks instructions that they would need to
   * pay.
   */
  private static final boolean VECTORS_PAY =
      Simd.WIDTH >= 4 || !Set.of("amd64", "x86_64").contains(System.getProperty("os.arch", ""));

  private final HiddenClasses<JvmCode> recent = new HiddenClasses<>();

  @Override
  public MachineCode compile(Graph graph, boolean vector, PairMode mode) {
    MethodLayout layout = new MethodLayout(graph, null);
    byte[] scalar = ClassWriter.write(layout, false);
    String text = new String(scalar, StandardCharsets.ISO_8859_1);
    return vector && Simd.AVAILABLE && (VECTORS_PAY || ForcedVector.active())
        ? recent.find(mode.name() + text, () -> withVectors(layout, scalar, mode))
        : recent.find(
            "scalar" + text,
            () -> new JvmCode(define(scalar), null, null, new WarmUp(), layout.scratchLength()));
  }

  private static JvmCode withVectors(MethodLayout layout, byte[] scalar, PairMode mode) {
    Loop pairs = layout.graph.pairLoop();
    Batches batches = pairs == null ? null : Batches.of(pairs, mode == PairMode.PACKED, false);
    MethodLayout batched = pairs == null ? layout : new MethodLayout(layout.graph, batches);
    return new JvmCode(
        define(scalar),
        define(ClassWriter.write(batched, true)),
        pairs == null ? null : Batches.taken(batches, mode),
        new WarmUp(),
        Math.max(layout.scratchLength(), batched.scratchLength()));
  }

  private static GeneratedCode define(byte[] bytes) {
    return HiddenClasses.define(bytes, GeneratedCode.class);
  }
}
