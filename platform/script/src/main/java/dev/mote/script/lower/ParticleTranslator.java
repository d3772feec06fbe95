package dev.mote.script.lower;

import dev.mote.api.Field;
import dev.mote.api.MoteException;
import dev.mote.api.StageKind;
import dev.mote.api.World;
import dev.mote.api.expr.Code;
import dev.mote.api.expr.Condition;
import dev.mote.api.expr.Expr;
import dev.mote.api.expr.ParticleExpr;
import dev.mote.api.expr.PointExpr;
import dev.mote.script.lower.symbolic.Deferred;
import dev.mote.script.lower.symbolic.DeferredCode;
import dev.mote.script.lower.symbolic.LocalSlot;
import dev.mote.script.lower.symbolic.SourceLocation;
import dev.mote.script.lower.symbolic.Symbolic;
import dev.mote.script.lower.symbolic.Symbolic.Body;
import dev.mote.script.lower.symbolic.Symbolic.Local;
import dev.mote.script.lower.symbolic.Symbolic.Nothing;
import dev.mote.script.lower.symbolic.Symbolic.Num;
import dev.mote.script.lower.symbolic.Symbolic.Outer;
import dev.mote.script.lower.symbolic.Symbolic.Remove;
import dev.mote.script.lower.symbolic.SymbolicBool;
import dev.mote.script.lower.symbolic.SymbolicMath;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Translates the use of particles and links, and the operations behind each {@link Intrinsic}. */
final class ParticleTranslator {
  private final Translation translation;
  private final Set<String> assumedUnknown = new HashSet<>();

  ParticleTranslator(Translation translation) {
    this.translation = translation;
  }

  /** The callback's p or q. */
  Body own(Body.Role role) {
    Code code = translation.code;
    Deferred<ParticleExpr> particle = Deferred.anywhere(role == Body.Role.P ? code::p : code::q);
    Deferred<Expr> id = translation.deferred.value(() -> particle.get().get(Field.ID));
    return new Body(role, particle, new Num(id, null));
  }

  /**
   * The role of a particle that is found by its id or a query. In a turn it may be removed later.
   */
  Body.Role foundRole() {
    return translation.code.takesTurns() ? Body.Role.HANDLE : Body.Role.FOUND;
  }

  /** A particle other than p and q. */
  Body other(Body.Role role, Num id) {
    Supplier<ParticleExpr> find = () -> translation.code.particle(id.expr().get());
    return new Body(role, translation.deferred.value(find, id.expr()), id);
  }

  /** As {@code ===}: p and q are views of their own, and any other particle has one handle. */
  SymbolicBool same(Body a, Body b) {
    if (a.isView() != b.isView()) {
      // It would compile to false, but the warning tells of the likely mistake.
      throw translation.refuse(
          "it compares p or q with another handle, which is never the same object; compare ids");
    }
    if (a.isView()) {
      return translation.math.truth(a.role() == b.role());
    }
    if (a.role() == Body.Role.HANDLE && b.role() == Body.Role.HANDLE) {
      translation.flow.failUnless(translation.math.or(exists(a), exists(b)), "both are gone");
    }
    return translation.math.equal(a.id(), b.id());
  }

  private SymbolicBool exists(Body body) {
    Deferred<ParticleExpr> particle = body.particle();
    return new SymbolicBool(
        translation.deferred.value(() -> particle.get().exists(), particle), null);
  }

  Symbolic get(Body body, String key) {
    if (body.role() == Body.Role.MEMORY) {
      return number(body, () -> translation.code.memory(key).get());
    }
    return switch (key) {
      case "remove" -> new Remove();
      case "alive" -> body.role() == Body.Role.HANDLE ? exists(body) : translation.math.truth(true);
      default ->
          body.role() == Body.Role.LINK
              ? number(body, () -> translation.code.link().get(key))
              : get(body, field(key));
    };
  }

  private Num get(Body body, Field field) {
    return number(body, particle -> particle.get(field));
  }

  /** All fields, as spreading copies them. */
  Map<String, Symbolic> fields(Body body) {
    if (!body.isParticle()) {
      throw translation.refuse("it copies a whole link or memory");
    }
    World world = translation.code.world();
    List<Field> fields = world.fields();
    int count = fields.size();
    translation.code.assume(() -> world.fields().size() == count);
    Map<String, Symbolic> values = new LinkedHashMap<>();
    fields.forEach(field -> values.put(field.name(), get(body, field)));
    return values;
  }

  void set(Body body, String key, Symbolic value) {
    if (body.role() == Body.Role.LINK) {
      throw translation.flow.fail("the link is read-only");
    }
    if (body.role() == Body.Role.MEMORY) {
      Deferred<Expr> kept = stored(value, key).expr();
      effect(() -> translation.code.memory(key).set(kept.get()), kept);
      return;
    }
    Field field = field(key);
    Deferred<Expr> stored = stored(value, key).expr();
    Deferred<ParticleExpr> particle = body.particle();
    effect(() -> particle.get().set(field, stored.get()), particle, stored);
  }

  Symbolic remove(Symbolic self) {
    if (self instanceof Body body && body.role() == Body.Role.LINK) {
      effect(() -> translation.code.link().remove());
      return Nothing.UNDEFINED;
    }
    Body body = body(self, "remove");
    Deferred<ParticleExpr> particle = body.particle();
    if (translation.code.takesTurns() && !body.isView()) {
      translation.flow.failUnless(exists(body), "the particle is gone");
      // A kernel would keep it until the turn ends, as it does after p.remove().
      translation.flow.failUnless(
          translation.math.equal(body.id(), own(Body.Role.P).id()).not(),
          "it removes p through another handle");
    }
    effect(() -> particle.get().remove(), particle);
    return Nothing.UNDEFINED;
  }

  Symbolic give(Symbolic other, Symbolic name, Symbolic amount) {
    if (!(name instanceof Symbolic.Text(String text))) {
      throw translation.flow.fail("a field's name is a string");
    }
    Field field = field(text);
    Deferred<Expr> stored = stored(amount, "the amount").expr();
    if (!(other instanceof Nothing)) {
      Deferred<ParticleExpr> particle = body(other, "give").particle();
      effect(() -> translation.code.give(particle.get(), field, stored.get()), particle, stored);
    }
    return Nothing.UNDEFINED;
  }

  private Field field(String name) {
    World world = translation.code.world();
    Optional<Field> field = world.findField(name);
    if (field.isEmpty() && assumedUnknown.add(name)) {
      translation.code.assume(() -> world.findField(name).isEmpty());
    }
    return field
        .filter(found -> !found.isHidden())
        .orElseThrow(() -> translation.flow.fail("unknown field '" + name + "'"));
  }

  /** A number, or 1 or 0 for a boolean. */
  Num stored(Symbolic value, String field) {
    Symbolic number =
        translation.flow.each(
            value,
            one -> one instanceof SymbolicBool truth ? translation.math.toNumber(truth) : one);
    return translation.operators.requireNumber(number, field + " must be a number");
  }

  Body body(Symbolic value, String function) {
    if (value instanceof Body body && body.isParticle()) {
      return body;
    }
    throw translation.flow.fail(function + " takes a particle");
  }

  /** A draw counts even if its number is not used, and only on the paths that make it. */
  Num draw(Supplier<Expr> source) {
    DeferredCode deferred = translation.deferred;
    SymbolicBool live = translation.flow.live();
    if (live.is(true)) {
      Deferred<Expr> drawn = deferred.value(source);
      drawn.need();
      return new Num(drawn, null);
    }
    Deferred<Code.Variable> drawn = deferred.variable(translation.math.number(0));
    deferred.effect(live, () -> drawn.get().set(source.get()), drawn);
    return deferred.read(drawn);
  }

  SymbolicBool outside(Body body) {
    Code code = translation.code;
    return new SymbolicBool(
        read(body, () -> body.particle().get().outside(), () -> code.constant(false)), null);
  }

  Symbolic unwrapped(Body body) {
    return translation.members.array(perAxis(axis -> number(body, one -> one.unwrapped(axis))));
  }

  Num distance(Symbolic a, Symbolic b) {
    List<Num> from = point(a);
    List<Num> to = point(b);
    Deferred<?>[] inputs =
        Stream.concat(from.stream(), to.stream()).map(Num::expr).toArray(Deferred<?>[]::new);
    Supplier<Expr> make = () -> translation.code.distance(exprs(from), exprs(to));
    return new Num(translation.deferred.value(make, inputs), null);
  }

  static List<Expr> exprs(List<Num> numbers) {
    return numbers.stream().map(number -> number.expr().get()).toList();
  }

  /**
   * The point that a value stands for. A query passes over the particle, if it is {@code itself}.
   */
  Deferred<PointExpr> place(Symbolic value, boolean itself) {
    ControlFlow flow = translation.flow;
    Num zero = translation.math.number(0);
    LocalSlot id = flow.slot(zero);
    List<LocalSlot> slots = perAxis(_ -> zero).stream().map(flow::slot).toList();
    flow.each(
        value,
        one -> {
          List<Num> coordinates = point(one);
          IntStream.range(0, slots.size()).forEach(i -> flow.set(slots.get(i), coordinates.get(i)));
          flow.set(id, itself && one instanceof Body body ? body.id() : zero);
          return Nothing.UNDEFINED;
        });
    List<Num> at = slots.stream().map(slot -> (Num) flow.get(slot)).toList();
    Num own = (Num) flow.get(id);
    return translation.deferred.value(
        () -> new PointExpr(exprs(at), own.expr().get()),
        Stream.concat(at.stream(), Stream.of(own)).map(Num::expr).toArray(Deferred<?>[]::new));
  }

  private List<Num> point(Symbolic value) {
    if (value instanceof Body body && body.isParticle()) {
      return perAxis(axis -> get(body, Field.position(axis)));
    }
    ControlFlow flow = translation.flow;
    String cause = "a point is a particle, or a number for each axis";
    if (!ArrayTranslator.isArray(value)) {
      throw flow.fail(cause);
    }
    SymbolicMath math = translation.math;
    Num length = (Num) translation.members.get(value, "length", "a point");
    flow.failUnless(math.equal(length, translation.code.world().dimensions()), cause);
    return perAxis(axis -> {
      Symbolic element = translation.members.get(value, math.number(axis), "a point");
      return translation.operators.requireNumber(element, cause);
    });
  }

  private List<Num> perAxis(IntFunction<Num> coordinate) {
    return IntStream.range(0, translation.code.world().dimensions()).mapToObj(coordinate).toList();
  }

  Symbolic add(Symbolic values, int argumentCount) {
    boolean object =
        values instanceof Body
            || (!ArrayTranslator.isArray(values)
                && (values instanceof Local || values instanceof Outer));
    if (!object || argumentCount != 1) {
      throw translation.flow.fail("add takes one object here");
    }
    return translation.members.withProperties(values, "the argument of add", this::add);
  }

  private Symbolic add(Map<String, Symbolic> properties) {
    Map<Field, Deferred<Expr>> values = new LinkedHashMap<>();
    properties.forEach((key, value) -> values.put(field(key), stored(value, key).expr()));
    Supplier<Map<Field, Expr>> made =
        () -> {
          Map<Field, Expr> exprs = new LinkedHashMap<>();
          values.forEach((field, value) -> exprs.put(field, value.get()));
          return exprs;
        };
    Deferred<?>[] inputs = values.values().toArray(Deferred<?>[]::new);
    Code code = translation.code;
    if (code.takesTurns()) {
      return other(foundRole(), result(() -> code.addNow(made.get()).get(Field.ID), inputs));
    }
    effect(() -> code.add(made.get()), inputs);
    return Nothing.UNDEFINED;
  }

  Symbolic find(Num id) {
    Body found = other(foundRole(), id);
    return translation.merger.merge(exists(found), found, Nothing.UNDEFINED);
  }

  private Num number(Body body, Function<ParticleExpr, Expr> get) {
    return number(body, () -> get.apply(body.particle().get()));
  }

  private Num number(Body body, Supplier<Expr> get) {
    return new Num(read(body, get, () -> translation.code.constant(Double.NaN)), null);
  }

  /** Reads from a particle. If the stage may not, that is a failure for whoever gets here. */
  private <T> Deferred<T> read(Body body, Supplier<T> get, Supplier<T> placeholder) {
    if (body.role() == Body.Role.HANDLE) {
      translation.flow.failUnless(exists(body), "the particle is gone");
    }
    Code code = translation.code;
    SourceLocation location = translation.location();
    Deferred<Condition> live = translation.flow.live().condition();
    Supplier<T> attempt =
        () -> {
          try {
            return get.get();
          } catch (MoteException refusal) {
            code.when(live.get(), () -> fail(refusal, location));
            return placeholder.get();
          }
        };
    // The link of an angle has no particle behind it.
    Deferred<T> value =
        body.isParticle()
            ? translation.deferred.value(attempt, body.particle(), live)
            : translation.deferred.value(attempt, live);
    if (code.kind() == StageKind.POTENTIAL) {
      value.need(); // Reading a position there is an error even if the value is not used.
    }
    return value;
  }

  /** The numbers of an operation that may fail, and so runs only on the paths that get here. */
  List<Num> results(int count, Supplier<List<Expr>> operation, Deferred<?>... inputs) {
    DeferredCode deferred = translation.deferred;
    if (translation.flow.live().is(false)) {
      throw new ControlFlow.DeadEnd();
    }
    List<Deferred<Code.Variable>> variables =
        Stream.generate(() -> deferred.variable(translation.math.number(0))).limit(count).toList();
    variables.forEach(Deferred::need);
    effect(
        () -> {
          List<Expr> made = operation.get();
          IntStream.range(0, count).forEach(i -> variables.get(i).get().set(made.get(i)));
        },
        inputs);
    return variables.stream().map(deferred::read).toList();
  }

  Num result(Supplier<Expr> operation, Deferred<?>... inputs) {
    return results(1, () -> List.of(operation.get()), inputs).getFirst();
  }

  /** Makes a change. If the stage may not, that is a failure for whoever gets here. */
  void effect(Runnable change, Deferred<?>... inputs) {
    SourceLocation location = translation.location();
    Runnable attempt =
        () -> {
          try {
            change.run();
          } catch (MoteException refusal) {
            fail(refusal, location);
          }
        };
    translation.deferred.effect(translation.flow.live(), attempt, inputs);
  }

  private void fail(MoteException refusal, SourceLocation location) {
    translation.code.fail(String.valueOf(refusal.getMessage()), location.place());
  }
}
