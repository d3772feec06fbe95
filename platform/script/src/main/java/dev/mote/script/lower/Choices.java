package dev.mote.script.lower;

import dev.mote.script.lower.Term.Body;
import dev.mote.script.lower.Term.Case;
import dev.mote.script.lower.Term.Choice;
import dev.mote.script.lower.Term.Num;
import dev.mote.script.lower.Term.Outer;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Merges the values that reach a point by different paths. Terms of one sort differ in at most one
 * number, their payload, so they merge by a select; those of different sorts make a choice.
 */
final class Choices {
  private final Translation translation;
  private final Algebra algebra;

  Choices(Translation translation, Algebra algebra) {
    this.translation = translation;
    this.algebra = algebra;
  }

  List<Case> cases(Term term) {
    return term instanceof Choice choice
        ? choice.cases()
        : List.of(new Case(algebra.truth(true), term));
  }

  /** The term with these cases, of which those that cannot hold are dropped. */
  static Term of(List<Case> cases) {
    List<Case> possible = cases.stream().filter(one -> !one.when().is(false)).toList();
    return possible.size() > 1
        ? new Choice(possible)
        : (possible.isEmpty() ? cases : possible).getFirst().term();
  }

  /** A key that is equal for terms of one sort. */
  static Object sort(Term term) {
    return switch (term) {
      case Num _ -> Num.class;
      case Truth _ -> Truth.class;
      case Outer outer -> List.of(outer.probe(), outer.kind());
      case Body body -> body.role();
      default -> term;
    };
  }

  /** The number that tells a term from the others of its sort, or null if it has none. */
  @Nullable Num payload(Term term) {
    return switch (term) {
      case Num number -> number;
      case Truth truth -> algebra.toNumber(truth);
      case Outer outer when !outer.probe().isSingle() -> outer.position();
      case Body body when !body.isView() -> body.id();
      default -> null;
    };
  }

  /** The term of the same sort that has this payload. */
  Term withPayload(Term term, Num payload) {
    return switch (term) {
      case Truth _ -> algebra.equal(payload, 1);
      case Outer outer -> new Outer(outer.probe(), outer.kind(), payload);
      case Body body -> translation.particles().other(body.role(), payload);
      default -> payload;
    };
  }

  /** The term that is {@code a} where the test holds, and {@code b} elsewhere. */
  Term merge(Truth test, Term a, Term b) {
    if (test.isKnown() || Algebra.same(a, b)) {
      return test.is(false) ? b : a;
    }
    Map<Object, Case> others = new LinkedHashMap<>();
    cases(b).forEach(other -> others.put(sort(other.term()), other));
    List<Case> merged = new ArrayList<>();
    for (Case one : cases(a)) {
      Case other = others.remove(sort(one.term()));
      merged.add(
          other == null
              ? new Case(algebra.and(test, one.when()), one.term())
              : new Case(
                  algebra.select(test, one.when(), other.when()),
                  select(test, one.term(), other.term())));
    }
    for (Case other : others.values()) {
      merged.add(new Case(algebra.and(test.not(), other.when()), other.term()));
    }
    return of(merged);
  }

  private Term select(Truth test, Term a, Term b) {
    if (a instanceof Truth x && b instanceof Truth y) {
      return algebra.select(test, x, y);
    }
    Num x = payload(a);
    Num y = payload(b);
    return x == null || y == null ? a : withPayload(a, algebra.select(test, x, y));
  }
}
