package dev.mote.kernel;

import dev.mote.kernel.backend.Backend;
import dev.mote.kernel.backend.MachineCode;
import dev.mote.kernel.backend.PairCost;
import dev.mote.kernel.backend.RecordLayout;
import dev.mote.kernel.backend.jvm.JvmBackend;
import dev.mote.kernel.backend.jvm.TurnCode;
import dev.mote.kernel.backend.x86.X86Backend;
import dev.mote.kernel.call.Iteration;
import dev.mote.kernel.call.NeighbourBlocks;
import dev.mote.kernel.call.Purpose;
import dev.mote.kernel.call.Slots;
import dev.mote.kernel.call.Uniforms;
import dev.mote.kernel.call.Workspace;
import dev.mote.kernel.cpu.PairMode;
import dev.mote.kernel.cpu.Simd;
import dev.mote.kernel.ir.Graph;
import dev.mote.kernel.ir.Op;
import dev.mote.kernel.passes.RowLowering;
import dev.mote.kernel.recording.Recording;
import java.util.BitSet;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.Map;
import java.util.function.BiFunction;

/** The generated code of a program. It holds no world, and threads may share it. */
public final class Kernel implements MachineCode {

  /**
   * The one place where a back end is chosen. {@code -Dmote.backend=jvm} rules machine code out.
   */
  private static final Backend BACKEND =
      "jvm".equals(System.getProperty("mote.backend"))
          ? new JvmBackend()
          : X86Backend.before(new JvmBackend());

  private final MachineCode code;

  private final PairMode way;
  private final PairCost cost;
  private final int[] outputSlots;
  private final int[] recordedSlots;
  private final BitSet reads;
  private final BitSet readsOfOthers;
  private final BitSet readsOfEntries;
  private final BiFunction<PairMode, Integer, Kernel> compile;
  private final int excluded;
  private final Map<Integer, Kernel> exclusions = new HashMap<>();
  private final Map<PairMode, Kernel> ways = new EnumMap<>(PairMode.class);

  private Kernel(
      Backend backend,
      Program program,
      Purpose purpose,
      boolean shift,
      boolean vector,
      PairMode way,
      int excluded) {
    Graph graph = new Graph(Simd.FUSED);
    Recording recording = program.recording();
    MachineCode branching =
        recording.iteration() instanceof Iteration.Turns ? TurnCode.of(recording) : null;
    if (branching == null) {
      RowLowering.lower(graph, recording, purpose, shift, way.inLanes(), excluded);
      code = backend.compile(graph, vector && !recording.isSequential(), way);
    } else {
      code = branching;
    }
    this.way = way;
    cost = PairCost.of(graph, backend instanceof X86Backend);
    recordedSlots = RecordLayout.slots(graph, way);
    reads = graph.slots(Op.OWN);
    readsOfOthers = graph.slots(Op.OTHER, Op.LOOK_UP);
    readsOfEntries = graph.slots(Op.ENTRY);
    outputSlots = graph.slots(Op.STORE).stream().toArray();
    this.excluded = excluded;
    compile = (other, ids) -> new Kernel(backend, program, purpose, shift, vector, other, ids);
  }

  /**
   * Generates the code, or finds it among that of recent kernels.
   *
   * @param shift whether a potential's energy is measured from its value at the range
   * @param vector whether to use SIMD, if there is any
   * @throws dev.mote.api.expr.NotCompilable if the program is too large
   */
  public static Kernel compile(Program program, Purpose purpose, boolean shift, boolean vector) {
    return compile(BACKEND, program, purpose, shift, vector);
  }

  static Kernel compile(
      Backend backend, Program program, Purpose purpose, boolean shift, boolean vector) {
    PairMode way = program.recording().usesEntries() ? PairMode.PER_LANE : PairMode.SHARED;
    return new Kernel(backend, program, purpose, shift, vector, way, 0);
  }

  /** Whether this process runs x86-64 machine code of its own, for AVX2 or AVX-512. */
  public static boolean hasMachineCode() {
    return BACKEND instanceof X86Backend;
  }

  /** Whether this process has loaded the compiler for turns, after which it is much quicker. */
  public static boolean hasCompiledTurns() {
    return TurnCode.anyGenerated();
  }

  /** The same pair kernel in another way. One that has values for each entry has only one. */
  public Kernel by(PairMode way) {
    Kernel known = way == PairMode.SHARED || way == this.way ? this : ways.get(way);
    if (known == null) {
      known = compile.apply(way, excluded);
      ways.put(way, known);
    }
    return known;
  }

  /** The same pair kernel without the pairs that some of the {@link Slots#excluded} inputs name. */
  public Kernel excluding(int ids) {
    Kernel known = ids == excluded ? this : exclusions.get(ids);
    if (known == null) {
      known = compile.apply(way, ids);
      exclusions.put(ids, known);
    }
    return known;
  }

  public PairCost cost() {
    return cost;
  }

  /** The slots of the outputs, of which it writes every row. Do not change the array. */
  public int[] outputSlots() {
    return outputSlots;
  }

  /** The inputs that must be in {@link Uniforms#records}, in order. Do not change the array. */
  public int[] recordedSlots() {
    return recordedSlots;
  }

  /** Whether it needs the input in a slot. */
  public boolean reads(int slot) {
    return reads.get(slot) || readsOfOthers.get(slot);
  }

  /** The same for one of the {@link dev.mote.kernel.call.EntrySlots}. */
  public boolean readsEntry(int slot) {
    return readsOfEntries.get(slot);
  }

  /** Whether an input may be just {@link Slots#CONSTANT_LENGTH} copies of one value. */
  public boolean takesConstant(int slot) {
    return !readsOfOthers.get(slot);
  }

  @Override
  public boolean compactsMemory() {
    return code.compactsMemory();
  }

  @Override
  public boolean vectorised() {
    return code.vectorised();
  }

  @Override
  public boolean staysScalar() {
    return code.staysScalar();
  }

  @Override
  public void run(
      double[][] inputs,
      double[][] outputs,
      Uniforms uniforms,
      NeighbourBlocks blocks,
      int from,
      int to,
      Workspace workspace) {
    code.run(inputs, outputs, uniforms, blocks, from, to, workspace);
  }
}
