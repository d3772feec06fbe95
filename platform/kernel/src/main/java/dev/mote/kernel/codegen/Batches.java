package dev.mote.kernel.codegen;

import dev.mote.kernel.ir.Loop;
import dev.mote.kernel.ir.Node;
import dev.mote.kernel.ir.Op;
import dev.mote.kernel.ir.Type;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Cuts a pair loop into several, each of which does a few nodes for a whole batch of neighbours. A
 * processor overlaps the rounds of a short loop, but in a long one it waits for each result in
 * turn.
 */
final class Batches {
  /**
   * The nodes of one short loop.
   *
   * @param key if all that they take from q is this one value, such as its type; neighbours that
   *     share it then share the results
   */
  record Batch(List<Node> nodes, @Nullable Node key) {}

  /** A loop of up to this many nodes is left whole. */
  private static final int SHORT = 40;

  private static final int NODES_IN_EACH = 14;

  private Batches() {}

  /** In the order in which they run. The nodes that are left stay in the loop itself. */
  static List<Batch> of(Loop loop) {
    List<Node> free = independent(loop);
    for (Node key : free) {
      List<Node> keyed = key.op == Op.OTHER && !key.varying ? following(key, free) : List.of();
      if (keyed.stream().anyMatch(node -> node.op == Op.ELEMENT && node.varying)) {
        return List.of(new Batch(keyed, key));
      }
    }
    List<Batch> batches = new ArrayList<>();
    if (work(free) > SHORT) {
      int count = Math.ceilDiv(work(free), NODES_IN_EACH);
      // The last stays with the sums, which are few.
      for (; count > 1; count--) {
        List<Node> head = free.subList(0, cut(free, loop, work(free) / count));
        batches.add(new Batch(List.copyOf(head), null));
        head.clear();
      }
    }
    return batches;
  }

  /** The values that need nothing from earlier neighbours. */
  private static List<Node> independent(Loop loop) {
    Set<Node> known = new HashSet<>(List.of(loop.counter));
    return closure(loop.body(), loop, known);
  }

  private static List<Node> following(Node key, List<Node> free) {
    List<Node> nodes = closure(free, key.scope, new HashSet<>(List.of(key)));
    nodes.addFirst(key);
    return nodes;
  }

  private static List<Node> closure(List<Node> nodes, Loop loop, Set<Node> known) {
    List<Node> found = new ArrayList<>();
    for (Node node : nodes) {
      if (node.type != Type.NOTHING
          && node.operands().stream()
              .allMatch(operand -> operand.scope.depth < loop.depth || known.contains(operand))) {
        known.add(node);
        found.add(node);
      }
    }
    return found;
  }

  private static boolean isWork(Node node) {
    return node.varying && node.op != Op.SPREAD && node.op != Op.TO_BITS && node.op != Op.FROM_BITS;
  }

  private static int work(List<Node> nodes) {
    return (int) nodes.stream().filter(Batches::isWork).count();
  }

  /** Near a given amount of work, the place across which the fewest values must be handed. */
  private static int cut(List<Node> free, Loop loop, int wanted) {
    int best = 1;
    int leastCost = Integer.MAX_VALUE;
    for (int place = 1; place < free.size(); place++) {
      List<Node> head = free.subList(0, place);
      int off = work(head) - wanted;
      if (off > wanted / 2) {
        break;
      }
      Set<Node> own = Set.copyOf(head);
      long handed =
          loop.body().stream()
              .filter(node -> !own.contains(node))
              .flatMap(node -> node.operands().stream())
              .filter(own::contains)
              .distinct()
              .count();
      int cost = 3 * (int) handed + Math.abs(off);
      if (off >= -wanted / 2 && cost < leastCost) {
        leastCost = cost;
        best = place;
      }
    }
    return best;
  }
}
