package dev.mote.kernel.passes;

import dev.mote.api.expr.Operator;
import dev.mote.kernel.ir.Graph;
import dev.mote.kernel.ir.Node;
import dev.mote.kernel.ir.Op;
import dev.mote.kernel.ir.Walk;
import dev.mote.kernel.passes.maths.Powers;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Rearranges a law's arithmetic, which changes its rounding. Powers of r are collected, so that
 * even ones need no square root and all share one division, and factors that do not change from
 * pair to pair leave the loop. Conditions, steps and roots keep their exact operands, so no pair
 * takes another branch or leaves a function's domain.
 */
final class LawSimplifier {
  /** A product of what all of a particle's pairs share, and the rest. */
  record Factored(Node shared, Node rest) {}

  /**
   * shared·rest·rᵖᵒʷᵉʳ.
   *
   * @param degree how many lengths may have been multiplied in the rest
   */
  private record Monomial(Node shared, Node rest, int power, int degree) {}

  /** Beyond this, the parts could overflow in SI units although their product does not. */
  private static final int HIGHEST_DEGREE = 16;

  private final Graph graph;
  private final Node r;
  private final Node squared;
  private final Node one;
  private final Map<Node, Monomial> forms = new HashMap<>();
  private boolean inverted;

  private LawSimplifier(Node r) {
    this.graph = r.graph();
    this.r = r;
    this.squared = r.operand(0);
    this.one = graph.number(1);
    forms.put(r, new Monomial(one, one, 1, 0));
  }

  /** A force divided by r, which is the square root of some node and above 0. */
  static Factored overDistance(Node force, Node r) {
    return new LawSimplifier(r).overDistance(force);
  }

  /** The same for the force that belongs to an energy. */
  static Factored ofEnergy(Node energy, Node r) {
    LawSimplifier algebra = new LawSimplifier(r);
    Factored force = algebra.overDistance(Derivative.of(energy, r).negated());
    return new Factored(
        force.shared(),
        Domains.restrict(force.rest(), energy, node -> algebra.value(algebra.form(node), 0)));
  }

  private Factored overDistance(Node force) {
    new Walk(this::inputs, this::visit).from(force);
    Monomial form = form(force);
    int power = form.power() - 1;
    Node rest =
        power < 0 && !inverted ? form.rest().over(power(-power)) : form.rest().times(power(power));
    return new Factored(form.shared(), rest);
  }

  private List<Node> inputs(Node node) {
    return switch (node.op) {
      case ADD, SUBTRACT, MULTIPLY, DIVIDE, NEGATE -> node.operands();
      case SELECT -> node.operands().subList(1, 3);
      case APPLY -> isSmooth(node) ? List.of(node.operand(1)) : List.of();
      default -> List.of();
    };
  }

  private static boolean isSmooth(Node application) {
    return switch (application.operator()) {
      case EXP, SIN, COS -> true;
      case POW -> Powers.isWhole(application.operand(2).number());
      default -> false;
    };
  }

  private void visit(Node node) {
    if (node.op == Op.APPLY && node.operator() == Operator.POW && isInLoop(node)) {
      if (!Powers.isWholeOrHalf(node.operand(2).number())) {
        forms.put(
            node, plain(Powers.byLogarithm(node.operand(0), node.operand(1), node.operand(2))));
        return;
      }
    }
    if (inputs(node).stream().anyMatch(forms::containsKey)) {
      forms.put(node, rearrange(node));
    }
  }

  private Monomial rearrange(Node node) {
    List<Node> inputs = inputs(node);
    Monomial a = form(inputs.getFirst());
    Monomial b = form(inputs.getLast());
    return switch (node.op) {
      case ADD -> add(a, b);
      case SUBTRACT -> add(a, negate(b));
      case NEGATE -> negate(a);
      case MULTIPLY -> multiply(a, b);
      case DIVIDE -> multiply(a, invert(b));
      case SELECT -> select(node.operand(0), a, b);
      default -> {
        if (node.operator() == Operator.POW) {
          yield raise(a, (int) node.operand(2).number());
        }
        Node operand = value(a, 0);
        yield plain(
            node.operator() == Operator.EXP
                ? Powers.ofE(operand)
                : graph.apply(node.operator(), node.operand(0), operand, operand));
      }
    };
  }

  private boolean isInLoop(Node node) {
    return node.scope.depth >= r.scope.depth;
  }

  private Monomial form(Node node) {
    Monomial form = forms.get(node);
    return form != null ? form : isInLoop(node) ? plain(node) : new Monomial(node, one, 0, 0);
  }

  private Monomial plain(Node node) {
    return new Monomial(one, node, 0, 1);
  }

  private static Monomial negate(Monomial a) {
    return new Monomial(a.shared().negated(), a.rest(), a.power(), a.degree());
  }

  private static Monomial invert(Monomial a) {
    return new Monomial(a.shared().reciprocal(), a.rest().reciprocal(), -a.power(), a.degree());
  }

  private Monomial raise(Monomial base, int exponent) {
    if (exponent == 0) {
      return form(one);
    }
    return Powers.repeat(exponent < 0 ? invert(base) : base, Math.abs(exponent), this::multiply);
  }

  private Monomial multiply(Monomial left, Monomial right) {
    boolean high =
        Math.max(Math.abs(left.power() + right.power()), left.degree() + right.degree())
            > HIGHEST_DEGREE;
    Monomial a = high ? collapse(left) : left;
    Monomial b = high ? collapse(right) : right;
    return new Monomial(
        a.shared().times(b.shared()),
        a.rest().times(b.rest()),
        a.power() + b.power(),
        a.degree() + b.degree());
  }

  /** Multiplies the parts out, but for an odd r, which another may yet cancel. */
  private Monomial collapse(Monomial a) {
    int odd = a.power() % 2;
    return new Monomial(one, value(a, odd), odd, 1);
  }

  private Monomial add(Monomial a, Monomial b) {
    int degree = Math.max(a.degree(), b.degree());
    if (a.power() == b.power() && a.rest().equals(b.rest())) {
      return new Monomial(a.shared().plus(b.shared()), a.rest(), a.power(), degree);
    }
    int common = commonPower(a, b);
    Node first = a.rest().times(power(a.power() - common));
    Node second = b.rest().times(power(b.power() - common));
    // The shared factor that is not 1, on the term that is not 1, goes into the multiply-add.
    Node sum =
        first.is(1) || (!second.is(1) && Math.abs(a.shared().number()) == 1)
            ? multiplyAdd(second, b.shared(), first.times(a.shared()))
            : multiplyAdd(first, a.shared(), second.times(b.shared()));
    return new Monomial(one, sum, common, Math.abs(common) + 1);
  }

  /** If the factor is 1, either side may bring a product of its own, as in Horner's rule. */
  private static Node multiplyAdd(Node term, Node factor, Node addend) {
    if (factor.is(1) && term.op == Op.MULTIPLY) {
      return term.operand(0).timesPlus(term.operand(1), addend);
    }
    return factor.is(1) && addend.op == Op.MULTIPLY
        ? addend.operand(0).timesPlus(addend.operand(1), term)
        : term.timesPlus(factor, addend);
  }

  /** The shared factors stay inside, since the one that is not chosen may be infinite. */
  private Monomial select(Node condition, Monomial a, Monomial b) {
    int common = a.shared().is(0) ? b.power() : b.shared().is(0) ? a.power() : commonPower(a, b);
    Node chosen = condition.select(value(a, common), value(b, common));
    return new Monomial(one, chosen, common, Math.abs(common) + 1);
  }

  /** The power to take out of two terms: the one nearer to 0, unless they differ in sign. */
  private static int commonPower(Monomial a, Monomial b) {
    if (a.power() * b.power() < 0) {
      return a.power() % 2 != 0 && b.power() % 2 != 0 ? 1 : 0;
    }
    return Math.abs(a.power()) < Math.abs(b.power()) ? a.power() : b.power();
  }

  /** The value, divided by a power of r. */
  private Node value(Monomial a, int without) {
    Node rest = a.shared().is(0) ? a.rest() : a.rest().times(power(a.power() - without));
    return rest.times(a.shared());
  }

  private Node power(int exponent) {
    if (exponent % 2 != 0) {
      return power(exponent - 1).times(r);
    }
    if (exponent == 0) {
      return one;
    }
    inverted |= exponent < 0;
    Node base = exponent < 0 ? squared.reciprocal() : squared;
    return Powers.repeat(base, Math.abs(exponent) / 2, Node::times);
  }
}
