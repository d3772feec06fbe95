package dev.mote.script.lower;

import dev.mote.script.lower.symbolic.Symbolic;
import dev.mote.script.lower.symbolic.Symbolic.Body;
import dev.mote.script.lower.symbolic.Symbolic.Builtin;
import dev.mote.script.lower.symbolic.Symbolic.Case;
import dev.mote.script.lower.symbolic.Symbolic.Choice;
import dev.mote.script.lower.symbolic.Symbolic.Num;
import dev.mote.script.lower.symbolic.Symbolic.Outer;
import dev.mote.script.lower.symbolic.SymbolicBool;
import dev.mote.script.lower.symbolic.SymbolicMath;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Merges the values that reach a point by different paths. Terms of one sort differ in at most one
 * number, their payload, so they merge by a select; those of different sorts make a choice.
 */
record ValueMerger(Translation translation, SymbolicMath math) {

  List<Case> cases(Symbolic term) {
    return term instanceof Choice choice
        ? choice.cases()
        : List.of(new Case(math.truth(true), term));
  }

  /** The term with these cases, of which those that cannot hold are dropped. */
  static Symbolic of(List<Case> cases) {
    List<Case> possible = cases.stream().filter(one -> !one.when().is(false)).toList();
    return possible.size() > 1
        ? new Choice(possible)
        : (possible.isEmpty() ? cases : possible).getFirst().term();
  }

  /** A key that is equal for terms of one sort. */
  static Object sort(Symbolic term) {
    return switch (term) {
      case Num _ -> Num.class;
      case SymbolicBool _ -> SymbolicBool.class;
      case Outer outer -> List.of(outer.watched(), outer.kind());
      case Body body -> body.role();
      case Builtin builtin -> builtin.members();
      default -> term;
    };
  }

  /** The number that tells a term from the others of its sort, or null if it has none. */
  @Nullable Num payload(Symbolic term) {
    return switch (term) {
      case Num number -> number;
      case SymbolicBool truth -> math.toNumber(truth);
      case Outer outer when !outer.watched().isSingle() -> outer.position();
      case Body body when !body.isView() -> body.id();
      case Builtin builtin -> builtin.payload();
      default -> null;
    };
  }

  /** The term of the same sort that has this payload. */
  Symbolic withPayload(Symbolic term, Num payload) {
    return switch (term) {
      case SymbolicBool _ -> math.equal(payload, 1);
      case Outer outer -> new Outer(outer.watched(), outer.kind(), payload);
      case Body body -> translation.particles.other(body.role(), payload);
      case Builtin builtin -> new Builtin(builtin.members(), payload);
      default -> payload;
    };
  }

  /** The term that is {@code a} where the test holds, and {@code b} elsewhere. */
  Symbolic merge(SymbolicBool test, Symbolic a, Symbolic b) {
    if (test.isKnown() || SymbolicMath.same(a, b)) {
      return test.is(false) ? b : a;
    }
    Map<Object, Case> others = new LinkedHashMap<>();
    cases(b).forEach(other -> others.put(sort(other.term()), other));
    List<Case> merged = new ArrayList<>();
    for (Case one : cases(a)) {
      Case other = others.remove(sort(one.term()));
      merged.add(
          other == null
              ? new Case(math.and(test, one.when()), one.term())
              : new Case(
                  math.select(test, one.when(), other.when()),
                  select(test, one.term(), other.term())));
    }
    for (Case other : others.values()) {
      merged.add(new Case(math.and(test.not(), other.when()), other.term()));
    }
    return of(merged);
  }

  private Symbolic select(SymbolicBool test, Symbolic a, Symbolic b) {
    if (a instanceof SymbolicBool x && b instanceof SymbolicBool y) {
      return math.select(test, x, y);
    }
    Num x = payload(a);
    Num y = payload(b);
    return x == null || y == null ? a : withPayload(a, math.select(test, x, y));
  }
}
