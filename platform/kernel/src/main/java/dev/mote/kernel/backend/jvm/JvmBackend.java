package dev.mote.kernel.backend.jvm;

import dev.mote.kernel.backend.Backend;
import dev.mote.kernel.backend.Batches;
import dev.mote.kernel.backend.MachineCode;
import dev.mote.kernel.cpu.PairMode;
import dev.mote.kernel.cpu.Simd;
import dev.mote.kernel.cpu.WarmUp;
import dev.mote.kernel.ir.Graph;
import dev.mote.kernel.ir.Loop;
import java.lang.invoke.MethodHandles;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.SequencedMap;

/**
 * Generates hidden classes. Recent ones are kept, so that a stage that is defined again starts
 * warm; the JVM unloads the others once no kernel has them.
 */
public final class JvmBackend implements Backend {
  private static final int KEPT = 128;

  private final SequencedMap<String, JvmCode> recent = new LinkedHashMap<>();

  @Override
  public synchronized MachineCode compile(Graph graph, boolean vector, PairMode mode) {
    MethodLayout layout = new MethodLayout(graph, null);
    byte[] scalar = ClassWriter.write(layout, false);
    boolean wide = vector && Simd.AVAILABLE;
    String key = (wide ? mode.name() : "scalar") + " " + HexFormat.of().formatHex(scalar);
    JvmCode code = recent.get(key);
    if (code == null) {
      code =
          wide
              ? withVectors(layout, scalar, mode)
              : new JvmCode(define(scalar), null, null, new WarmUp(), layout.scratchLength());
    }
    recent.putLast(key, code);
    if (recent.size() > KEPT) {
      recent.pollFirstEntry();
    }
    return code;
  }

  private static JvmCode withVectors(MethodLayout layout, byte[] scalar, PairMode mode) {
    Loop pairs = layout.graph.pairLoop();
    Batches batches = pairs == null ? null : Batches.of(pairs, mode == PairMode.PACKED);
    MethodLayout batched = pairs == null ? layout : new MethodLayout(layout.graph, batches);
    return new JvmCode(
        define(scalar),
        define(ClassWriter.write(batched, true)),
        pairs == null ? null : Batches.taken(batches, mode),
        new WarmUp(),
        Math.max(layout.scratchLength(), batched.scratchLength()));
  }

  private static GeneratedCode define(byte[] bytes) {
    try {
      Class<?> hidden = MethodHandles.lookup().defineHiddenClass(bytes, true).lookupClass();
      return hidden.asSubclass(GeneratedCode.class).getConstructor().newInstance();
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("cannot load a generated kernel", e);
    }
  }
}
