package dev.mote.kernel.passes;

import dev.mote.api.expr.Operator;
import dev.mote.kernel.call.HostCall;
import dev.mote.kernel.ir.Graph;
import dev.mote.kernel.ir.Node;
import dev.mote.kernel.ir.Op;
import dev.mote.kernel.ir.Walk;
import dev.mote.kernel.passes.maths.Expansion;
import dev.mote.kernel.passes.maths.RandomNumbers;
import dev.mote.kernel.recording.Recording;
import dev.mote.kernel.recording.Region;
import dev.mote.kernel.recording.Step;
import dev.mote.kernel.recording.Term;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Lowers the steps of a formula that takes turns. Its values have the bits of a graph's. */
public final class TurnLowering {
  /** A value is kept if it ends a longer chain, so that no expression is deep or very long. */
  private static final int LONGEST_CHAIN = 40;

  /** These cost little where a loop turns out not to need them. */
  private static final Set<Op> HOISTED =
      EnumSet.of(Op.UNIFORM, Op.ADD, Op.SUBTRACT, Op.MULTIPLY, Op.NEGATE, Op.ABS, Op.MIN, Op.MAX);

  private final Graph graph;
  private final Node id;
  private final List<HostCall> calls;
  private final Map<Term, Node> terms = new HashMap<>();
  private final Map<Node, Integer> uses = new LinkedHashMap<>();

  /** Within how many loops each value was first computed. */
  private final Map<Node, Integer> depths = new HashMap<>();

  /** How many terms lead to each, since the last that had to be kept. */
  private final Map<Term, Integer> chains = new HashMap<>();

  private final Walk counter = new Walk(Node::operands, node -> node.operands().forEach(this::use));

  /** What each variable is sure to hold here, if that is known. */
  private @Nullable Node[] variables;

  /** What has been read from particles since any may have changed, by the call and the row. */
  private Map<List<Object>, Node> reads = new HashMap<>();

  private List<TurnBody.Statement> statements = new ArrayList<>();

  /** For each loop around the present place, from the outermost: the statements that lead to it. */
  private final List<List<TurnBody.Statement>> beforeLoops = new ArrayList<>();

  private boolean needsLanes;

  private TurnLowering(Graph graph, Recording recording) {
    this.graph = graph;
    calls = recording.calls();
    id = graph.make(Op.OWN, recording.iteration().idSlot());
    variables = new Node[recording.variables()];
    Arrays.fill(variables, graph.number(0));
  }

  /** Null if it uses a read, a call or a draw outside the branch that made it. */
  public static @Nullable TurnBody lower(Graph graph, Recording recording) {
    TurnLowering lowering = new TurnLowering(graph, recording);
    List<TurnBody.Statement> body = lowering.lower(recording.body());
    return lowering.needsLanes ? null : new TurnBody(body, recording.calls(), lowering.uses);
  }

  private List<TurnBody.Statement> lower(Region region) {
    boolean changes = callsIn(region).anyMatch(call -> callOf(call).mayChangeParticles());
    if (region.repeats && changes) {
      reads.clear();
    } else if (region.repeats) {
      // The JVM often leaves these in the loop. They cannot fail, and their row is known here.
      callsIn(region)
          .filter(call -> callOf(call) instanceof HostCall.FieldRead read && read.sure())
          .forEach(this::lower);
    }
    List<TurnBody.Statement> outer = statements;
    Map<List<Object>, Node> earlier = new HashMap<>(reads);
    @Nullable Node[] before = variables.clone();
    List<TurnBody.Statement> inner = new ArrayList<>();
    statements = inner;
    if (region.repeats) {
      forget(region);
      beforeLoops.add(outer);
    }
    region.steps.forEach(this::lower);
    if (region.repeats) {
      beforeLoops.removeLast();
    }
    statements = outer;
    variables = before;
    reads = changes ? new HashMap<>() : earlier;
    return inner;
  }

  private static Stream<Term> callsIn(Region region) {
    List<Term> found = new ArrayList<>();
    collectCalls(region, found);
    return found.stream();
  }

  private static void collectCalls(Region region, List<Term> found) {
    for (Step step : region.steps) {
      if (step instanceof Term term && term.op == Op.HOST) {
        found.add(term);
      } else if (step instanceof Step.When when) {
        collectCalls(when.then(), found);
        collectCalls(when.otherwise(), found);
      } else if (step instanceof Step.Enter enter) {
        collectCalls(enter.region(), found);
      }
    }
  }

  private HostCall callOf(Term term) {
    return calls.get((int) term.detail);
  }

  private void lower(Step step) {
    switch (step) {
      case Term term -> {
        Node value = evaluate(term);
        while (value.op == Op.APPLY) {
          value = expand(value);
        }
        terms.put(term, value);
        hoist(value);
        depths.putIfAbsent(value, beforeLoops.size());
        int chain = 1;
        for (Term operand : term.operands) {
          chain += chains.getOrDefault(operand, 0);
        }
        if (chain > LONGEST_CHAIN) {
          use(need(value));
        } else {
          chains.put(term, chain);
        }
        statements.add(new TurnBody.Compute(value));
      }
      case Step.Assign assign -> assign(assign.variable(), valueOf(assign.value()));
      case Step.When when -> {
        Node condition = need(valueOf(when.condition()));
        statements.add(new TurnBody.Branch(condition, lower(when.then()), lower(when.otherwise())));
        forget(when.then());
        forget(when.otherwise());
      }
      case Step.Enter enter -> {
        statements.add(new TurnBody.Nest(enter.region(), lower(enter.region())));
        forget(enter.region());
      }
      case Step.Exit exit -> statements.add(new TurnBody.Leave(exit.region()));
      case Step.Effect effect -> {
        List<Node> values = new ArrayList<>(List.of(id));
        effect.values().forEach(value -> values.add(need(valueOf(value))));
        statements.add(new TurnBody.Report(effect.op(), effect.number(), values));
      }
    }
  }

  /**
   * Computes a new value before the loops that cannot change it. The JVM does that only for loops
   * that count in whole numbers.
   */
  private void hoist(Node value) {
    if (!HOISTED.contains(value.op) || depths.containsKey(value)) {
      return;
    }
    int depth = 0;
    for (Node operand : value.operands()) {
      depth = Math.max(depth, operand.isConstant() ? 0 : depthOf(operand));
    }
    if (depth < beforeLoops.size()) {
      depths.put(value, depth);
      beforeLoops.get(depth).add(new TurnBody.Compute(value));
    }
  }

  private int depthOf(Node value) {
    return depths.getOrDefault(value, beforeLoops.size());
  }

  private void forget(Region region) {
    region.assigned.stream().forEach(variable -> variables[variable] = null);
  }

  private Node valueOf(Term term) {
    Node value = Objects.requireNonNull(terms.get(term));
    if (depthOf(value) < beforeLoops.size()) {
      // It is kept, and not worked out again in every round.
      need(value);
    }
    return value;
  }

  private Node evaluate(Term term) {
    Node[] operands = new Node[term.operands.size()];
    Arrays.setAll(operands, i -> valueOf(term.operands.get(i)));
    needsLanes |= term.escapes() && Term.hasState(term.op);
    return switch (term.op) {
      case READ -> read((int) term.detail);
      case RANDOM -> RandomNumbers.uniform(RandomNumbers.stream(id), nextDraw());
      case GAUSSIAN -> RandomNumbers.gaussian(RandomNumbers.stream(id), nextDraw());
      case APPLY ->
          graph.apply(Node.operator(term.detail), graph.truth(true), operands[0], operands[1]);
      case HOST -> call(term, operands);
      default -> graph.make(term.op, term.detail, operands);
    };
  }

  private Node call(Term term, Node[] operands) {
    HostCall call = callOf(term);
    Node value = graph.top().effect(Op.HOST, term.detail, operands);
    if (call instanceof HostCall.FieldRead || call instanceof HostCall.Existence) {
      Object what = call instanceof HostCall.FieldRead read ? read.field() : "existence";
      Node known = reads.putIfAbsent(List.of(what, operands[0]), value);
      if (known != null) {
        return known;
      }
    } else if (call.mayChangeParticles()) {
      reads.clear();
    }
    counter.from(value);
    return value;
  }

  /** For a plain number, rounding down or up is one instruction. */
  private Node expand(Node application) {
    Operator operator = application.operator();
    return operator == Operator.FLOOR || operator == Operator.CEIL
        ? graph.make(Op.CALL, application.detail, application.operands().toArray(Node[]::new))
        : Expansion.of(application);
  }

  private Node read(int variable) {
    Node value = variables[variable];
    if (value == null) {
      value = graph.top().effect(Op.READ, variable);
      variables[variable] = value;
      statements.add(new TurnBody.Compute(value));
    }
    return value;
  }

  private void assign(int variable, Node value) {
    statements.add(new TurnBody.Put(variable, need(value)));
    variables[variable] = value;
  }

  private Node nextDraw() {
    Node draw = read(Recording.DRAWS);
    assign(Recording.DRAWS, draw.plus(1));
    return draw;
  }

  private Node need(Node value) {
    use(value);
    counter.from(value);
    return value;
  }

  private void use(Node value) {
    uses.merge(value, 1, Integer::sum);
  }
}
