package dev.mote.script.lower.symbolic;

import dev.mote.api.expr.Code;
import dev.mote.api.expr.Expr;
import dev.mote.api.expr.NotCompilable;
import dev.mote.api.expr.Operator;
import org.jspecify.annotations.Nullable;

/**
 * Arithmetic with the interpreter's very bits, where a kernel's own would differ in the last ones.
 */
final class InterpreterMath {
  private InterpreterMath() {}

  /**
   * Refuses the operators for which GraalJS has formulas of its own, such as powers other than a
   * square.
   */
  static Expr apply(Code code, Operator operator, Expr a, Expr b, @Nullable Double knownB) {
    return switch (operator) {
      case SIN -> code.call(x -> Math.sin(x[0]), a);
      case COS -> code.call(x -> Math.cos(x[0]), a);
      case TAN -> code.call(x -> Math.tan(x[0]), a);
      case ASIN -> code.call(x -> Math.asin(x[0]), a);
      case ACOS -> code.call(x -> Math.acos(x[0]), a);
      case ATAN -> code.call(x -> Math.atan(x[0]), a);
      case EXP -> code.call(x -> Math.exp(x[0]), a);
      case LOG -> code.call(x -> Math.log(x[0]), a);
      case CBRT -> code.call(x -> Math.cbrt(x[0]), a);
      case ATAN2 -> code.call(x -> Math.atan2(x[0], x[1]), a, b);
      case POW -> {
        if (knownB == null || knownB != 2) {
          throw refusal(operator);
        }
        yield a.mul(a);
      }
      case HYPOT, EXPM1, LOG1P, LOG2, LOG10, SINH, COSH, TANH, ASINH, ACOSH, ATANH ->
          throw refusal(operator);
      default -> operator.operands() == 1 ? a.apply(operator) : a.apply(operator, b);
    };
  }

  private static NotCompilable refusal(Operator operator) {
    return new NotCompilable(operator + " would round differently", null);
  }
}
