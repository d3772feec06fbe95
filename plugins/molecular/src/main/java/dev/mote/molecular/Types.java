package dev.mote.molecular;

import dev.mote.api.Field;
import dev.mote.api.MoteException;
import dev.mote.api.Require;
import dev.mote.api.expr.Condition;
import dev.mote.api.expr.Expr;
import dev.mote.api.expr.ParticleExpr;
import dev.mote.api.plugin.Option;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The particles that a measure looks at.
 *
 * @param chosen their types in rising order, or null for all
 */
record Types(@Nullable List<Double> chosen) {
  static final Types ALL = new Types(null);

  static Option<Types> option(String name, String help) {
    return Option.of(name, "number or array of numbers", help, Types::read).optional();
  }

  private static Types read(String what, Object value) {
    List<?> items = PairValues.isArray(value) ? PairValues.items(value) : List.of(value);
    if (items.isEmpty()) {
      throw new MoteException(what + " needs at least one type");
    }
    String each = "each type in " + what;
    return new Types(
        items.stream()
            .map(item -> Require.finite(each, Option.asNumber(each, item)) + 0.0)
            .sorted()
            .distinct()
            .toList());
  }

  Condition has(ParticleExpr p) {
    return chosen == null
        ? p.code().constant(true)
        : chosen.stream()
            .map(type -> p.get(Field.TYPE).eq(type))
            .reduce(Condition::or)
            .orElseThrow();
  }

  /** What sets a stage of these types apart by name, such as " of 0,2". */
  String suffix(String word) {
    return chosen == null
        ? ""
        : chosen.stream().map(Require::text).collect(Collectors.joining(",", " " + word + " ", ""));
  }

  /** Refuses a particle whose type is not one of the first so many, from 0. */
  static void requireBelow(ParticleExpr p, int types, String cause) {
    Expr type = p.get(Field.TYPE);
    p.code()
        .when(
            type.ge(0).and(type.lt(types)).and(type.eq(type.floor())).not(),
            () -> p.code().fail(cause, null));
  }
}
