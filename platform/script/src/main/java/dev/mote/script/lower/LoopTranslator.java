package dev.mote.script.lower;

import dev.mote.api.expr.NotCompilable;
import dev.mote.script.lower.ControlFlow.DeadEnd;
import dev.mote.script.lower.symbolic.JumpTarget;
import dev.mote.script.lower.symbolic.LocalSlot;
import dev.mote.script.lower.symbolic.Symbolic;
import dev.mote.script.lower.symbolic.Symbolic.Nothing;
import dev.mote.script.lower.symbolic.SymbolicBool;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Consumer;

/** Lowers a loop: unrolled if it is short and its count is known, else as a loop in the kernel. */
record LoopTranslator(Translation translation) {
  /** One turn of a loop. */
  interface Turn {
    /** Follows the turn. It gives the loop's test to {@code proceed}, which leaves if it fails. */
    void follow(Consumer<SymbolicBool> proceed);
  }

  /** A turn that notes the most branches that following it has taken. */
  private final class Counted implements Turn {
    private final Turn turn;
    long mostBranches;

    Counted(Turn turn) {
      this.turn = turn;
    }

    @Override
    public void follow(Consumer<SymbolicBool> proceed) {
      long before = translation.flow.branches();
      turn.follow(proceed);
      mostBranches = Math.max(mostBranches, translation.flow.branches() - before);
    }
  }

  private enum Unrolled {
    DONE,
    TOO_LONG,
    UNKNOWN_COUNT
  }

  /** Ends an attempt to unroll, at a test that only the kernel can decide. */
  private static final class UnknownCount extends RuntimeException {
    private static final long serialVersionUID = 1;

    UnknownCount() {
      super(null, null, false, false);
    }
  }

  /** In expressions followed. Vector kernels slow down sharply beyond some 500 operations. */
  private static final int SHORT = 400;

  private static final int LONG = 20_000;

  /**
   * Beyond this it unrolls only what it must, so that the attempts cannot make a callback too long.
   */
  private static final int MOST_SPENT_BY_CHOICE = 3 * LONG;

  private static final int MOST_ATTEMPTS = 12;

  /** So many more branches in each turn are no reason to unroll a long loop. */
  static final int FEW_BRANCHES = 4;

  /** Repeats a turn until all paths have jumped out. The caller throws what this returns. */
  DeadEnd repeat(JumpTarget end, Turn turn) {
    Runnable undo = translation.flow.mark();
    Counted unrolled = new Counted(turn);
    Unrolled first = unroll(end, unrolled, SHORT);
    if (first == Unrolled.DONE) {
      return new DeadEnd();
    }
    undo.run();
    Counted kept = new Counted(turn);
    try {
      keep(end, kept);
    } catch (NotCompilable refusal) {
      // With its counter known, the body may compile after all: it may build an array, say.
      undo.run();
      if (first == Unrolled.UNKNOWN_COUNT || unroll(end, turn, LONG) != Unrolled.DONE) {
        throw refusal;
      }
      return new DeadEnd();
    }
    // A counter that chooses a name or a function takes a branch for each, in every turn.
    if (first == Unrolled.TOO_LONG
        && translation.spent() < MOST_SPENT_BY_CHOICE
        && kept.mostBranches > 2 * unrolled.mostBranches + FEW_BRANCHES) {
      undo.run();
      if (unroll(end, turn, LONG) != Unrolled.DONE) {
        undo.run();
        keep(end, turn);
      }
    }
    return new DeadEnd();
  }

  private Unrolled unroll(JumpTarget end, Turn turn, int budget) {
    long limit = translation.spent() + budget;
    try {
      while (translation.spent() < limit) {
        translation.spend(1);
        turn.follow(test -> {
          if (!test.isKnown()) {
            throw new UnknownCount();
          }
          translation.flow.jumpIf(test.not(), end, Nothing.UNDEFINED);
        });
      }
      return Unrolled.TOO_LONG;
    } catch (UnknownCount _) {
      return Unrolled.UNKNOWN_COUNT;
    } catch (DeadEnd _) {
      return Unrolled.DONE;
    }
  }

  /** Each attempt shows more slots that a turn changes, until one shows nothing new. */
  private void keep(JumpTarget end, Turn turn) {
    ControlFlow flow = translation.flow;

    ControlFlow.Path entry = flow.path(Nothing.UNDEFINED);
    Map<LocalSlot, Map<Object, Symbolic>> carried = new LinkedHashMap<>();
    Runnable body = () -> turn.follow(test -> flow.jumpIf(test.not(), end, Nothing.UNDEFINED));
    for (int attempt = 0; attempt < MOST_ATTEMPTS; attempt++) {
      if (new RuntimeLoop(translation, entry, carried).record(body)) {
        return;
      }
    }
    throw translation.refuse("it keeps a new string from one turn of a loop to the next");
  }
}
