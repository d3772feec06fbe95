package dev.mote.script.lower.symbolic;

import dev.mote.api.expr.Code;
import dev.mote.api.expr.Condition;
import dev.mote.api.expr.Expr;
import dev.mote.api.expr.Operator;
import dev.mote.api.expr.Spline;
import dev.mote.script.lower.symbolic.Symbolic.Num;
import java.util.function.BiFunction;
import java.util.function.BinaryOperator;
import java.util.function.DoubleSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Records arithmetic and logic, and works out at once what is known while lowering. */
public final class SymbolicMath {
  private final Code code;
  private final DeferredCode deferred;
  private final SymbolicBool always;
  private final boolean asInterpreter;

  /** {@code asInterpreter} asks for the bits that the interpreter would give. */
  public SymbolicMath(Code code, DeferredCode deferred, boolean asInterpreter) {
    this.asInterpreter = asInterpreter;
    this.code = code;
    this.deferred = deferred;
    this.always = new SymbolicBool(Deferred.anywhere(() -> code.constant(true)), true);
  }

  public Num number(double value) {
    return new Num(Deferred.anywhere(() -> code.constant(value)), value);
  }

  public SymbolicBool truth(boolean value) {
    return value ? always : always.not();
  }

  public Num uniform(DoubleSupplier value) {
    return new Num(Deferred.anywhere(() -> code.uniform(value)), null);
  }

  public Num apply(Operator operator, Num a) {
    Double x = a.known();
    Double folded = x == null ? null : fold(operator, x, 0);
    return folded != null
        ? number(folded)
        : new Num(
            deferred.value(
                () ->
                    asInterpreter
                        ? InterpreterMath.apply(
                            code, operator, a.expr().get(), a.expr().get(), null)
                        : a.expr().get().apply(operator),
                a.expr()),
            null);
  }

  public Num apply(Operator operator, Num a, Num b) {
    Double x = a.known();
    Double y = b.known();
    Double folded = x == null || y == null ? null : fold(operator, x, y);
    return folded != null
        ? number(folded)
        : new Num(
            of(
                a,
                b,
                (left, right) ->
                    asInterpreter
                        ? InterpreterMath.apply(code, operator, left, right, y)
                        : left.apply(operator, right)),
            null);
  }

  public Num interpolate(Spline table, Num x) {
    return new Num(deferred.value(() -> table.at(x.expr().get()), x.expr()), null);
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

  public SymbolicBool less(Num a, Num b) {
    return compare(a, b, (x, y) -> x < y, Expr::lt);
  }

  public SymbolicBool atMost(Num a, Num b) {
    return compare(a, b, (x, y) -> x <= y, Expr::le);
  }

  public SymbolicBool equal(Num a, Num b) {
    return compare(a, b, (x, y) -> x.doubleValue() == y.doubleValue(), Expr::eq);
  }

  public SymbolicBool equal(Num a, double b) {
    return equal(a, number(b));
  }

  public SymbolicBool isFinite(Num a) {
    return less(apply(Operator.ABS, a), number(Double.POSITIVE_INFINITY));
  }

  /** Whether it has no fraction, which holds for the infinities too. */
  public SymbolicBool isWhole(Num a) {
    return equal(apply(Operator.FLOOR, a), a);
  }

  private SymbolicBool compare(
      Num a,
      Num b,
      BiFunction<Double, Double, Boolean> now,
      BiFunction<Expr, Expr, Condition> later) {
    Double x = a.known();
    Double y = b.known();
    return x != null && y != null
        ? truth(now.apply(x, y))
        : new SymbolicBool(of(a, b, later), null);
  }

  private <T> Deferred<T> of(Num a, Num b, BiFunction<Expr, Expr, T> make) {
    return deferred.value(() -> make.apply(a.expr().get(), b.expr().get()), a.expr(), b.expr());
  }

  public SymbolicBool and(SymbolicBool a, SymbolicBool b) {
    if (a.implies(b)) {
      return a;
    }
    if (b.implies(a)) {
      return b;
    }
    if (a.implies(b.not()) || b.implies(a.not())) {
      return truth(false);
    }
    SymbolicBool both = combine(a, b, Condition::and);
    both.needs(a, b);
    return both;
  }

  public SymbolicBool or(SymbolicBool a, SymbolicBool b) {
    if (a.implies(b)) {
      return b;
    }
    if (b.implies(a)) {
      return a;
    }
    if (a.not().implies(b) || b.not().implies(a)) {
      return truth(true);
    }
    SymbolicBool either = combine(a, b, Condition::or);
    either.not().needs(a.not(), b.not());
    return either;
  }

  private SymbolicBool combine(SymbolicBool a, SymbolicBool b, BinaryOperator<Condition> make) {
    Deferred<Condition> x = a.condition();
    Deferred<Condition> y = b.condition();
    return new SymbolicBool(deferred.value(() -> make.apply(x.get(), y.get()), x, y), null);
  }

  public Num select(SymbolicBool test, Num a, Num b) {
    if (test.isKnown() || same(a, b)) {
      return test.is(false) ? b : a;
    }
    Deferred<Condition> where = test.condition();
    Supplier<Expr> make = () -> where.get().select(a.expr().get(), b.expr().get());
    return new Num(deferred.value(make, where, a.expr(), b.expr()), null);
  }

  public SymbolicBool select(SymbolicBool test, SymbolicBool a, SymbolicBool b) {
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

  public Num toNumber(SymbolicBool truth) {
    Deferred<Condition> condition = truth.condition();
    return truth.isKnown()
        ? number(truth.is(true) ? 1 : 0)
        : new Num(deferred.value(() -> condition.get().toNumber(), condition), null);
  }

  /** JavaScript's test of a number: false for 0, −0 and NaN. */
  public SymbolicBool toTruth(Num number) {
    return less(number(0), apply(Operator.ABS, number));
  }

  /** Whether two terms are sure to be the same value. */
  public static boolean same(Symbolic a, Symbolic b) {
    return a.equals(b)
        || (a instanceof Num x
            && b instanceof Num y
            && x.known() != null
            && x.known().equals(y.known()));
  }
}
