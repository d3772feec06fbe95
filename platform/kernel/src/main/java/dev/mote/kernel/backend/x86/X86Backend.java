package dev.mote.kernel.backend.x86;

import dev.mote.kernel.backend.Backend;
import dev.mote.kernel.backend.Batches;
import dev.mote.kernel.backend.MachineCode;
import dev.mote.kernel.backend.RecordLayout;
import dev.mote.kernel.cpu.PairMode;
import dev.mote.kernel.cpu.Simd;
import dev.mote.kernel.ir.Graph;
import dev.mote.kernel.ir.Loop;
import dev.mote.kernel.ir.Node;
import dev.mote.kernel.ir.Op;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Writes machine code, and leaves to another back end what it cannot do. */
public final class X86Backend implements Backend {
  /** The bits of AVX2, and of the parts F and DQ of AVX-512. */
  private static final long AVX2 = 1 << 5;

  private static final long AVX512 = AVX2 | 1 << 16 | 1 << 17;

  private final Backend fallback;

  private X86Backend(Backend fallback) {
    this.fallback = fallback;
  }

  /**
   * This back end in front of another, or the other alone where this one cannot run. That includes
   * a JVM that has not been told to allow native code, which would print a warning.
   */
  public static Backend before(Backend fallback) {
    String system = System.getProperty("os.name", "");
    boolean suits =
        Set.of("amd64", "x86_64").contains(System.getProperty("os.arch", ""))
            && (system.equals("Linux") || system.startsWith("Mac"))
            && Simd.FUSED
            && (Simd.WIDTH == 4 || Simd.WIDTH == 8)
            && X86Backend.class.getModule().isNativeAccessEnabled();
    long needed = Simd.WIDTH == 8 ? AVX512 : AVX2;
    return suits && (NativeCalls.extendedFeatures() & needed) == needed
        ? new X86Backend(fallback)
        : fallback;
  }

  @Override
  public MachineCode compile(Graph graph, boolean vector, PairMode mode) {
    Supplier<MachineCode> other = () -> fallback.compile(graph, vector, mode);
    List<NativeCode> parts = new ArrayList<>();
    List<List<Node>> bodies = vector ? SplitRows.bodies(graph) : List.of();
    for (List<Node> body : bodies) {
      Optional.ofNullable(write(graph, mode, body, null)).ifPresent(parts::add);
    }
    if (!parts.isEmpty() && parts.size() == bodies.size()) {
      return new SplitRows(parts);
    }
    NativeCode code = vector ? write(graph, mode, null, null) : null;
    return code == null
        ? other.get()
        : code.callsJava() && !code.compactsMemory() ? new Handover(code, other) : code;
  }

  /** Code that turns out to have too many arrays is written again, with those in a better order. */
  private static @Nullable NativeCode write(
      Graph graph, PairMode mode, @Nullable List<Node> rowBody, @Nullable ArrayArguments tooMany) {
    Loop pairs = graph.pairLoop();
    int[] recorded = RecordLayout.slots(graph, mode);
    Batches batches =
        pairs == null
            ? null
            : recorded.length > 0
                ? Batches.ofRecords(pairs)
                : Batches.of(pairs, mode != PairMode.SHARED, true);
    VectorUnit unit = Simd.WIDTH == 8 ? new Avx512() : new Avx2();
    unit.recorded = recorded;
    BitSet readOfOthers = graph.slots(Op.OTHER, Op.LOOK_UP);
    if (tooMany != null) {
      unit.arguments.orderLike(tooMany, readOfOthers);
    }
    Exits exits = new Exits(unit);
    int body = unit.code.position();
    new LoopWriter(unit, exits, batches, rowBody).write(graph);
    int start = exits.complete(body);
    if (tooMany == null && unit.arguments.overflow()) {
      return write(graph, mode, rowBody, unit.arguments);
    }
    MemorySegment code = NativeCalls.load(unit.code.toBytes());
    return code == null
        ? null
        : new NativeCode(
            code,
            start,
            exits.all,
            unit.arguments,
            readOfOthers,
            unit.frame.size(),
            pairs == null ? null : Batches.taken(batches, mode),
            batches != null && batches.packing() != null);
  }
}
