package dev.mote.kernel.backend.jvm;

import dev.mote.kernel.backend.Batches;
import dev.mote.kernel.backend.KeyCache;
import dev.mote.kernel.backend.LaneMemory;
import dev.mote.kernel.call.NeighbourBlocks;
import dev.mote.kernel.call.Uniforms;
import dev.mote.kernel.call.Workspace;
import dev.mote.kernel.cpu.ForcedVector;
import dev.mote.kernel.cpu.Simd;
import dev.mote.kernel.cpu.WarmUp;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One thread's memory for generated code, and the arguments of its present call, which {@link
 * WarmUp} shares between the scalar and the vector class.
 */
final class Scratch extends LaneMemory implements WarmUp.Loop {
  private static final double[][] NONE = {};

  final KeyCache keys = new KeyCache();

  /** Where a batch ended: at its last entry, or at one whose key was not known. */
  int stoppedAt;

  /** How many of its pairs are in range, if it packs them. */
  int packed;

  /** For each of its entries, a bit for each lane that is in range. */
  final long[] inRange = new long[Batches.MOST_PACKED];

  private @Nullable JvmCode code;
  private double[][] inputs = NONE;
  private double[][] outputs = NONE;
  private Uniforms uniforms = new Uniforms();
  private NeighbourBlocks blocks = NeighbourBlocks.NONE;

  private Scratch(Workspace workspace) {
    super(workspace);
  }

  static Scratch of(Workspace workspace, int length) {
    Scratch scratch = workspace.scratch instanceof Scratch known ? known : new Scratch(workspace);
    workspace.scratch = scratch;
    scratch.reserve(length);
    return scratch;
  }

  void bind(
      JvmCode code,
      double[][] inputs,
      double[][] outputs,
      Uniforms uniforms,
      NeighbourBlocks blocks) {
    this.code = code;
    this.inputs = inputs;
    this.outputs = outputs;
    this.uniforms = uniforms;
    this.blocks = blocks;
  }

  @Override
  public void run(boolean vector, int from, int to) {
    JvmCode both = Objects.requireNonNull(code);
    Objects.requireNonNull(vector ? both.vector() : both.scalar())
        .run(inputs, outputs, uniforms, blocks, from, to, this);
    if (vector) {
      ForcedVector.count(both.mode());
    }
  }

  /** The blocks in a range of rows, plus the entries in their lists. */
  @Override
  public long work(int from, int to) {
    int count = Math.ceilDiv(to - from, Simd.WIDTH);
    int first = (from - blocks.firstRow) / Simd.WIDTH;
    return Objects.requireNonNull(code).mode() != null
        ? count + blocks.entries(first, first + count)
        : count;
  }
}
