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
import org.jspecify.annotations.Nullable;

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

  /** The neighbours in a batch. What its loops hand on should stay in the nearest cache. */
  static final int BATCH = 1024 / Simd.WIDTH;

  /** One value for a whole batch, and a little more so that they fall on different cache sets. */
  private static final int PLANE = (BATCH + 6) * Simd.WIDTH;

  /** One method. The first is the main one. */
  static final class Method {
    final int number;

    /** For a part: the nodes that it runs, which follow each other in one loop's body. */
    final List<Node> nodes = new ArrayList<>();

    /** Every node in it, at any depth. */
    final List<Node> all = new ArrayList<>();

    /** If it runs its nodes for a batch of neighbours: the loop that it was cut from. */
    @Nullable Loop batchOf;

    /** As in {@link Batches.Batch}. */
    @Nullable Node key;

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

  private int firstPlane;

  Layout(Graph graph, boolean batched) {
    this.graph = graph;
    Method main = newMethod();
    if (batched) {
      batch(graph.top());
    }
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
    methods.forEach(method -> share(method, false));
    firstPlane = scratchLength;
    methods.forEach(method -> share(method, true));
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

  /** Whether an offset is that of a batch's first neighbour, whom the others follow. */
  boolean isPlane(int offset) {
    return offset >= firstPlane;
  }

  /** The methods that the pair loop was cut into, if any. The last carries its values on. */
  List<Method> batches() {
    return methods.stream().filter(method -> method.batchOf != null).toList();
  }

  int weight(Node node) {
    if (home(node).batchOf != null) {
      return 0;
    }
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

  /** The rest of the loop gets a method too, since a call anywhere near it would cost registers. */
  private void batch(Loop loop) {
    List<Batches.Batch> batches = loop.isOverPairs() ? Batches.of(loop) : List.of();
    List<Node> rest = new ArrayList<>(loop.body());
    batches.forEach(batch -> rest.removeAll(batch.nodes()));
    if (!batches.isEmpty() && rest.stream().mapToInt(this::weight).sum() <= PART) {
      batches.forEach(batch -> newBatch(loop, batch.nodes()).key = batch.key());
      newBatch(loop, rest);
    }
    loop.body().stream()
        .filter(node -> node.op == Op.LOOP)
        .forEach(node -> batch(graph.loop(node)));
  }

  private Method newBatch(Loop loop, List<Node> nodes) {
    Method method = newMethod();
    method.nodes.addAll(nodes);
    nodes.forEach(node -> settle(node, method));
    method.batchOf = loop;
    return method;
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
    if (home(node).batchOf != null) {
      return;
    }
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
  private void share(Method method, boolean planes) {
    List<Node> uses = new ArrayList<>();
    method.all.forEach(node -> uses.addAll(uses(node)));
    if (method.batchOf != null) {
      uses.removeIf(method.batchOf.counter::equals);
      if (method.equals(batches().getLast())) {
        method
            .batchOf
            .carried()
            .forEach(carried -> uses.addAll(List.of(carried, carried.operand(1))));
      }
    }
    for (Node used : uses) {
      boolean foreign = !used.isConstant() && used.op != Op.LOOP && !home(used).equals(method);
      if (foreign
          && planes == (home(used).batchOf != null)
          && offsets.putIfAbsent(used, scratchLength) == null) {
        scratchLength += planes ? PLANE : Simd.WIDTH;
      }
    }
  }

  private List<Node> uses(Node node) {
    if (node.op == Op.CARRIED && node.scope.isOverPairs() && !batches().isEmpty()) {
      return List.of(node.operand(0));
    }
    if (node.op != Op.LOOP) {
      return node.operands();
    }
    Loop loop = graph.loop(node);
    return List.of(loop.isOverPairs() ? node.scope.counter : loop.again());
  }
}
