package dev.mote.kernel;

import dev.mote.kernel.codegen.Twins;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One thread's run of a kernel over some rows, which {@link WarmUp} shares between the twins. */
final class Call implements WarmUp.Loop {
  private static final double[][] NONE = {};

  private final Workspace workspace;
  private @Nullable Twins twins;
  private Kernel.@Nullable Way way;
  private double[][] inputs = NONE;
  private double[][] outputs = NONE;
  private Uniforms uniforms = new Uniforms();
  private NeighbourBlocks blocks = NeighbourBlocks.NONE;

  Call(Workspace workspace) {
    this.workspace = workspace;
  }

  void of(
      Twins twins,
      Kernel.@Nullable Way way,
      double[][] inputs,
      double[][] outputs,
      Uniforms uniforms,
      NeighbourBlocks blocks) {
    this.twins = twins;
    this.way = way;
    this.inputs = inputs;
    this.outputs = outputs;
    this.uniforms = uniforms;
    this.blocks = blocks;
  }

  @Override
  public void run(boolean vector, int from, int to) {
    Twins both = Objects.requireNonNull(twins);
    Objects.requireNonNull(vector ? both.vector() : both.scalar())
        .run(inputs, outputs, uniforms, blocks, from, to, workspace);
    if (vector) {
      ForcedVector.count(way);
    }
  }

  /** The blocks in a range of rows, plus the entries in their lists. */
  @Override
  public long work(int from, int to) {
    int count = Math.ceilDiv(to - from, Simd.WIDTH);
    int first = (from - blocks.firstRow) / Simd.WIDTH;
    return way != null ? count + blocks.entries(first, first + count) : count;
  }
}
