package dev.mote.kernel.passes;

import dev.mote.kernel.ir.Graph;
import dev.mote.kernel.ir.Loop;
import dev.mote.kernel.ir.Node;
import dev.mote.kernel.ir.Op;
import dev.mote.kernel.passes.maths.RandomNumbers;
import dev.mote.kernel.passes.maths.Rounding;
import dev.mote.kernel.recording.Recording;
import dev.mote.kernel.recording.Region;
import dev.mote.kernel.recording.Step;
import dev.mote.kernel.recording.Term;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/**
 * Lowers a formula's steps for one visit. Every lane computes both sides of a branch; where paths
 * meet, each variable selects the value from the path that the lane took.
 */
final class BodyLowering {
  /** Some lanes that jumped to the end of a region, with their variables at that point. */
  private record Departure(Region target, Node lanes, List<Node> variables) {}

  private final Graph graph;
  private final Region whole;
  private final int idSlot;
  private final VisitNodes visit;
  private final Map<Term, Node> terms = new HashMap<>();
  private final List<Departure> departures = new ArrayList<>();
  private Loop loop;
  private Node[] variables;

  /** The lanes that reach the present step, if they are present at all. */
  private Node active;

  /** A branch in a pair loop costs more than carrying the failure's number to its end. */
  private final boolean defersFailures;

  private Node failure;

  /** Lowers the recording, with its variables starting from these values. */
  BodyLowering(Recording recording, VisitNodes visit, Node[] variables) {
    this.graph = visit.row().graph();
    this.whole = recording.body();
    this.idSlot = recording.iteration().idSlot();
    this.visit = visit;
    this.loop = visit.loop();
    this.variables = variables.clone();
    this.active = graph.truth(true);
    this.defersFailures = loop.isOverPairs() && !recording.loops();
    this.failure = graph.number(0);
    run(whole);
  }

  /** A variable's value at the end. It means nothing in a lane that failed. */
  Node variable(int number) {
    return variables[number];
  }

  /** The lanes that reached a {@code fail}. */
  Node failed() {
    return lanesOf(departures);
  }

  /** In a pair loop with no loop inside: 1 more than the number of the failure reached, or 0. */
  Node deferredFailure() {
    return failure;
  }

  private void run(Region region) {
    for (Step step : region.steps) {
      switch (step) {
        case Term term -> terms.put(term, evaluate(term));
        case Step.Assign assign -> variables[assign.variable()] = valueOf(assign.value());
        case Step.When when -> branch(when);
        case Step.Enter enter when enter.region().repeats -> repeat(enter.region());
        case Step.Enter enter -> block(enter.region());
        case Step.Exit exit -> leave(exit.region());
        case Step.Effect effect -> perform(effect);
      }
    }
  }

  private Node valueOf(Term term) {
    return Objects.requireNonNull(terms.get(term));
  }

  private Node evaluate(Term term) {
    Node[] operands = new Node[term.operands.size()];
    for (int i = 0; i < operands.length; i++) {
      operands[i] = valueOf(term.operands.get(i));
    }
    return switch (term.op) {
      case READ -> variables[(int) term.detail];
      case DISTANCE -> visit.distance();
      case OWN -> graph.make(Op.OWN, term.detail, visit.row());
      case OTHER, ENTRY -> graph.make(term.op, term.detail, visit.loop().counter);
      case NEAREST -> Rounding.nearest(operands[0]);
      case RANDOM -> RandomNumbers.uniform(visit.stream(), nextDraw());
      case GAUSSIAN -> RandomNumbers.gaussian(visit.stream(), nextDraw());
      case APPLY ->
          graph.apply(Node.operator(term.detail), needing(term), operands[0], operands[1]);
      case ROW_OF -> {
        Node where = operands[0].varying ? needing(term) : graph.truth(true);
        yield graph.make(Op.ROW_OF, where, operands[0]);
      }
      case HOST -> callHost(term, operands);
      case LESS, AT_MOST -> compare(term.op, operands[0], operands[1]);
      default -> graph.make(term.op, term.detail, operands);
    };
  }

  private Node callHost(Term term, Node[] arguments) {
    Node[] operands =
        Stream.concat(Stream.of(visit.present().and(active)), Stream.of(arguments))
            .toArray(Node[]::new);
    return active.is(false) ? graph.number(0) : loop.effect(Op.HOST, term.detail, operands);
  }

  private Node needing(Term term) {
    return term.escapes() ? visit.present() : visit.present().and(active);
  }

  private Node nextDraw() {
    Node draw = variables[Recording.DRAWS];
    variables[Recording.DRAWS] = draw.plus(1);
    return draw;
  }

  /** Compares r with a uniform through r², to the same effect, so as to need no square root. */
  private Node compare(Op op, Node a, Node b) {
    Node r = visit.distance();
    if (r.op == Op.SQRT && a.equals(r) && b.scope.depth == 0) {
      return r.operand(0).below(graph.make(Op.SQUARED_BOUND, op == Op.LESS ? 0 : 1, b));
    }
    if (r.op == Op.SQRT && b.equals(r) && a.scope.depth == 0) {
      Node bound = graph.make(Op.SQUARED_BOUND, op == Op.LESS ? 1 : 0, a);
      return graph.make(Op.AT_MOST, bound, r.operand(0));
    }
    return graph.make(op, a, b);
  }

  private void perform(Step.Effect effect) {
    List<Node> operands = new ArrayList<>();
    operands.add(visit.present().and(active));
    operands.add(graph.make(Op.OWN, idSlot, visit.row()));
    effect.values().forEach(value -> operands.add(valueOf(value)));
    if (effect.op() == Op.FAIL && defersFailures) {
      failure = active.select(effect.number() + 1, failure);
    } else if (!active.is(false)) {
      loop.effect(effect.op(), effect.number(), operands.toArray(new Node[0]));
    }
    if (effect.op() == Op.FAIL) {
      leave(whole);
    }
  }

  private void leave(Region target) {
    if (!active.is(false)) {
      departures.add(new Departure(target, active, List.of(variables)));
    }
    active = graph.truth(false);
  }

  private void branch(Step.When when) {
    Node condition = valueOf(when.condition());
    Node entry = active;
    Node[] before = variables.clone();
    int earlier = departures.size();
    active = entry.and(condition);
    run(when.then());
    Node thenActive = active;
    List<Node> thenVariables = List.of(variables);
    variables = before;
    active = entry.and(condition.not());
    run(when.otherwise());
    join(thenActive, condition, thenVariables);
    if (departures.size() == earlier) {
      active = entry;
    }
  }

  private void block(Region region) {
    Node entry = active;
    int earlier = departures.size();
    run(region);
    for (int i = departures.size() - 1; i >= earlier; i--) {
      if (departures.get(i).target().equals(region)) {
        Departure departure = departures.remove(i);
        join(departure.lanes(), departure.lanes(), departure.variables());
      }
    }
    if (departures.size() == earlier) {
      active = entry;
    }
  }

  /** Merges another path into this one. The test tells its lanes from this path's. */
  private void join(Node lanes, Node test, List<Node> theirs) {
    for (int i = 0; i < variables.length && !lanes.is(false); i++) {
      if (!theirs.get(i).equals(variables[i])) {
        variables[i] = active.is(false) ? theirs.get(i) : test.select(theirs.get(i), variables[i]);
      }
    }
    active = active.or(lanes);
  }

  /**
   * A lane that has left keeps its variables while the others go on. Flags are carried as 0 or 1.
   */
  private void repeat(Region region) {
    Node entry = active;
    Loop outer = loop;
    Loop inner = outer.nest(Loop.Kind.FORMULA);
    int[] assigned = region.assigned.stream().toArray();
    for (int variable : assigned) {
      variables[variable] = inner.carry(variables[variable]);
    }
    Node[] carried = variables.clone();
    Node runningFlag = inner.carry(visit.present().and(entry).select(1, 0));
    Node running = runningFlag.above(0);
    int earlier = departures.size();
    loop = inner;
    active = running;
    run(region);
    loop = outer;
    inner.repeatWhere(active);
    inner.handOn(runningFlag, active.select(1, 0));

    Map<Region, List<Departure>> farther = new LinkedHashMap<>();
    while (departures.size() > earlier) {
      Departure departure = departures.removeLast();
      join(departure.lanes(), departure.lanes(), departure.variables());
      farther.computeIfAbsent(departure.target(), _ -> new ArrayList<>()).add(departure);
    }
    farther.remove(region);
    for (int variable : assigned) {
      Node next = running.select(variables[variable], carried[variable]);
      variables[variable] = inner.handOn(carried[variable], next);
    }
    Node staying = entry;
    for (Map.Entry<Region, List<Departure>> jumps : farther.entrySet()) {
      Node flag = inner.carry(graph.number(0));
      active = inner.handOn(flag, lanesOf(jumps.getValue()).select(1, flag)).above(0);
      staying = staying.and(active.not());
      leave(jumps.getKey());
    }
    active = staying;
  }

  private Node lanesOf(List<Departure> some) {
    Node lanes = graph.truth(false);
    for (Departure departure : some) {
      lanes = lanes.or(departure.lanes());
    }
    return lanes;
  }
}
