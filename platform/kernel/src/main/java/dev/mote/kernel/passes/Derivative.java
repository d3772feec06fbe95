package dev.mote.kernel.passes;

import dev.mote.api.expr.NotCompilable;
import dev.mote.api.expr.Operator;
import dev.mote.kernel.ir.Graph;
import dev.mote.kernel.ir.Node;
import dev.mote.kernel.ir.Op;
import dev.mote.kernel.ir.Type;
import dev.mote.kernel.ir.Walk;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Forward differentiation. Loops carry the slope of each value beside it; steps have slope 0. */
final class Derivative {
  private final Graph graph;
  private final Node variable;
  private final Node zero;
  private final Map<Node, Node> slopes = new HashMap<>();
  private final Deque<Node> unfinished = new ArrayDeque<>();

  /** Nodes that are constant on some paths, where a slope of 0 must survive an infinite factor. */
  private final Set<Node> piecewise = new HashSet<>();

  private Derivative(Node variable) {
    this.graph = variable.graph();
    this.variable = variable;
    this.zero = graph.number(0);
    if (variable.op == Op.OWN) {
      // Unlike r, a position may be exactly where a distance from some point is 0.
      piecewise.add(variable);
    }
  }

  static Node of(Node value, Node variable) {
    Derivative derivative = new Derivative(variable);
    Walk walk = new Walk(derivative::inputs, derivative::visit);
    walk.from(value);
    while (!derivative.unfinished.isEmpty()) {
      Node carried = derivative.unfinished.pop();
      walk.from(carried.operand(1));
      carried.scope.handOn(derivative.slope(carried), derivative.slope(carried.operand(1)));
    }
    return derivative.slope(value);
  }

  private List<Node> inputs(Node node) {
    if (node.equals(variable) || node.type != Type.NUMBER) {
      return List.of();
    }
    return node.op == Op.CARRIED ? List.of(node.operand(0)) : node.operands();
  }

  private Node slope(Node node) {
    return slopes.getOrDefault(node, zero);
  }

  private void visit(Node node) {
    boolean changes = node.op == Op.CARRIED;
    boolean chooses = changes || node.op == Op.SELECT || node.op == Op.MIN || node.op == Op.MAX;
    for (Node input : inputs(node)) {
      changes |= !slope(input).is(0);
      chooses |= piecewise.contains(input);
    }
    if (chooses) {
      piecewise.add(node);
    }
    if (node.equals(variable)) {
      slopes.put(node, graph.number(1));
    } else if (changes) {
      slopes.put(node, differentiate(node));
    }
  }

  private Node differentiate(Node node) {
    Node a = node.operand(0);
    Node b = node.operands().getLast();
    return switch (node.op) {
      case ADD -> sum(slope(a), slope(b));
      case SUBTRACT -> sum(slope(a), scaled(b, graph.number(-1)));
      case NEGATE -> slope(a).negated();
      case MULTIPLY -> sum(scaled(a, b), scaled(b, a));
      case FMA -> sum(sum(scaled(a, node.operand(1)), scaled(node.operand(1), a)), slope(b));
      case DIVIDE -> {
        // No pair is at r = 0.
        boolean finite = b.op == Op.SQRT && b.equals(variable);
        yield sum(
            finite ? scaled(a, b.reciprocal()) : chain(a, b.reciprocal()), byDivisor(node, b));
      }
      case SQRT -> chain(a, node.reciprocal().times(0.5));
      case ABS -> a.below(0).select(slope(a).negated(), a.above(0).select(slope(a), 0));
      case MIN -> b.below(a).select(slope(b), slope(a));
      case MAX -> a.below(b).select(slope(b), slope(a));
      case SELECT -> a.select(slope(node.operand(1)), slope(b));
      case CARRIED -> {
        unfinished.push(node);
        yield node.scope.carry(slope(a));
      }
      case RESULT -> b.scope.result(slope(b));
      case HOST ->
          throw new NotCompilable(
              "it looks a value up by "
                  + (variable.op == Op.SQRT ? "r" : "an angle or a position")
                  + ", which cannot be differentiated",
              null);
      case APPLY -> applied(node, a, node.operand(1), b);
      default -> zero;
    };
  }

  private Node applied(Node value, Node where, Node a, Node b) {
    Node one = graph.number(1);
    return switch (value.operator()) {
      case POW -> {
        Node lowered = graph.apply(Operator.POW, where, a, b.minus(1));
        Node byExponent = value.equalTo(0).select(0, value.times(unary(Operator.LOG, where, a)));
        Node byBase = b.equalTo(0).select(0, lowered);
        yield sum(chain(a, b.times(byBase)), chain(b, byExponent));
      }
      case REMAINDER ->
          sum(slope(a), chain(b, unary(Operator.ROUND, where, value.minus(a).over(b))));
      case ATAN2 -> {
        Node squared = a.times(a).plus(b.times(b));
        yield sum(chain(a, b.over(squared)), chain(b, a.negated().over(squared)));
      }
      case HYPOT -> {
        Node length = value.equalTo(0).select(1, value);
        yield sum(chain(a, a.over(length)), chain(b, b.over(length)));
      }
      case FROUND, F16ROUND -> slope(a);
      case CBRT -> chain(a, value.times(value).times(3).reciprocal());
      case EXP -> scaled(a, value);
      case EXPM1 -> scaled(a, unary(Operator.EXP, where, a));
      case LOG -> chain(a, a.reciprocal());
      case LOG1P -> chain(a, a.plus(1).reciprocal());
      case LOG2 -> chain(a, a.times(StrictMath.log(2)).reciprocal());
      case LOG10 -> chain(a, a.times(StrictMath.log(10)).reciprocal());
      case SIN -> scaled(a, unary(Operator.COS, where, a));
      case COS -> scaled(a, unary(Operator.SIN, where, a).negated());
      case TAN -> scaled(a, value.times(value).plus(1));
      case ASIN -> chain(a, one.minus(a).times(a.plus(1)).sqrt().reciprocal());
      case ACOS -> chain(a, one.minus(a).times(a.plus(1)).sqrt().reciprocal().negated());
      case ATAN -> scaled(a, a.times(a).plus(1).reciprocal());
      case SINH -> scaled(a, unary(Operator.COSH, where, a));
      case COSH -> scaled(a, unary(Operator.SINH, where, a));
      case TANH -> {
        Node cosh = unary(Operator.COSH, where, a);
        yield scaled(a, cosh.times(cosh).reciprocal());
      }
      case ASINH -> scaled(a, a.times(a).plus(1).sqrt().reciprocal());
      case ACOSH -> chain(a, a.minus(1).times(a.plus(1)).sqrt().reciprocal());
      case ATANH -> chain(a, one.minus(a).times(a.plus(1)).reciprocal());
      default -> zero;
    };
  }

  /** The slope over the divisor comes first, so that high powers of r cancel before they grow. */
  private Node byDivisor(Node quotient, Node divisor) {
    Node relative = chain(divisor, divisor.reciprocal());
    return relative.is(0) ? zero : relative.times(quotient).negated();
  }

  private Node unary(Operator operator, Node where, Node a) {
    return graph.apply(operator, where, a, a);
  }

  private static Node sum(Node a, Node b) {
    return a.is(0) ? b : b.is(0) ? a : a.plus(b);
  }

  /** The slope of an operand, times a factor. */
  private Node scaled(Node operand, Node factor) {
    return slope(operand).is(0) ? zero : slope(operand).times(factor);
  }

  /** The same for a factor that may be infinite, as in √max(0, 1 − r). */
  private Node chain(Node operand, Node factor) {
    Node product = scaled(operand, factor);
    return piecewise.contains(operand) ? slope(operand).equalTo(0).select(0, product) : product;
  }
}
