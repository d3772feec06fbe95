package dev.mote.script.lower;

import dev.mote.script.lower.symbolic.JumpTarget;
import dev.mote.script.lower.symbolic.LocalSlot;
import dev.mote.script.lower.symbolic.SourceLocation;
import dev.mote.script.lower.symbolic.Symbolic;
import dev.mote.script.lower.symbolic.Symbolic.Case;
import dev.mote.script.lower.symbolic.Symbolic.Choice;
import dev.mote.script.lower.symbolic.Symbolic.Nothing;
import dev.mote.script.lower.symbolic.SymbolicBool;
import dev.mote.script.lower.symbolic.SymbolicMath;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Follows all paths through a callback at once. Both sides of a branch are recorded in line: values
 * merge by selects where paths meet, and each effect is guarded by the condition of its path.
 */
public final class ControlFlow {
  /** Thrown where a path ends, by a jump or a failure, and caught where it forked. */
  static final class DeadEnd extends RuntimeException {
    private static final long serialVersionUID = 1;

    DeadEnd() {
      super(null, null, false, false);
    }
  }

  /** Where a path is taken, the values of the slots on it, and the value that it yields. */
  record Path(SymbolicBool live, Map<LocalSlot, Symbolic> slots, Symbolic value) {}

  /** A path that has jumped. */
  record Jump(JumpTarget target, Path path) {}

  private final Translation translation;
  private final SymbolicMath math;
  private final List<Jump> jumps = new ArrayList<>();
  private Map<LocalSlot, Symbolic> slots = new LinkedHashMap<>();
  private SymbolicBool live;
  private @Nullable RuntimeLoop loop;
  private long branches;

  /** The paths on which the run-time loops around this point were entered, innermost last. */
  private final List<Path> loopEntries = new ArrayList<>();

  /**
   * For the layout of each object that is pushed to an outer array: a slot that is set on the paths
   * where it was.
   */
  private final Map<LocalSlot, LocalSlot> handedOver = new LinkedHashMap<>();

  ControlFlow(Translation translation, SymbolicMath math) {
    this.translation = translation;
    this.math = math;
    this.live = math.truth(true);
  }

  /** Holds for the particles that reach this point, and maybe for some that have failed or left. */
  SymbolicBool live() {
    return live;
  }

  /** How many branches it has followed both ways, also in attempts that were undone. */
  long branches() {
    return branches;
  }

  boolean isInLoop() {
    return loop != null;
  }

  Symbolic get(LocalSlot slot) {
    return slots.getOrDefault(slot, Nothing.UNSET);
  }

  void set(LocalSlot slot, Symbolic value) {
    slots.put(slot, value);
  }

  LocalSlot slot(Symbolic value) {
    LocalSlot slot = new LocalSlot(LocalSlot.Role.VARIABLE);
    set(slot, value);
    return slot;
  }

  /** All the conditions under which this point is reached. */
  List<SymbolicBool> conditions() {
    return Stream.concat(loopEntries.stream().map(Path::live), Stream.of(live)).toList();
  }

  /**
   * Notes that an object leaves the callback. It is copied, so no later change or second use would
   * show.
   */
  void handOver(LocalSlot layout) {
    requireOwn(layout);
    if (!loopEntries.isEmpty() && loopEntries.getLast().slots().containsKey(layout)) {
      throw translation.refuse("it pushes one object on each turn of a loop");
    }
    set(
        handedOver.computeIfAbsent(layout, _ -> new LocalSlot(LocalSlot.Role.VARIABLE)),
        Nothing.UNDEFINED);
  }

  void requireOwn(LocalSlot layout) {
    if (slots.containsKey(handedOver.get(layout))) {
      throw translation.refuse("it changes or pushes an object that it has already pushed");
    }
  }

  /** A snapshot of the present path. */
  Path path(Symbolic value) {
    translation.spend(slots.size() / 64);
    return new Path(live, new LinkedHashMap<>(slots), value);
  }

  /** Goes on along a path, and gives its value. */
  Symbolic resume(Path path) {
    live = path.live();
    slots = new LinkedHashMap<>(path.slots());
    return path.value();
  }

  /** Follows one way where the test holds and another elsewhere, and merges their values. */
  Symbolic branch(SymbolicBool test, Supplier<Symbolic> then, Supplier<Symbolic> otherwise) {
    if (live.implies(test)) {
      return then.get();
    }
    if (live.implies(test.not())) {
      return otherwise.get();
    }
    branches++;
    Path entry = path(Nothing.UNDEFINED);
    int pending = jumps.size();
    live = math.and(entry.live(), test);
    Path a = follow(then);
    resume(entry);
    live = math.and(entry.live(), test.not());
    Path b = follow(otherwise);
    return meet(a == null ? b : b == null ? a : merge(test, a, b), entry.live(), pending);
  }

  /** Applies an operation to each case of a term. */
  Symbolic each(Symbolic term, UnaryOperator<Symbolic> operation) {
    return term instanceof Choice choice ? each(choice.cases(), operation) : operation.apply(term);
  }

  Symbolic each(Symbolic a, Symbolic b, BinaryOperator<Symbolic> operation) {
    return each(a, x -> each(b, y -> operation.apply(x, y)));
  }

  private Symbolic each(List<Case> cases, UnaryOperator<Symbolic> operation) {
    Case first = cases.getFirst();
    List<Case> rest = cases.subList(1, cases.size());
    return rest.isEmpty()
        ? operation.apply(first.term())
        : branch(first.when(), () -> operation.apply(first.term()), () -> each(rest, operation));
  }

  /** Follows a body that may jump to its end, and merges the values that arrive there. */
  Symbolic block(Function<JumpTarget, Symbolic> body) {
    JumpTarget end = new JumpTarget(loop);
    SymbolicBool entry = live;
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
  @Nullable Path follow(Supplier<Symbolic> way) {
    try {
      return path(way.get());
    } catch (DeadEnd _) {
      return null;
    }
  }

  private Symbolic meet(@Nullable Path all, SymbolicBool entry, int pending) {
    if (all == null) {
      throw new DeadEnd();
    }
    resume(all);
    if (jumps.size() == pending) {
      live = entry; // No path is still on its way to a later target.
    }
    return all.value();
  }

  private Path merge(SymbolicBool test, Path a, Path b) {
    ValueMerger merger = translation.merger;
    Map<LocalSlot, Symbolic> merged = new LinkedHashMap<>(b.slots());
    a.slots().forEach((slot, x) -> merged.merge(slot, x, (y, _) -> merger.merge(test, x, y)));
    return new Path(math.or(a.live(), b.live()), merged, merger.merge(test, a.value(), b.value()));
  }

  /** Jumps with a value. The caller throws what this returns. */
  DeadEnd jump(JumpTarget target, Symbolic value) {
    Jump jump = new Jump(target, path(value));
    if (loop != null && target.loop != loop) {
      loop.exit(jump);
    } else {
      jumps.add(jump);
    }
    return new DeadEnd();
  }

  void jumpIf(SymbolicBool test, JumpTarget target, Symbolic value) {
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

  void failUnless(SymbolicBool test, String cause) {
    if (test.is(false)) {
      throw fail(cause);
    }
    recordFailure(math.and(live, test.not()), cause);
  }

  private void recordFailure(SymbolicBool where, String cause) {
    SourceLocation location = translation.location();
    translation.deferred.effect(where, () -> translation.code.fail(cause, location.place()));
  }

  /** Follows one turn of a loop that stays a loop in the kernel, or with null a query's filter. */
  @Nullable Path inside(@Nullable RuntimeLoop inner, Runnable turn) {
    RuntimeLoop outer = loop;
    loop = inner;
    loopEntries.add(path(Nothing.UNDEFINED));
    live = math.truth(true);
    try {
      return follow(() -> {
        turn.run();
        return Nothing.UNDEFINED;
      });
    } finally {
      loop = outer;
      loopEntries.removeLast();
    }
  }

  /** Gives an action that undoes all that is followed and recorded from now on. */
  Runnable mark() {
    Path entry = path(Nothing.UNDEFINED);
    int pending = jumps.size();
    Runnable dropSteps = translation.deferred.mark();
    Runnable dropExits = loop == null ? () -> {} : loop.mark();
    return () -> {
      resume(entry);
      jumps.subList(pending, jumps.size()).clear();
      dropSteps.run();
      dropExits.run();
    };
  }
}
