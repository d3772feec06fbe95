package dev.mote.kernel.codegen;

import dev.mote.kernel.Simd;
import dev.mote.kernel.ir.Graph;
import dev.mote.kernel.ir.Loop;
import dev.mote.kernel.ir.Node;
import dev.mote.kernel.ir.Op;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Which method computes each node. The JVM boxes the vectors of a method that is too large to
 * optimise whole, so a large kernel keeps only its loops in the main method, and calls parts that
 * pass values through scratch memory.
 */
final class Layout {
  /** The most nodes in a kernel of one method. */
  private static final int WHOLE = 220;

  /** The most nodes in a part, which also loads what it needs from the others. */
  private static final int PART = 100;

  /** What going lane by lane weighs, in nodes. */
  private static final int LANEWISE = 8;

  /** One method. The first is the main one. */
  static final class Method {
    final int number;

    /** For a part: the nodes that it runs, which follow each other in one loop's body. */
    final List<Node> nodes = new ArrayList<>();

    /** Every node in it, at any depth. */
    final List<Node> all = new ArrayList<>();

    private int weight;

    private Method(int number) {
      this.number = number;
    }
  }

  final Graph graph;
  final List<Method> methods = new ArrayList<>();
  private final Map<Node, Method> homes = new HashMap<>();
  private final Map<Node, Integer> offsets = new HashMap<>();

  /** Scratch starts with the operands of whatever goes lane by lane, a vector each. */
  private int scratchLength = 3 * Simd.WIDTH;

  Layout(Graph graph) {
    this.graph = graph;
    Method main = newMethod();
    if (weight(graph.top().node) <= WHOLE) {
      settle(graph.top().node, main);
    } else {
      split(graph.top(), main);
    }
    for (Method method : methods) {
      for (Node node : method.all) {
        if (node.op == Op.BIRTH) {
          scratchLength = Math.max(scratchLength, node.operands().size() * Simd.WIDTH);
        }
      }
    }
    methods.forEach(this::share);
  }

  int scratchLength() {
    return scratchLength;
  }

  Method home(Node node) {
    return homes.getOrDefault(node, methods.getFirst());
  }

  /** Where in scratch other methods find a node, or −1 if none needs it. */
  int offset(Node node) {
    return offsets.getOrDefault(node, -1);
  }

  int weight(Node node) {
    if (node.op != Op.LOOP) {
      return switch (node.op) {
        case CALL, ELEMENT, LOOK_UP, ROW_OF, FAIL -> LANEWISE;
        case BIRTH -> LANEWISE + node.operands().size();
        default -> 1;
      };
    }
    Loop loop = graph.loop(node);
    int weight = 1 + loop.carried().size();
    for (Node inner : loop.body()) {
      weight += weight(inner);
    }
    return weight;
  }

  private Method newMethod() {
    methods.add(new Method(methods.size()));
    return methods.getLast();
  }

  private void split(Loop loop, Method main) {
    claimHead(loop, main);
    Method part = null;
    for (Node node : loop.body()) {
      int weight = weight(node);
      if (node.op == Op.GUARD) {
        settle(node, main);
        part = null;
      } else if (node.op == Op.LOOP && weight > PART) {
        split(graph.loop(node), main);
        part = null;
      } else {
        if (part == null || part.weight + weight > PART) {
          part = newMethod();
        }
        part.weight += weight;
        part.nodes.add(node);
        settle(node, part);
      }
    }
  }

  private void settle(Node node, Method method) {
    if (node.op == Op.LOOP) {
      Loop loop = graph.loop(node);
      claimHead(loop, method);
      loop.body().forEach(inner -> settle(inner, method));
    } else {
      claim(node, method);
    }
  }

  private void claimHead(Loop loop, Method method) {
    claim(loop.node, method);
    claim(loop.counter, method);
    loop.carried().forEach(carried -> claim(carried, method));
  }

  private void claim(Node node, Method method) {
    homes.put(node, method);
    method.all.add(node);
  }

  /** Finds room for the values that a method takes from others. */
  private void share(Method method) {
    for (Node node : method.all) {
      for (Node used : uses(node)) {
        boolean foreign = !used.isConstant() && used.op != Op.LOOP && !home(used).equals(method);
        if (foreign && offsets.putIfAbsent(used, scratchLength) == null) {
          scratchLength += Simd.WIDTH;
        }
      }
    }
  }

  private List<Node> uses(Node node) {
    if (node.op != Op.LOOP) {
      return node.operands();
    }
    Loop loop = graph.loop(node);
    return List.of(loop.kind == Loop.Kind.NEIGHBOURS ? node.scope.counter : loop.again());
  }
}
