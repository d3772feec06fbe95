package dev.mote.api.expr;

/** A number in a {@link Formula}. It is immutable: each method gives a new one. */
public interface Expr {
  /** The code that it belongs to, for constants, branches and random numbers. */
  Code code();

  /** Applies an operator of one operand. */
  Expr apply(Operator operator);

  /** Applies an operator of two operands, with this on the left. */
  Expr apply(Operator operator, Expr right);

  Condition lt(Expr right);

  Condition le(Expr right);

  /** Equality as for doubles: NaN equals nothing, and −0 equals 0. */
  Condition eq(Expr right);

  default Condition gt(Expr right) {
    return right.lt(this);
  }

  default Condition ge(Expr right) {
    return right.le(this);
  }

  default Condition ne(Expr right) {
    return eq(right).not();
  }

  default Condition lt(double right) {
    return lt(code().constant(right));
  }

  default Condition le(double right) {
    return le(code().constant(right));
  }

  default Condition eq(double right) {
    return eq(code().constant(right));
  }

  default Condition gt(double right) {
    return gt(code().constant(right));
  }

  default Condition ge(double right) {
    return ge(code().constant(right));
  }

  default Condition ne(double right) {
    return ne(code().constant(right));
  }

  default Expr add(Expr right) {
    return apply(Operator.ADD, right);
  }

  default Expr add(double right) {
    return add(code().constant(right));
  }

  default Expr sub(Expr right) {
    return apply(Operator.SUBTRACT, right);
  }

  default Expr sub(double right) {
    return sub(code().constant(right));
  }

  default Expr mul(Expr right) {
    return apply(Operator.MULTIPLY, right);
  }

  default Expr mul(double right) {
    return mul(code().constant(right));
  }

  default Expr div(Expr right) {
    return apply(Operator.DIVIDE, right);
  }

  default Expr div(double right) {
    return div(code().constant(right));
  }

  default Expr pow(Expr right) {
    return apply(Operator.POW, right);
  }

  default Expr pow(double right) {
    return pow(code().constant(right));
  }

  default Expr min(Expr right) {
    return apply(Operator.MIN, right);
  }

  default Expr min(double right) {
    return min(code().constant(right));
  }

  default Expr max(Expr right) {
    return apply(Operator.MAX, right);
  }

  default Expr max(double right) {
    return max(code().constant(right));
  }

  default Expr neg() {
    return apply(Operator.NEGATE);
  }

  default Expr abs() {
    return apply(Operator.ABS);
  }

  default Expr floor() {
    return apply(Operator.FLOOR);
  }

  default Expr sqrt() {
    return apply(Operator.SQRT);
  }

  default Expr exp() {
    return apply(Operator.EXP);
  }

  default Expr log() {
    return apply(Operator.LOG);
  }

  default Expr sin() {
    return apply(Operator.SIN);
  }

  default Expr cos() {
    return apply(Operator.COS);
  }
}
