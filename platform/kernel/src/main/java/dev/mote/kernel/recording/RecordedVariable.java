package dev.mote.kernel.recording;

import dev.mote.api.expr.Code.Variable;
import dev.mote.api.expr.Expr;
import dev.mote.kernel.ir.Op;

/**
 * A variable of a formula.
 *
 * @param round the loop's round in which it was made, and outside which it does not exist
 */
record RecordedVariable(Recorder recorder, int number, Region round) implements Variable {
  private static final String ENDED = "a variable made in a loop cannot be used after it";

  @Override
  public Expr get() {
    recorder.tape.requireOpen(round, ENDED);
    return recorder.value(Op.READ, number);
  }

  @Override
  public void set(Expr value) {
    recorder.tape.requireOpen(round, ENDED);
    recorder.tape.assign(number, recorder.termOf(value));
  }
}
