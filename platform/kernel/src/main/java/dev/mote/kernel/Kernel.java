package dev.mote.kernel;

import dev.mote.kernel.codegen.PairCost;
import dev.mote.kernel.codegen.Twin;
import dev.mote.kernel.codegen.Twins;
import dev.mote.kernel.ir.Graph;
import dev.mote.kernel.ir.Loop;
import dev.mote.kernel.ir.Node;
import dev.mote.kernel.lowering.Frame;
import java.util.BitSet;
import java.util.EnumMap;
import java.util.Map;
import java.util.function.Function;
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

  /** How a pair kernel takes its neighbours. Each way gives the same bits. */
  public enum Way {
    /** One neighbour meets all lanes. */
    SHARED,
    /** The same, but the law runs only for the pairs in range, packed into full vectors. */
    PACKED,
    /** From lists in which each row has neighbours of its own. */
    PER_LANE
  }

  private final Twins twins;

  /** The way that the code really takes, or null if it visits no pairs. */
  private final @Nullable Way taken;

  private final PairCost cost;
  private final BitSet reads = new BitSet();
  private final BitSet readsOfOthers = new BitSet();
  private final Function<Way, Kernel> compile;
  private final Map<Way, Kernel> ways = new EnumMap<>(Way.class);

  private Kernel(Program program, Purpose purpose, boolean shift, boolean vector, Way way) {
    Graph graph = Frame.lower(program.recording(), purpose, shift, way == Way.PER_LANE);
    twins = Twins.of(graph, vector && Simd.AVAILABLE, way == Way.PACKED);
    Way possible = way == Way.PACKED && !twins.packs() ? Way.SHARED : way;
    taken = program.recording().kind().isPair() ? possible : null;
    cost = PairCost.of(graph);
    noteReads(graph, graph.top());
    compile = other -> new Kernel(program, purpose, shift, vector, other);
  }

  /**
   * Generates the code, or finds it among that of recent kernels.
   *
   * @param shift whether a potential's energy is measured from its value at the range
   * @param vector whether to use SIMD, if there is any
   * @throws dev.mote.api.expr.NotCompilable if the program is too large
   */
  public static Kernel compile(Program program, Purpose purpose, boolean shift, boolean vector) {
    return new Kernel(program, purpose, shift, vector, Way.SHARED);
  }

  /** The same pair kernel, which {@link #compile} gives as {@link Way#SHARED}, in any way. */
  public Kernel by(Way way) {
    return way == Way.SHARED ? this : ways.computeIfAbsent(way, compile);
  }

  public PairCost cost() {
    return cost;
  }

  private void noteReads(Graph graph, Loop loop) {
    for (Node node : loop.body()) {
      switch (node.op) {
        case OWN -> reads.set((int) node.detail);
        case OTHER, LOOK_UP -> readsOfOthers.set((int) node.detail);
        case LOOP -> noteReads(graph, graph.loop(node));
        default -> {}
      }
    }
  }

  /** Whether it needs the input in a slot. */
  public boolean reads(int slot) {
    return reads.get(slot) || readsOfOthers.get(slot);
  }

  /** Whether an input may be just {@link Slots#CONSTANT_LENGTH} copies of one value. */
  public boolean takesConstant(int slot) {
    return !readsOfOthers.get(slot);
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
    if (vector != null && row < to) {
      workspace.call.of(twins, taken, inputs, outputs, uniforms, blocks);
      twins.warmUp().run(workspace.call, row, to, (taken == null ? 2 : 1) * Simd.WIDTH);
    }
  }
}
