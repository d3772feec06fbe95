package dev.mote.script.lower;

import dev.mote.api.expr.Condition;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A boolean. It knows which others it implies, so that a repeated test costs nothing. */
final class Truth implements Term {
  private final Recorded<Condition> condition;
  private final @Nullable Boolean known;
  private final Set<Truth> implied = new HashSet<>();
  private @Nullable Truth negation;

  Truth(Recorded<Condition> condition, @Nullable Boolean known) {
    this.condition = condition;
    this.known = known;
  }

  Recorded<Condition> condition() {
    return condition;
  }

  boolean isKnown() {
    return known != null;
  }

  boolean is(boolean value) {
    return known != null && known == value;
  }

  Truth not() {
    if (negation == null) {
      negation = new Truth(condition.derive(Condition::not), known == null ? null : !known);
      negation.negation = this;
    }
    return negation;
  }

  /** Whether the other is sure to hold where this does. False means only that it is not known. */
  boolean implies(Truth other) {
    return other == this || other.is(true) || is(false) || implied.contains(other);
  }

  /** Notes that this holds only where both of these do. */
  void needs(Truth a, Truth b) {
    for (Truth part : List.of(a, b)) {
      implied.add(part);
      implied.addAll(part.implied);
    }
  }
}
