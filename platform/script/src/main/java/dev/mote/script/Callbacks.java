package dev.mote.script;

import dev.mote.api.Link;
import dev.mote.api.MoteException;
import dev.mote.api.Rule;
import dev.mote.api.StageKind;
import dev.mote.api.Visit;
import dev.mote.api.World;
import dev.mote.script.lower.Lowering;
import java.util.LinkedHashMap;
import java.util.function.DoubleSupplier;
import java.util.function.Supplier;
import org.graalvm.polyglot.Context;
import org.graalvm.polyglot.PolyglotException;
import org.graalvm.polyglot.Value;
import org.jspecify.annotations.Nullable;

/** Wraps a script's functions as what a world calls, and knows which particle is being visited. */
final class Callbacks {
  private static final int MOST_TERMS = 32;

  private record Term(World world, Value function) {}

  private final LinkedHashMap<Term, Rule> terms = new LinkedHashMap<>();
  private final Context context;
  private final Errors errors;
  private final ScriptState state;
  private @Nullable Lowering lowering;
  private @Nullable Visit visit;

  Callbacks(Context context, Errors errors, ScriptState state) {
    this.context = context;
    this.errors = errors;
    this.state = state;
  }

  /** The visit under way, if a particle callback is running. */
  @Nullable Visit visit() {
    return visit;
  }

  Lowering lowering() {
    if (lowering == null) {
      lowering = new Lowering(context, new ScriptBindings());
    }
    return lowering;
  }

  /** A particle or pair callback, in both its compiled and its interpreted form. */
  Rule rule(World world, StageKind kind, Value function) {
    return new Rule.Scripted(
        lowering().formula(function),
        current -> enter(world, () -> interpret(world, kind, function, current)));
  }

  /** What {@code total} sums. A recent function gets the same rule, which is then compiled once. */
  Rule term(World world, Value function) {
    Rule rule =
        terms.computeIfAbsent(
            new Term(world, function), _ -> rule(world, StageKind.TOTAL, function));
    if (terms.size() > MOST_TERMS) {
      terms.pollFirstEntry();
    }
    return rule;
  }

  Rule task(World world, Value function) {
    return new Rule.Task(() -> enter(world, function::execute), true);
  }

  /** The function given for an option such as {@code range}. */
  DoubleSupplier supplier(World world, String option, Value function) {
    return () -> enter(world, () -> result(option, function, function.execute()));
  }

  private <T> T enter(World world, Supplier<T> script) {
    try {
      state.protect(world);
      return script.get();
    } catch (PolyglotException | StackOverflowError | OutOfMemoryError thrown) {
      throw errors.translate(thrown);
    }
  }

  private double interpret(World world, StageKind kind, Value function, Visit current) {
    ParticleHandle p = ParticleHandle.borrowed(errors, world, current.p());
    ParticleHandle q = kind.isPair() ? ParticleHandle.borrowed(errors, world, current.q()) : p;
    Link between = current.link();
    LinkObject link = between == null ? null : new LinkObject(errors, between, null);
    Visit outer = visit;
    visit = current;
    try {
      Value result =
          switch (kind) {
            case SPAWN -> function.execute(p, current.index());
            case MOVE -> function.execute(p, world.options().dt());
            default ->
                link != null
                    ? function.execute(current.r(), p, q, link)
                    : kind.isPair() ? function.execute(current.r(), p, q) : function.execute(p);
          };
      if (kind.isLaw() || (kind == StageKind.TOTAL && !result.isBoolean())) {
        return result(kind.word(), function, result);
      }
      return (kind.isTest() || kind == StageKind.TOTAL) && Values.isTruthy(result) ? 1 : 0;
    } finally {
      visit = outer;
      p.expire();
      q.expire();
      if (link != null) {
        link.expire();
      }
    }
  }

  /** No line is running once a function has returned, so a wrong result is placed at its start. */
  private static double result(String owner, Value function, Value result) {
    if (result.fitsInDouble()) {
      return result.asDouble();
    }
    String message = Values.refusal("the result of " + owner, "a number", result).getMessage();
    throw new MoteException(String.valueOf(message), Places.start(function), null);
  }
}
