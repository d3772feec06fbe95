package dev.mote.kernel;

import dev.mote.kernel.ir.Graph;
import dev.mote.kernel.ir.Loop;
import dev.mote.kernel.ir.Node;
import dev.mote.kernel.ir.Op;

/**
 * Roughly, the cycles in one round of a pair loop. They choose between two ways to the same bits.
 *
 * @param shared when one neighbour meets all lanes
 * @param perLane when each lane fetches a neighbour of its own
 */
record PairCost(double shared, double perLane) {
  private static final double FETCH = 0.8 * Simd.WIDTH;
  private static final double LANE_BY_LANE = 10.0 * Simd.WIDTH;

  static PairCost of(Graph graph) {
    return of(graph, graph.top(), false);
  }

  private static PairCost of(Graph graph, Loop loop, boolean inPairs) {
    double shared = 0;
    double perLane = 0;
    for (Node node : loop.body()) {
      if (node.op == Op.LOOP) {
        Loop inner = graph.loop(node);
        PairCost cost = of(graph, inner, inPairs || inner.kind == Loop.Kind.NEIGHBOURS);
        shared += cost.shared;
        perLane += cost.perLane;
      } else if (inPairs) {
        double cycles = cycles(node.op);
        // Tables by type are read once for many shared neighbours.
        shared += node.varying && node.op != Op.ELEMENT ? cycles : 0;
        perLane += node.op == Op.OTHER || node.op == Op.OTHER_ROW ? FETCH : cycles;
      }
    }
    return new PairCost(shared, perLane);
  }

  private static double cycles(Op op) {
    return switch (op) {
      case SPREAD, GUARD, TO_BITS, FROM_BITS -> 0;
      case SQRT -> 7;
      case DIVIDE, BITS_MULTIPLY -> 3;
      case CALL, ELEMENT, LOOK_UP, ROW_OF -> LANE_BY_LANE;
      default -> 0.55;
    };
  }
}
