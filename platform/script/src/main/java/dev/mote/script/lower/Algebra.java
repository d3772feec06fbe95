package dev.mote.script.lower;

import dev.mote.api.expr.Code;
import dev.mote.api.expr.Condition;
import dev.mote.api.expr.Expr;
import dev.mote.api.expr.Operator;
import dev.mote.script.lower.Term.Num;
import java.util.function.BiFunction;
import java.util.function.BinaryOperator;
import java.util.function.DoubleSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Records arithmetic and logic, and works out at once what is known while lowering. */
final class Algebra {
  private final Code code;
  private final Tape tape;
  private final Truth always;

  Algebra(Code code, Tape tape) {
    this.code = code;
    this.tape = tape;
    this.always = new Truth(Recorded.anywhere(() -> code.constant(true)), true);
  }

  Num number(double value) {
    return new Num(Recorded.anywhere(() -> code.constant(value)), value);
  }

  Truth truth(boolean value) {
    return value ? always : always.not();
  }

  Num uniform(DoubleSupplier value) {
    return new Num(Recorded.anywhere(() -> code.uniform(value)), null);
  }

  Num apply(Operator operator, Num a) {
    Double x = a.known();
    Double folded = x == null ? null : fold(operator, x, 0);
    return folded != null
        ? number(folded)
        : new Num(tape.value(() -> a.expr().get().apply(operator), a.expr()), null);
  }

  Num apply(Operator operator, Num a, Num b) {
    Double x = a.known();
    Double y = b.known();
    Double folded = x == null || y == null ? null : fold(operator, x, y);
    return folded != null
        ? number(folded)
        : new Num(of(a, b, (left, right) -> left.apply(operator, right)), null);
  }

  /** Enough to count loops and work out indices. The kernel folds the rest. */
  private static @Nullable Double fold(Operator operator, double x, double y) {
    return switch (operator) {
      case ADD -> x + y;
      case SUBTRACT -> x - y;
      case MULTIPLY -> x * y;
      case DIVIDE -> x / y;
      case REMAINDER -> x % y;
      case MIN -> Math.min(x, y);
      case MAX -> Math.max(x, y);
      case NEGATE -> -x;
      case ABS -> Math.abs(x);
      case FLOOR -> Math.floor(x);
      default -> null;
    };
  }

  Truth less(Num a, Num b) {
    return compare(a, b, (x, y) -> x < y, Expr::lt);
  }

  Truth atMost(Num a, Num b) {
    return compare(a, b, (x, y) -> x <= y, Expr::le);
  }

  Truth equal(Num a, Num b) {
    return compare(a, b, (x, y) -> x.doubleValue() == y.doubleValue(), Expr::eq);
  }

  Truth equal(Num a, double b) {
    return equal(a, number(b));
  }

  Truth isFinite(Num a) {
    return less(apply(Operator.ABS, a), number(Double.POSITIVE_INFINITY));
  }

  /** Whether it has no fraction, which holds for the infinities too. */
  Truth isWhole(Num a) {
    return equal(apply(Operator.FLOOR, a), a);
  }

  private Truth compare(
      Num a,
      Num b,
      BiFunction<Double, Double, Boolean> now,
      BiFunction<Expr, Expr, Condition> later) {
    Double x = a.known();
    Double y = b.known();
    return x != null && y != null ? truth(now.apply(x, y)) : new Truth(of(a, b, later), null);
  }

  private <T> Recorded<T> of(Num a, Num b, BiFunction<Expr, Expr, T> make) {
    return tape.value(() -> make.apply(a.expr().get(), b.expr().get()), a.expr(), b.expr());
  }

  Truth and(Truth a, Truth b) {
    if (a.implies(b)) {
      return a;
    }
    if (b.implies(a)) {
      return b;
    }
    if (a.implies(b.not()) || b.implies(a.not())) {
      return truth(false);
    }
    Truth both = combine(a, b, Condition::and);
    both.needs(a, b);
    return both;
  }

  Truth or(Truth a, Truth b) {
    if (a.implies(b)) {
      return b;
    }
    if (b.implies(a)) {
      return a;
    }
    if (a.not().implies(b) || b.not().implies(a)) {
      return truth(true);
    }
    Truth either = combine(a, b, Condition::or);
    either.not().needs(a.not(), b.not());
    return either;
  }

  private Truth combine(Truth a, Truth b, BinaryOperator<Condition> make) {
    Recorded<Condition> x = a.condition();
    Recorded<Condition> y = b.condition();
    return new Truth(tape.value(() -> make.apply(x.get(), y.get()), x, y), null);
  }

  Num select(Truth test, Num a, Num b) {
    if (test.isKnown() || same(a, b)) {
      return test.is(false) ? b : a;
    }
    Recorded<Condition> where = test.condition();
    Supplier<Expr> make = () -> where.get().select(a.expr().get(), b.expr().get());
    return new Num(tape.value(make, where, a.expr(), b.expr()), null);
  }

  Truth select(Truth test, Truth a, Truth b) {
    if (a == b) {
      return a;
    }
    if (a == test || a.is(true)) {
      return or(test, b);
    }
    if (b == test || b.is(false)) {
      return and(test, a);
    }
    return or(and(test, a), and(test.not(), b));
  }

  Num toNumber(Truth truth) {
    Recorded<Condition> condition = truth.condition();
    return truth.isKnown()
        ? number(truth.is(true) ? 1 : 0)
        : new Num(tape.value(() -> condition.get().toNumber(), condition), null);
  }

  /** JavaScript's test of a number: false for 0, −0 and NaN. */
  Truth toTruth(Num number) {
    return less(number(0), apply(Operator.ABS, number));
  }

  /** Whether two terms are sure to be the same value. */
  static boolean same(Term a, Term b) {
    return a.equals(b)
        || (a instanceof Num x
            && b instanceof Num y
            && x.known() != null
            && x.known().equals(y.known()));
  }
}
