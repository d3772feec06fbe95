package dev.mote.kernel.backend.x86;

import dev.mote.kernel.ir.Node;
import dev.mote.kernel.ir.Op;
import dev.mote.kernel.ir.Type;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Reorders the nodes of a loop so that independent chains of operations alternate. A graph lists
 * each chain whole, and a processor looks too short a way ahead to find the next one by itself.
 */
final class ListScheduler {
  /** In cycles: the wait for an operand that the processor's own reordering hides. */
  private static final int HIDDEN = 8;

  /** How many nodes ahead it looks for one that is ready. */
  private static final int WINDOW = 600;

  /**
   * No node moves forward while so many values are live. With AVX2 that spills some, and still
   * pays.
   */
  private static final int MOST_LIVE = 26;

  /** The nodes that have no place yet, with the first at the end. */
  private final List<Node> left;

  private final List<Node> order = new ArrayList<>();

  /** The cycle at which each node's value is ready. It is infinite until the node has its place. */
  private final Map<Node, Double> ready = new HashMap<>();

  private final Map<Node, Integer> readsLeft = new HashMap<>();
  private double clock;
  private int live;

  private ListScheduler(List<Node> nodes) {
    left = new ArrayList<>(nodes.reversed());
    for (Node node : nodes) {
      ready.put(node, Double.POSITIVE_INFINITY);
      VectorValues.readBy(node).forEach(value -> readsLeft.merge(value, 1, Integer::sum));
    }
  }

  /** Effects and calls of Java keep their order. A body with a loop inside stays as it is. */
  static List<Node> order(List<Node> nodes) {
    if (nodes.stream().anyMatch(node -> node.op == Op.LOOP)) {
      return nodes;
    }
    ListScheduler scheduler = new ListScheduler(nodes);
    while (!scheduler.left.isEmpty()) {
      scheduler.place(scheduler.live < MOST_LIVE ? scheduler.choose() : scheduler.left.size() - 1);
    }
    return scheduler.order;
  }

  /** The first node that need not wait, or else the one that waits least. */
  private int choose() {
    int best = left.size() - 1;
    double earliest = start(left.get(best));
    for (int index = best - 1;
        index >= Math.max(0, left.size() - WINDOW) && earliest > clock + HIDDEN;
        index--) {
      Node node = left.get(index);
      boolean stays =
          node.type == Type.NOTHING || node.op == Op.ELEMENT || Exits.SERVED.contains(node.op);
      if (!stays && start(node) < earliest) {
        best = index;
        earliest = start(node);
      }
    }
    return best;
  }

  private double start(Node node) {
    double start = 0;
    for (Node operand : node.operands()) {
      start = Math.max(start, ready.getOrDefault(VectorValues.of(operand), 0.0));
    }
    return start;
  }

  private void place(int index) {
    Node node = left.remove(index);
    order.add(node);
    double start = start(node);
    clock = Math.max(clock, start - HIDDEN) + (VectorValues.isOwn(node) ? 0.5 : 0);
    ready.put(node, Math.max(start, clock) + latency(node));
    live += VectorValues.isOwn(node) && node.type != Type.NOTHING ? 1 : 0;
    for (Node value : VectorValues.readBy(node)) {
      live -= readsLeft.merge(value, -1, Integer::sum) == 0 && ready.containsKey(value) ? 1 : 0;
    }
    // Elements of a table that lie together are loaded at once.
    if (index > 0 && left.get(index - 1).readsAfter(node)) {
      place(index - 1);
    }
  }

  private static int latency(Node node) {
    return switch (node.op) {
      case BITS_ADD, BITS_AND, BITS_OR, BITS_XOR, SHIFT_LEFT, SHIFT_RIGHT, NEGATE, ABS, SELECT -> 1;
      case FLOOR -> 8;
      case BITS_MULTIPLY -> 15;
      case DIVIDE -> 20;
      case SQRT, ELEMENT, LOOK_UP -> 30;
      default -> 4;
    };
  }
}
