package dev.mote.kernel.codegen;

import dev.mote.kernel.NeighbourBlocks;
import dev.mote.kernel.Uniforms;
import dev.mote.kernel.Workspace;

/** What generated classes implement. */
public interface Twin {
  /**
   * As {@link dev.mote.kernel.Kernel#run}, with scratch in place and, for vectors, whole blocks.
   */
  void run(
      double[][] inputs,
      double[][] outputs,
      Uniforms uniforms,
      NeighbourBlocks blocks,
      int from,
      int to,
      Workspace workspace);
}
