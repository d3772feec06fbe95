package dev.mote.kernel;

import dev.mote.kernel.codegen.Twin;
import dev.mote.kernel.codegen.Twins;
import dev.mote.kernel.ir.Graph;
import dev.mote.kernel.ir.Loop;
import dev.mote.kernel.ir.Node;
import dev.mote.kernel.lowering.Frame;
import java.util.BitSet;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The generated code of a program. It holds no world, and threads may share it. */
public final class Kernel {
  /** What a kernel gives. */
  public enum Purpose {
    /** Every field that the program writes, and {@link Slots#REMOVED} if it removes. */
    ACT,
    /** For a pair force or a law: only {@link Slots#ENERGY} and {@link Slots#VIRIAL}. */
    MEASURE
  }

  private final Twins twins;
  private final boolean pairs;

  private final PairCost cost;
  private final BitSet reads = new BitSet();
  private final Supplier<Kernel> compilePerLane;
  private @Nullable Kernel perLane;

  private Kernel(Program program, Purpose purpose, boolean shift, boolean vector, boolean lanes) {
    Graph graph = Frame.lower(program.recording(), purpose, shift, lanes);
    twins = Twins.of(graph, vector && Simd.AVAILABLE);
    pairs = program.recording().kind().isPair();
    cost = PairCost.of(graph);
    noteReads(graph, graph.top());
    compilePerLane = () -> new Kernel(program, purpose, shift, vector, true);
  }

  /**
   * Generates the code, or finds it among that of recent kernels.
   *
   * @param shift whether a potential's energy is measured from its value at the range
   * @param vector whether to use SIMD, if there is any
   * @throws dev.mote.api.expr.NotCompilable if the program is too large
   */
  public static Kernel compile(Program program, Purpose purpose, boolean shift, boolean vector) {
    return new Kernel(program, purpose, shift, vector, false);
  }

  /** The same pair kernel, for lists in which each row has neighbours of its own. */
  public Kernel perLane() {
    if (perLane == null) {
      perLane = compilePerLane.get();
    }
    return perLane;
  }

  /**
   * The cycles that {@link #perLane} saves for each shared entry, if it has this share of rounds.
   */
  public double savingPerLane(double share) {
    return vectorised() ? cost.shared() - share * cost.perLane() : 0;
  }

  private void noteReads(Graph graph, Loop loop) {
    for (Node node : loop.body()) {
      switch (node.op) {
        case OWN, OTHER, LOOK_UP -> reads.set((int) node.detail);
        case LOOP -> noteReads(graph, graph.loop(node));
        default -> {}
      }
    }
  }

  /** Whether it needs the input in a slot. */
  public boolean reads(int slot) {
    return reads.get(slot);
  }

  /** Whether it runs as SIMD code once it is warm. */
  public boolean vectorised() {
    return twins.vector() != null;
  }

  /**
   * Works on the rows from {@code from} up to {@code to}, and may overwrite the rest of the last
   * block in the outputs. Arrays are indexed by {@link Slots}. An output may be its input's array,
   * unless other particles read it. It allocates nothing once it is warm.
   */
  public void run(
      double[][] inputs,
      double[][] outputs,
      Uniforms uniforms,
      NeighbourBlocks blocks,
      int from,
      int to,
      Workspace workspace) {
    if (workspace.scratch.length < twins.scratchLength()) {
      workspace.scratch = new double[twins.scratchLength()];
    }
    Twin vector = twins.vector();
    int row = vector == null ? to : Math.min(to, Math.ceilDiv(from, Simd.WIDTH) * Simd.WIDTH);
    if (from < row) {
      twins.scalar().run(inputs, outputs, uniforms, blocks, from, row, workspace);
    }
    WarmUp warmUp = twins.warmUp();
    while (vector != null && row < to) {
      boolean warm = warmUp.warm();
      boolean young = !warm && warmUp.young();
      boolean probe = !warm && !young && warmUp.tryVector();
      // Many short calls get a method optimised sooner than a few long ones.
      int end = probe || young ? Math.min(to, row + (pairs ? 1 : 2) * Simd.WIDTH) : to;
      long work = work(blocks, row, end);
      long start = System.nanoTime();
      if (warm || probe) {
        vector.run(inputs, outputs, uniforms, blocks, row, end, workspace);
        warmUp.vectorTook(System.nanoTime() - start, work);
      } else {
        twins.scalar().run(inputs, outputs, uniforms, blocks, row, end, workspace);
        warmUp.scalarTook(System.nanoTime() - start, work);
      }
      row = end;
    }
  }

  /** The blocks in a range of rows, plus the entries in their lists. */
  private long work(NeighbourBlocks blocks, int from, int to) {
    int count = Math.ceilDiv(to - from, Simd.WIDTH);
    if (!pairs) {
      return count;
    }
    int first = (from - blocks.firstRow) / Simd.WIDTH;
    return count + blocks.entries(first, first + count);
  }
}
