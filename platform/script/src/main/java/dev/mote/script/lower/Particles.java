package dev.mote.script.lower;

import dev.mote.api.Field;
import dev.mote.api.MoteException;
import dev.mote.api.StageKind;
import dev.mote.api.World;
import dev.mote.api.expr.Code;
import dev.mote.api.expr.Condition;
import dev.mote.api.expr.Expr;
import dev.mote.api.expr.ParticleExpr;
import dev.mote.script.lower.Bindings.Intrinsic;
import dev.mote.script.lower.Term.Body;
import dev.mote.script.lower.Term.Local;
import dev.mote.script.lower.Term.Nothing;
import dev.mote.script.lower.Term.Num;
import dev.mote.script.lower.Term.Outer;
import dev.mote.script.lower.Term.Remove;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.Supplier;

/** Particles' fields and methods, and the globals of mote that a kernel has built in. */
final class Particles {
  private final Translation translation;
  private final Set<String> assumedUnknown = new HashSet<>();

  Particles(Translation translation) {
    this.translation = translation;
  }

  /** The callback's p or q. */
  Body own(Body.Role role) {
    Code code = translation.code();
    Recorded<ParticleExpr> particle = Recorded.anywhere(role == Body.Role.P ? code::p : code::q);
    Recorded<Expr> id = translation.tape().value(() -> particle.get().get(Field.ID));
    return new Body(role, particle, new Num(id, null));
  }

  /** A particle as the stage began. */
  Body other(Body.Role role, Num id) {
    Supplier<ParticleExpr> find = () -> translation.code().particle(id.expr().get());
    return new Body(role, translation.tape().value(find, id.expr()), id);
  }

  /** As {@code ===}: p and q are views of their own, and any other particle has one handle. */
  Truth same(Body a, Body b) {
    if (a.isView() != b.isView()) {
      // It would compile to false, but the warning tells of the likely mistake.
      throw translation.refuse(
          "it compares p or q with another handle, which is never the same object; compare ids");
    }
    if (a.isView()) {
      return translation.algebra().truth(a.role() == b.role());
    }
    if (a.role() == Body.Role.HANDLE && b.role() == Body.Role.HANDLE) {
      translation
          .flow()
          .failUnless(translation.algebra().or(exists(a), exists(b)), "both are gone");
    }
    return translation.algebra().equal(a.id(), b.id());
  }

  private Truth exists(Body body) {
    Recorded<ParticleExpr> particle = body.particle();
    return new Truth(translation.tape().value(() -> particle.get().exists(), particle), null);
  }

  Term get(Body body, String key) {
    return switch (key) {
      case "remove" -> new Remove();
      case "alive" ->
          body.role() == Body.Role.HANDLE ? exists(body) : translation.algebra().truth(true);
      default ->
          body.role() == Body.Role.LINK
              ? number(body, _ -> translation.code().link().get(key))
              : get(body, field(key));
    };
  }

  private Num get(Body body, Field field) {
    return number(body, particle -> particle.get(field));
  }

  /** All fields, as spreading copies them. */
  Map<String, Term> fields(Body body) {
    if (body.role() == Body.Role.LINK) {
      throw translation.refuse("it copies a whole link");
    }
    World world = translation.code().world();
    List<Field> fields = world.fields();
    int count = fields.size();
    translation.code().assume(() -> world.fields().size() == count);
    Map<String, Term> values = new LinkedHashMap<>();
    fields.forEach(field -> values.put(field.name(), get(body, field)));
    return values;
  }

  void set(Body body, String key, Term value) {
    if (body.role() == Body.Role.LINK) {
      throw translation.flow().fail("the link is read-only");
    }
    Field field = field(key);
    Recorded<Expr> stored = stored(value, key).expr();
    Recorded<ParticleExpr> particle = body.particle();
    effect(() -> particle.get().set(field, stored.get()), particle, stored);
  }

  Term remove(Term self) {
    if (self instanceof Body body && body.role() == Body.Role.LINK) {
      effect(() -> translation.code().link().remove());
      return Nothing.UNDEFINED;
    }
    Recorded<ParticleExpr> particle = body(self, "remove").particle();
    effect(() -> particle.get().remove(), particle);
    return Nothing.UNDEFINED;
  }

  private Field field(String name) {
    World world = translation.code().world();
    Optional<Field> field = world.findField(name);
    if (field.isEmpty() && assumedUnknown.add(name)) {
      translation.code().assume(() -> world.findField(name).isEmpty());
    }
    return field
        .filter(found -> !found.isHidden())
        .orElseThrow(() -> translation.flow().fail("unknown field '" + name + "'"));
  }

  /** A number, or 1 or 0 for a boolean. */
  Num stored(Term value, String field) {
    Term number =
        translation
            .flow()
            .each(
                value,
                one -> one instanceof Truth truth ? translation.algebra().toNumber(truth) : one);
    return translation.operators().requireNumber(number, field + " must be a number");
  }

  Term call(Intrinsic intrinsic, List<Term> arguments) {
    Flow flow = translation.flow();
    Code code = translation.code();
    Term first = Calls.argument(arguments, 0);
    return switch (intrinsic) {
      case RANDOM -> draw(code::random);
      case GAUSSIAN -> draw(code::gaussian);
      case OUTSIDE -> flow.each(first, one -> outside(body(one, "outside")));
      case UNWRAPPED -> flow.each(first, one -> unwrapped(body(one, "unwrapped")));
      case DISTANCE ->
          flow.each(first, a -> flow.each(Calls.argument(arguments, 1), b -> distance(a, b)));
      case ADD -> flow.each(first, one -> add(one, arguments.size()));
      case PARTICLE -> find(translation.operators().requireNumber(first, "an id is a number"));
    };
  }

  private Body body(Term value, String function) {
    if (value instanceof Body body && body.role() != Body.Role.LINK) {
      return body;
    }
    throw translation.flow().fail(function + " takes a particle");
  }

  /** A draw counts even if its number is not used, and only on the paths that make it. */
  private Num draw(Supplier<Expr> source) {
    Tape tape = translation.tape();
    Truth live = translation.flow().live();
    if (live.is(true)) {
      Recorded<Expr> drawn = tape.value(source);
      drawn.need();
      return new Num(drawn, null);
    }
    Recorded<Code.Variable> drawn = tape.variable(translation.algebra().number(0));
    tape.effect(live, () -> drawn.get().set(source.get()), drawn);
    return tape.read(drawn);
  }

  private Truth outside(Body body) {
    Code code = translation.code();
    return new Truth(read(body, ParticleExpr::outside, () -> code.constant(false)), null);
  }

  private Term unwrapped(Body body) {
    return translation.members().array(perAxis(axis -> number(body, one -> one.unwrapped(axis))));
  }

  private Num distance(Term a, Term b) {
    List<Num> from = point(a);
    List<Num> to = point(b);
    List<Recorded<?>> inputs = new ArrayList<>();
    from.forEach(coordinate -> inputs.add(coordinate.expr()));
    to.forEach(coordinate -> inputs.add(coordinate.expr()));
    Supplier<Expr> make = () -> translation.code().distance(exprs(from), exprs(to));
    return new Num(translation.tape().value(make, inputs.toArray(Recorded<?>[]::new)), null);
  }

  private static List<Expr> exprs(List<Num> numbers) {
    return numbers.stream().map(number -> number.expr().get()).toList();
  }

  private List<Num> point(Term value) {
    if (value instanceof Body body && body.role() != Body.Role.LINK) {
      return perAxis(axis -> get(body, Field.position(axis)));
    }
    Flow flow = translation.flow();
    String cause = "a point is a particle, or a number for each axis";
    if (!Sequences.isArray(value)) {
      throw flow.fail(cause);
    }
    Algebra algebra = translation.algebra();
    Num length = (Num) translation.members().get(value, "length", "a point");
    flow.failUnless(algebra.equal(length, translation.code().world().dimensions()), cause);
    return perAxis(axis -> {
      Term element = translation.members().get(value, algebra.number(axis), "a point");
      return translation.operators().requireNumber(element, cause);
    });
  }

  private List<Num> perAxis(IntFunction<Num> coordinate) {
    List<Num> point = new ArrayList<>();
    for (int axis = 0; axis < translation.code().world().dimensions(); axis++) {
      point.add(coordinate.apply(axis));
    }
    return point;
  }

  private Term add(Term values, int argumentCount) {
    boolean object =
        values instanceof Body
            || (!Sequences.isArray(values) && (values instanceof Local || values instanceof Outer));
    if (!object || argumentCount != 1) {
      throw translation.flow().fail("add takes one object here");
    }
    return translation.members().withProperties(values, "the argument of add", this::add);
  }

  private Term add(Map<String, Term> properties) {
    Map<Field, Recorded<Expr>> values = new LinkedHashMap<>();
    properties.forEach((key, value) -> values.put(field(key), stored(value, key).expr()));
    effect(
        () -> {
          Map<Field, Expr> made = new LinkedHashMap<>();
          values.forEach((field, value) -> made.put(field, value.get()));
          translation.code().add(made);
        },
        values.values().toArray(Recorded<?>[]::new));
    return Nothing.UNDEFINED;
  }

  private Term find(Num id) {
    Body found = other(Body.Role.FOUND, id);
    return translation.choices().merge(exists(found), found, Nothing.UNDEFINED);
  }

  private Num number(Body body, Function<ParticleExpr, Expr> get) {
    return new Num(read(body, get, () -> translation.code().constant(Double.NaN)), null);
  }

  /** Reads from a particle. If the stage may not, that is a failure for whoever gets here. */
  private <T> Recorded<T> read(Body body, Function<ParticleExpr, T> get, Supplier<T> standIn) {
    if (body.role() == Body.Role.HANDLE) {
      translation.flow().failUnless(exists(body), "the particle is gone");
    }
    Code code = translation.code();
    Site site = translation.site();
    Recorded<Condition> live = translation.flow().live().condition();
    Supplier<T> attempt =
        () -> {
          try {
            return get.apply(body.particle().get());
          } catch (MoteException refusal) {
            code.when(live.get(), () -> fail(refusal, site));
            return standIn.get();
          }
        };
    Recorded<T> value = translation.tape().value(attempt, body.particle(), live);
    if (code.kind() == StageKind.POTENTIAL) {
      value.need(); // Reading a position there is an error even if the value is not used.
    }
    return value;
  }

  /** Makes a change. If the stage may not, that is a failure for whoever gets here. */
  private void effect(Runnable change, Recorded<?>... inputs) {
    Site site = translation.site();
    Runnable attempt =
        () -> {
          try {
            change.run();
          } catch (MoteException refusal) {
            fail(refusal, site);
          }
        };
    translation.tape().effect(translation.flow().live(), attempt, inputs);
  }

  private void fail(MoteException refusal, Site site) {
    translation.code().fail(String.valueOf(refusal.getMessage()), site.place());
  }
}
