package dev.mote.script.lower;

import dev.mote.script.lower.Term.Case;
import dev.mote.script.lower.Term.Choice;
import dev.mote.script.lower.Term.Nothing;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Follows all paths through a callback at once. Both sides of a branch are recorded in line: values
 * merge by selects where paths meet, and each effect is guarded by the condition of its path.
 */
final class Flow {
  /** Thrown where a path ends, by a jump or a failure, and caught where it forked. */
  static final class DeadEnd extends RuntimeException {
    private static final long serialVersionUID = 1;

    DeadEnd() {
      super(null, null, false, false);
    }
  }

  /** A point that paths jump to: the end of a function, loop, turn, label or optional chain. */
  static final class Target {
    private final @Nullable KernelLoop loop;

    private Target(@Nullable KernelLoop loop) {
      this.loop = loop;
    }
  }

  /** Where a path is taken, the values of the cells on it, and the value that it yields. */
  record Path(Truth live, Map<Cell, Term> cells, Term value) {}

  /** A path that has jumped. */
  record Jump(Target target, Path path) {}

  private final Translation translation;
  private final Algebra algebra;
  private final List<Jump> jumps = new ArrayList<>();
  private Map<Cell, Term> cells = new LinkedHashMap<>();
  private Truth live;
  private @Nullable KernelLoop loop;

  Flow(Translation translation, Algebra algebra) {
    this.translation = translation;
    this.algebra = algebra;
    this.live = algebra.truth(true);
  }

  /** Holds for the particles that reach this point, and maybe for some that have failed or left. */
  Truth live() {
    return live;
  }

  Term get(Cell cell) {
    return cells.getOrDefault(cell, Nothing.UNSET);
  }

  void set(Cell cell, Term value) {
    cells.put(cell, value);
  }

  Cell cell(Term value) {
    Cell cell = new Cell(Cell.Role.VARIABLE);
    set(cell, value);
    return cell;
  }

  /** A snapshot of the present path. */
  Path path(Term value) {
    translation.spend(cells.size() / 64);
    return new Path(live, new LinkedHashMap<>(cells), value);
  }

  /** Goes on along a path, and gives its value. */
  Term resume(Path path) {
    live = path.live();
    cells = new LinkedHashMap<>(path.cells());
    return path.value();
  }

  /** Follows one way where the test holds and another elsewhere, and merges their values. */
  Term branch(Truth test, Supplier<Term> then, Supplier<Term> otherwise) {
    if (live.implies(test)) {
      return then.get();
    }
    if (live.implies(test.not())) {
      return otherwise.get();
    }
    Path entry = path(Nothing.UNDEFINED);
    int pending = jumps.size();
    live = algebra.and(entry.live(), test);
    Path a = follow(then);
    resume(entry);
    live = algebra.and(entry.live(), test.not());
    Path b = follow(otherwise);
    return meet(a == null ? b : b == null ? a : merge(test, a, b), entry.live(), pending);
  }

  /** Applies an operation to each case of a term. */
  Term each(Term term, UnaryOperator<Term> operation) {
    return term instanceof Choice choice ? each(choice.cases(), operation) : operation.apply(term);
  }

  Term each(List<Case> cases, UnaryOperator<Term> operation) {
    Case first = cases.getFirst();
    List<Case> rest = cases.subList(1, cases.size());
    return rest.isEmpty()
        ? operation.apply(first.term())
        : branch(first.when(), () -> operation.apply(first.term()), () -> each(rest, operation));
  }

  /** Follows a body that may jump to its end, and merges the values that arrive there. */
  Term block(Function<Target, Term> body) {
    Target end = new Target(loop);
    Truth entry = live;
    int pending = jumps.size();
    Path all = follow(() -> body.apply(end));
    for (int i = jumps.size() - 1; i >= pending; i--) {
      if (jumps.get(i).target() == end) {
        Path path = jumps.remove(i).path();
        all = all == null ? path : merge(path.live(), path, all);
      }
    }
    return meet(all, entry, pending);
  }

  /** Follows a path to its end, or gives null if it jumps or fails first. */
  @Nullable Path follow(Supplier<Term> way) {
    try {
      return path(way.get());
    } catch (DeadEnd _) {
      return null;
    }
  }

  private Term meet(@Nullable Path all, Truth entry, int pending) {
    if (all == null) {
      throw new DeadEnd();
    }
    resume(all);
    if (jumps.size() == pending) {
      live = entry; // No path is still on its way to a later target.
    }
    return all.value();
  }

  private Path merge(Truth test, Path a, Path b) {
    Choices choices = translation.choices();
    Map<Cell, Term> merged = new LinkedHashMap<>(b.cells());
    a.cells().forEach((cell, x) -> merged.merge(cell, x, (y, _) -> choices.merge(test, x, y)));
    return new Path(
        algebra.or(a.live(), b.live()), merged, choices.merge(test, a.value(), b.value()));
  }

  /** Jumps with a value. The caller throws what this returns. */
  DeadEnd jump(Target target, Term value) {
    Jump jump = new Jump(target, path(value));
    if (loop != null && target.loop != loop) {
      loop.exit(jump);
    } else {
      jumps.add(jump);
    }
    return new DeadEnd();
  }

  void jumpIf(Truth test, Target target, Term value) {
    branch(
        test,
        () -> {
          throw jump(target, value);
        },
        () -> Nothing.UNDEFINED);
  }

  /** Hands the stage to the interpreter if a particle gets here. The caller throws the result. */
  DeadEnd fail(String cause) {
    recordFailure(live, cause);
    return new DeadEnd();
  }

  void failUnless(Truth test, String cause) {
    if (test.is(false)) {
      throw fail(cause);
    }
    recordFailure(algebra.and(live, test.not()), cause);
  }

  private void recordFailure(Truth where, String cause) {
    Site site = translation.site();
    translation.tape().effect(where, () -> translation.code().fail(cause, site.place()));
  }

  /** Follows one turn of a loop that stays a loop in the kernel. */
  @Nullable Path inside(KernelLoop inner, Runnable turn) {
    KernelLoop outer = loop;
    loop = inner;
    live = algebra.truth(true);
    try {
      return follow(() -> {
        turn.run();
        return Nothing.UNDEFINED;
      });
    } finally {
      loop = outer;
    }
  }

  /** Gives an action that undoes all that is followed and recorded from now on. */
  Runnable mark() {
    Path entry = path(Nothing.UNDEFINED);
    int pending = jumps.size();
    Runnable dropSteps = translation.tape().mark();
    Runnable dropExits = loop == null ? () -> {} : loop.mark();
    return () -> {
      resume(entry);
      jumps.subList(pending, jumps.size()).clear();
      dropSteps.run();
      dropExits.run();
    };
  }
}
