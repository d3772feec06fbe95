package dev.mote.kernel.recording;

import dev.mote.kernel.ir.Op;
import java.util.List;

/** One thing that a formula does. */
public sealed interface Step
    permits Term, Step.Assign, Step.When, Step.Enter, Step.Exit, Step.Effect {
  /** Sets the variable of this number. */
  record Assign(int variable, Term value) implements Step {}

  /** Runs one of two regions. */
  record When(Term condition, Region then, Region otherwise) implements Step {}

  /** Runs a block or a loop. */
  record Enter(Region region) implements Step {}

  /** Jumps to the end of a region. */
  record Exit(Region region) implements Step {}

  /** An {@link Op#EMIT} or {@link Op#FAIL}. */
  record Effect(Op op, int number, List<Term> values) implements Step {}
}
