package dev.mote.kernel.backend;

import dev.mote.kernel.cpu.PairMode;
import dev.mote.kernel.ir.Graph;

/** A way to turn a scheduled graph into code. Every back end gives the same bits. */
public interface Backend {
  /**
   * Generates the code, or finds it among that of recent graphs.
   *
   * @param vector whether to use SIMD, if there is any
   * @throws dev.mote.api.expr.NotCompilable if the graph is too large
   */
  MachineCode compile(Graph graph, boolean vector, PairMode mode);
}
