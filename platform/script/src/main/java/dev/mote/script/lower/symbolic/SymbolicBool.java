package dev.mote.script.lower.symbolic;

import dev.mote.api.expr.Condition;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A boolean. It knows which others it implies, so that a repeated test costs nothing. */
public final class SymbolicBool implements Symbolic {
  private final Deferred<Condition> condition;
  private final @Nullable Boolean known;
  private final Set<SymbolicBool> implied = new HashSet<>();
  private @Nullable SymbolicBool negation;

  public SymbolicBool(Deferred<Condition> condition, @Nullable Boolean known) {
    this.condition = condition;
    this.known = known;
  }

  public Deferred<Condition> condition() {
    return condition;
  }

  public boolean isKnown() {
    return known != null;
  }

  public boolean is(boolean value) {
    return known != null && known == value;
  }

  public SymbolicBool not() {
    if (negation == null) {
      negation = new SymbolicBool(condition.derive(Condition::not), known == null ? null : !known);
      negation.negation = this;
    }
    return negation;
  }

  /** Whether the other is sure to hold where this does. False means only that it is not known. */
  public boolean implies(SymbolicBool other) {
    return other == this || other.is(true) || is(false) || implied.contains(other);
  }

  /** Notes that this holds only where both of these do. */
  void needs(SymbolicBool a, SymbolicBool b) {
    for (SymbolicBool part : List.of(a, b)) {
      implied.add(part);
      implied.addAll(part.implied);
    }
  }
}
