package dev.mote.kernel.backend.x86;

import dev.mote.kernel.backend.MachineCode;
import dev.mote.kernel.call.NeighbourBlocks;
import dev.mote.kernel.call.Uniforms;
import dev.mote.kernel.call.Workspace;
import dev.mote.kernel.ir.Graph;
import dev.mote.kernel.ir.Node;
import dev.mote.kernel.ir.Op;
import java.util.ArrayList;
import java.util.List;

/**
 * A kernel over rows with more arrays than a call can pass, as several that each write some of its
 * outputs. That spares copying the arrays.
 */
record SplitRows(List<NativeCode> parts) implements MachineCode {
  /** Each part works out anew what it shares with others, which may add this much to the work. */
  private static final double MOST_WORK = 1.5;

  /** The header and the uniforms take two. */
  private static final int MOST_ARRAYS = ArrayArguments.MOST - 2;

  /** The nodes of each part. There are none if it is not worth splitting. */
  static List<List<Node>> bodies(Graph graph) {
    List<Node> body =
        graph.top().body().stream()
            .filter(node -> node.op == Op.LOOP)
            .flatMap(node -> graph.loop(node).body().stream())
            .toList();
    List<Node> stores = VectorValues.effects(body);
    if (arrays(body) <= MOST_ARRAYS
        || !stores.stream().allMatch(node -> node.op == Op.STORE)
        || body.stream().anyMatch(node -> Exits.SERVED.contains(node.op))) {
      return List.of();
    }
    List<List<Node>> bodies = new ArrayList<>();
    long work = 0;
    for (int from = 0, to; from < stores.size(); from = to) {
      to = Math.min(stores.size(), from + MOST_ARRAYS);
      List<Node> part = VectorValues.leadingTo(body, stores.subList(from, to));
      while (arrays(part) > MOST_ARRAYS && to > from + 1) {
        to = from + (to - from) * 7 / 8;
        part = VectorValues.leadingTo(body, stores.subList(from, to));
      }
      work += part.size();
      if (arrays(part) > MOST_ARRAYS || work > MOST_WORK * body.size()) {
        return List.of();
      }
      bodies.add(part);
    }
    return bodies;
  }

  private static long arrays(List<Node> nodes) {
    return nodes.stream()
        .filter(node -> node.op == Op.OWN || node.op == Op.STORE || node.op == Op.ELEMENT)
        .map(node -> List.of(node.op, (int) node.detail))
        .distinct()
        .count();
  }

  @Override
  public boolean vectorised() {
    return true;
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
    for (int i = 0; i < parts.size(); i++) {
      parts.get(i).run(inputs, outputs, uniforms, blocks, from, to, workspace);
    }
  }
}
