package dev.mote.core.pass;

import dev.mote.api.Callback;
import dev.mote.api.Field;
import dev.mote.api.MoteException;
import dev.mote.api.Rule;
import dev.mote.api.StageSpec;
import dev.mote.api.expr.Formula;
import dev.mote.core.particles.TypeSet;

/** Makes a rule do nothing, and give 0, unless p and q are of the types that a stage names. */
public final class TypeFilter {
  private final TypeSet own;
  private final TypeSet others;

  private TypeFilter(StageSpec spec) {
    own = new TypeSet(spec.ownTypes());
    others = new TypeSet(spec.otherTypes());
  }

  public static Rule apply(StageSpec spec, Rule rule) {
    TypeFilter filter = new TypeFilter(spec);
    if (filter.own.isAll() && filter.others.isAll()) {
      return rule;
    }
    return switch (rule) {
      case Rule.Compiled(Formula formula) -> new Rule.Compiled(filter.around(formula));
      case Rule.Plain(Callback callback) -> new Rule.Plain(filter.around(callback));
      case Rule.Scripted(Formula formula, Callback callback) ->
          new Rule.Scripted(filter.around(formula), filter.around(callback));
      default ->
          throw new MoteException(
              "stage '" + spec.name() + "' takes 'of' only with a callback for each particle");
    };
  }

  private Formula around(Formula formula) {
    return code ->
        code.when(
            others.isAll() ? own.has(code.p()) : own.has(code.p()).and(others.has(code.q())),
            () -> formula.build(code));
  }

  private Callback around(Callback callback) {
    return visit ->
        own.has(visit.p().get(Field.TYPE))
                && (others.isAll() || others.has(visit.q().get(Field.TYPE)))
            ? callback.call(visit)
            : 0;
  }
}
