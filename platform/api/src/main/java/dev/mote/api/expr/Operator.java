package dev.mote.api.expr;

/**
 * The operations on numbers. Each means what JavaScript's operator or {@code Math} function means,
 * for NaN, infinities and −0 too; powers and transcendental functions may differ in the last bits.
 */
public enum Operator {
  ADD(2),
  SUBTRACT(2),
  MULTIPLY(2),
  DIVIDE(2),
  REMAINDER(2),
  POW(2),
  MIN(2),
  MAX(2),
  ATAN2(2),
  HYPOT(2),
  BIT_AND(2),
  BIT_OR(2),
  BIT_XOR(2),
  SHIFT_LEFT(2),
  SHIFT_RIGHT(2),
  SHIFT_RIGHT_UNSIGNED(2),
  IMUL(2),
  NEGATE(1),
  ABS(1),
  SIGN(1),
  FLOOR(1),
  CEIL(1),
  ROUND(1),
  TRUNC(1),
  FROUND(1),
  F16ROUND(1),
  CLZ32(1),
  SQRT(1),
  CBRT(1),
  EXP(1),
  EXPM1(1),
  LOG(1),
  LOG1P(1),
  LOG2(1),
  LOG10(1),
  SIN(1),
  COS(1),
  TAN(1),
  ASIN(1),
  ACOS(1),
  ATAN(1),
  SINH(1),
  COSH(1),
  TANH(1),
  ASINH(1),
  ACOSH(1),
  ATANH(1);

  private final int operands;

  Operator(int operands) {
    this.operands = operands;
  }

  /** How many numbers it takes. */
  public int operands() {
    return operands;
  }
}
