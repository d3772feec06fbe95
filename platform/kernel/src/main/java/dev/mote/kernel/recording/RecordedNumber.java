package dev.mote.kernel.recording;

import dev.mote.api.MoteException;
import dev.mote.api.expr.Condition;
import dev.mote.api.expr.Expr;
import dev.mote.api.expr.Operator;
import dev.mote.kernel.ir.Node;
import dev.mote.kernel.ir.Op;

/** A number as a formula sees it. */
record RecordedNumber(Recorder code, Term term) implements Expr {
  @Override
  public Expr apply(Operator operator) {
    return apply(operator, 1, term);
  }

  @Override
  public Expr apply(Operator operator, Expr right) {
    return apply(operator, 2, code.termOf(right));
  }

  private Expr apply(Operator operator, int operands, Term right) {
    if (operator.operands() != operands) {
      throw new MoteException(
          operator
              + " takes "
              + (operands == 1 ? "two operands, not one" : "one operand, not two"));
    }
    return code.value(Op.APPLY, Node.detail(operator), term, right);
  }

  @Override
  public Condition lt(Expr right) {
    return code.truth(Op.LESS, term, code.termOf(right));
  }

  @Override
  public Condition le(Expr right) {
    return code.truth(Op.AT_MOST, term, code.termOf(right));
  }

  @Override
  public Condition eq(Expr right) {
    return code.truth(Op.EQUAL, term, code.termOf(right));
  }
}
