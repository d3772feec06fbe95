package dev.mote.kernel.backend;

import dev.mote.kernel.call.CompactMemory;
import dev.mote.kernel.call.NeighbourBlocks;
import dev.mote.kernel.call.Slots;
import dev.mote.kernel.call.Uniforms;
import dev.mote.kernel.call.Workspace;

/** What a back end makes of a graph. It holds no world, and threads may share it. */
public interface MachineCode {
  /** Whether it has SIMD code, which it runs once that is warm. */
  boolean vectorised();

  /** Whether its SIMD code has had time enough to get warm, and still loses to its scalar code. */
  default boolean staysScalar() {
    return false;
  }

  /** Whether it reads and writes pair memory in the form of {@link CompactMemory}. */
  default boolean compactsMemory() {
    return false;
  }

  /**
   * Works on the rows from {@code from} up to {@code to}, and may overwrite the rest of the last
   * block in the outputs. Arrays are indexed by {@link Slots}. An output may be its input's array,
   * unless other particles or outputs depend on it. It allocates nothing once it is warm.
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
