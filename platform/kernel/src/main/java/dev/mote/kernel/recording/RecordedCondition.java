package dev.mote.kernel.recording;

import dev.mote.api.expr.Condition;
import dev.mote.api.expr.Expr;
import dev.mote.kernel.ir.Op;

/** A condition as a formula sees it. */
record RecordedCondition(Recorder code, Term term) implements Condition {
  @Override
  public Condition and(Condition other) {
    return code.truth(Op.AND, term, code.termOf(other));
  }

  @Override
  public Condition or(Condition other) {
    return code.truth(Op.OR, term, code.termOf(other));
  }

  @Override
  public Condition not() {
    return code.truth(Op.NOT, term);
  }

  @Override
  public Expr select(Expr then, Expr otherwise) {
    return code.value(Op.SELECT, 0, term, code.termOf(then), code.termOf(otherwise));
  }

  @Override
  public Expr toNumber() {
    return select(code.constant(1), code.constant(0));
  }
}
