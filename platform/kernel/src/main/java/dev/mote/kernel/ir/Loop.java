package dev.mote.kernel.ir;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A scope whose nodes run once a round. */
public final class Loop {
  /** What it repeats over. */
  public enum Kind {
    /** The outermost scope, which runs once a call. */
    ONCE,
    ROWS,
    /** Over a block's list: one neighbour meets all lanes. */
    NEIGHBOURS,
    /** Over lists in which each lane has a neighbour of its own. */
    LANE_NEIGHBOURS,
    /** It runs once, and again for as long as {@link Loop#again} holds in any lane. */
    FORMULA
  }

  public final Kind kind;
  public final int depth;

  /** The node that runs it, in the scope around it. */
  public final Node node;

  public final Node counter;

  final Graph graph;

  /** What must run each round, in this order, whether or not a value needs it. */
  final List<Node> pinned = new ArrayList<>();

  final List<Node> carried = new ArrayList<>();
  final List<Node> body = new ArrayList<>();
  Node again;

  Loop(Graph graph, Kind kind, @Nullable Loop parent, int number) {
    this.graph = graph;
    this.kind = kind;
    this.depth = parent == null ? 0 : parent.depth + 1;
    this.node = new Node(Op.LOOP, number, parent == null ? this : parent, false);
    this.counter = new Node(Op.COUNTER, 0, this, kind == Kind.LANE_NEIGHBOURS);
    this.again = new Node(Op.BOOLEAN, 0, this, false);
  }

  public boolean isOverPairs() {
    return kind == Kind.NEIGHBOURS || kind == Kind.LANE_NEIGHBOURS;
  }

  /** Starts a loop inside this one, after all that is pinned here so far. */
  public Loop nest(Kind inner) {
    Loop loop = graph.newLoop(inner, this);
    pinned.add(loop.node);
    return loop;
  }

  /** A value that stays as it is from round to round, until {@link #handOn} is called. */
  public Node carry(Node first) {
    Node value = new Node(Op.CARRIED, 0, this, true, first, first);
    carried.add(value);
    return value;
  }

  /** Sets what a carried value is in the next round, and gives what it is after the last. */
  public Node handOn(Node value, Node next) {
    value.operands[1] = next;
    return result(value);
  }

  /** What a carried value is after the last round. */
  public Node result(Node value) {
    return new Node(Op.RESULT, 0, node.scope, true, node, value);
  }

  public void repeatWhere(Node condition) {
    again = condition;
  }

  public Node again() {
    return again;
  }

  /** Has a value computed before anything that is pinned later. */
  public void pin(Node value) {
    pinned.add(value);
  }

  public Node effect(Op op, long detail, Node... operands) {
    pinned.add(new Node(op, detail, this, true, operands));
    return pinned.getLast();
  }

  /** Once scheduled: the carried values that are needed. */
  public List<Node> carried() {
    return carried;
  }

  /** Once scheduled: the nodes of one round, in order. */
  public List<Node> body() {
    return body;
  }
}
