package dev.mote.kernel.ir;

import dev.mote.api.expr.Operator;

/** JavaScript's operators on plain numbers, with the same bits on every machine. */
public final class Operators {
  private static final double LN_2 = 0.6931471805599453;

  /** Beyond this, x² ± 1 is x². */
  private static final double LARGE = 0x1p28;

  private Operators() {}

  /** An operator of one operand ignores b. */
  public static double apply(Operator operator, double a, double b) {
    return switch (operator) {
      case ADD -> a + b;
      case SUBTRACT -> a - b;
      case MULTIPLY -> a * b;
      case DIVIDE -> a / b;
      case REMAINDER -> a % b;
      case POW -> StrictMath.pow(a, b);
      case MIN -> Math.min(a, b);
      case MAX -> Math.max(a, b);
      case ATAN2 -> StrictMath.atan2(a, b);
      case HYPOT -> StrictMath.hypot(a, b);
      case BIT_AND -> toInt(a) & toInt(b);
      case BIT_OR -> toInt(a) | toInt(b);
      case BIT_XOR -> toInt(a) ^ toInt(b);
      case SHIFT_LEFT -> toInt(a) << toInt(b);
      case SHIFT_RIGHT -> toInt(a) >> toInt(b);
      case SHIFT_RIGHT_UNSIGNED -> (double) Integer.toUnsignedLong(toInt(a) >>> toInt(b));
      case IMUL -> (double) (toInt(a) * toInt(b));
      case NEGATE -> -a;
      case ABS -> Math.abs(a);
      case SIGN -> Math.signum(a);
      case FLOOR -> Math.floor(a);
      case CEIL -> Math.ceil(a);
      case ROUND -> Math.abs(a) < 0x1p52 ? Math.copySign((double) Math.round(a), a) : a;
      case TRUNC -> a < 0 ? Math.ceil(a) : Math.floor(a);
      case FROUND -> (float) a;
      case F16ROUND -> roundToHalf(a);
      case CLZ32 -> Integer.numberOfLeadingZeros(toInt(a));
      case SQRT -> Math.sqrt(a);
      case CBRT -> StrictMath.cbrt(a);
      case EXP -> StrictMath.exp(a);
      case EXPM1 -> StrictMath.expm1(a);
      case LOG -> StrictMath.log(a);
      case LOG1P -> StrictMath.log1p(a);
      case LOG2 -> log2(a);
      case LOG10 -> StrictMath.log10(a);
      case SIN -> StrictMath.sin(a);
      case COS -> StrictMath.cos(a);
      case TAN -> StrictMath.tan(a);
      case ASIN -> StrictMath.asin(a);
      case ACOS -> StrictMath.acos(a);
      case ATAN -> StrictMath.atan(a);
      case SINH -> StrictMath.sinh(a);
      case COSH -> StrictMath.cosh(a);
      case TANH -> StrictMath.tanh(a);
      case ASINH -> Math.copySign(asinh(Math.abs(a)), a);
      case ACOSH -> acosh(a);
      case ATANH -> Math.copySign(StrictMath.log1p(2 * Math.abs(a) / (1 - Math.abs(a))) / 2, a);
    };
  }

  private static int toInt(double value) {
    return (int) (long) (Math.abs(value) < 0x1p63 ? value : value % 0x1p32);
  }

  /** Going through float would round twice. */
  private static double roundToHalf(double value) {
    double spacing = Math.scalb(1.0, Math.max(Math.getExponent(value), -14) - 10);
    double rounded = Math.rint(value / spacing) * spacing;
    return Math.abs(rounded) > 65504 ? value * Double.POSITIVE_INFINITY : rounded;
  }

  /** It is exact for powers of two. */
  private static double log2(double value) {
    double estimate = StrictMath.log(value) / LN_2;
    double whole = Math.rint(estimate);
    return Math.scalb(1.0, (int) whole) == value ? whole : estimate;
  }

  private static double asinh(double x) {
    return x > LARGE
        ? StrictMath.log(x) + LN_2
        : StrictMath.log1p(x + x * x / (1 + Math.sqrt(1 + x * x)));
  }

  private static double acosh(double x) {
    return x > LARGE
        ? StrictMath.log(x) + LN_2
        : StrictMath.log1p(x - 1 + Math.sqrt(x - 1) * Math.sqrt(x + 1));
  }
}
