package dev.mote.kernel.backend.jvm;

import dev.mote.kernel.backend.MachineCode;
import dev.mote.kernel.call.NeighbourBlocks;
import dev.mote.kernel.call.Uniforms;

/** What generated classes implement. */
interface GeneratedCode {
  /** As {@link MachineCode#run}, and for vectors with whole blocks. */
  void run(
      double[][] inputs,
      double[][] outputs,
      Uniforms uniforms,
      NeighbourBlocks blocks,
      int from,
      int to,
      Scratch scratch);
}
