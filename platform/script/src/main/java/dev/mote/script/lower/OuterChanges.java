package dev.mote.script.lower;

import dev.mote.api.expr.Code;
import dev.mote.api.expr.NotCompilable;
import dev.mote.api.expr.Operator;
import dev.mote.api.expr.Reduction;
import dev.mote.script.graal.OuterWriter;
import dev.mote.script.graal.ValueKind;
import dev.mote.script.lower.outer.Conflicts;
import dev.mote.script.lower.outer.OuterEditor;
import dev.mote.script.lower.outer.Place;
import dev.mote.script.lower.symbolic.Deferred;
import dev.mote.script.lower.symbolic.SourceLocation;
import dev.mote.script.lower.symbolic.Symbolic;
import dev.mote.script.lower.symbolic.Symbolic.Body;
import dev.mote.script.lower.symbolic.Symbolic.Case;
import dev.mote.script.lower.symbolic.Symbolic.Choice;
import dev.mote.script.lower.symbolic.Symbolic.Layout;
import dev.mote.script.lower.symbolic.Symbolic.Local;
import dev.mote.script.lower.symbolic.Symbolic.Nothing;
import dev.mote.script.lower.symbolic.Symbolic.Num;
import dev.mote.script.lower.symbolic.Symbolic.Outer;
import dev.mote.script.lower.symbolic.Symbolic.Text;
import dev.mote.script.lower.symbolic.SymbolicBool;
import dev.mote.script.lower.symbolic.SymbolicMath;
import dev.mote.script.lower.symbolic.WatchedValue;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.DoubleUnaryOperator;
import java.util.function.Predicate;
import java.util.function.Supplier;

/**
 * Translates changes to outer values. Unless particles take turns, those are counts and logs, which
 * take effect when the stage ends.
 */
final class OuterChanges {
  /** An outer variable, property or element, which is not yet read. */
  record Target(Place place, Num position, Num index, String name, Supplier<WatchedValue> watched) {
    int fixedIndex() {
      Double known = index.known();
      return place.key() == null && known != null ? known.intValue() : Conflicts.ANY;
    }
  }

  /** Makes a logged value from the numbers that the kernel gave. */
  interface Entry {
    Object make(double[] numbers);
  }

  private static final int DEEPEST_ENTRY = 4;

  private final Translation translation;
  private final OuterEditor editor;
  private final SymbolicMath math;

  OuterChanges(Translation translation, OuterEditor editor, SymbolicMath math) {
    this.translation = translation;
    this.editor = editor;
    this.math = math;
  }

  Symbolic assign(Target target, Symbolic value) {
    if (!translation.code.takesTurns()) {
      requireReports("it changes " + target.name());
      throw translation.refuse(
          "it assigns to "
              + target.name()
              + ", which is outside it; only ++, --, +=, -=, Math.min, Math.max and push compile, unless particles take turns");
    }
    return translation.turnValues.write(target, value);
  }

  private void requireReports(String change) {
    if (!translation.code.mayReport()) {
      throw translation.refuse(
          change + ", and " + translation.code.kind().word() + " should only return a value");
    }
  }

  /** Combines a value with the target's when the stage ends. */
  Num reduce(Reduction reduction, Target target, Num value) {
    String name = target.name();
    requireReports("it changes " + name);
    ControlFlow flow = translation.flow;
    Place place = target.place();
    translation.outerValues.conflicts.note(
        place, target.fixedIndex(), reduction, name, translation.location());
    Num at;
    try {
      at = translation.outerValues.requireNumber(target);
    } catch (ControlFlow.DeadEnd _) {
      // A kernel that merely failed here would hide from the engine that the callback changes it.
      throw translation.refuse("it changes " + name + ", which is not a number");
    }
    flow.failUnless(
        holds(place, holder -> OuterWriter.isWritable(holder, place.key())),
        name + " is not plain, writable data");
    if (place.key() == null) {
      // An array of integers would cut or wrap each partial result.
      SymbolicBool fractions =
          holds(
              place,
              holder -> {
                DoubleUnaryOperator conversion = OuterWriter.conversion(holder);
                return conversion == null || conversion.applyAsDouble(0.5) != 0;
              });
      SymbolicBool whole =
          reduction == Reduction.SUM
              ? math.equal(math.apply(Operator.BIT_OR, value, math.number(0)), value)
              : math.truth(false);
      flow.failUnless(
          math.or(fractions, whole),
          name + " is in an array of integers, which can only sum integers");
    }
    Code.Target numbers = editor.target(place, target.watched().get());
    translation.deferred.effect(
        flow.live(),
        () -> translation.code.reduce(reduction, numbers, at.expr().get(), value.expr().get()),
        at.expr(),
        value.expr());
    return unreadable(name);
  }

  private SymbolicBool holds(Place place, Predicate<Object> test) {
    Predicate<Object> fails = test.negate();
    return math.equal(math.uniform(() -> place.any(fails) ? 0 : 1), 1);
  }

  /** The value of a count or a push, which is fine as long as nothing uses it. */
  private Num unreadable(String name) {
    SourceLocation location = translation.location();
    return new Num(
        translation.deferred.value(() -> {
          throw new NotCompilable(Conflicts.readsTarget(name, name), location.place());
        }),
        null);
  }

  /** Follows {@code push} on an outer array, and gives its new length. */
  Symbolic push(Outer array, List<Symbolic> values, String method) {
    String name = method.replaceFirst("\\.push$", "");
    if (translation.code.takesTurns()) {
      return translation.turnValues.push(array, values, name);
    }
    requireReports("it calls " + method);
    Place place = Place.of(array, null);
    for (Place changed : List.of(place, Place.of(array, "length"))) {
      translation.outerValues.conflicts.note(
          changed, Conflicts.ANY, "push", name, translation.location());
    }
    translation.flow.failUnless(
        holds(
            place,
            holder ->
                OuterWriter.isWritable(holder, null) && OuterWriter.conversion(holder) == null),
        name + " cannot grow");
    for (Symbolic value : values) {
      List<Num> numbers = new ArrayList<>(List.of(array.position()));
      Entry entry = entry(value, numbers, 0);
      Consumer<double[]> receiver = row -> editor.push(place, (int) row[0], entry.make(row));
      translation.deferred.effect(
          translation.flow.live(),
          () ->
              translation.code.log(
                  receiver, numbers.stream().map(number -> number.expr().get()).toList()),
          numbers.stream().map(Num::expr).toArray(Deferred<?>[]::new));
    }
    return unreadable(name);
  }

  /** Appends the numbers that make up a value to a list. */
  Entry entry(Symbolic value, List<Num> numbers, int depth) {
    int at = numbers.size();
    return switch (value) {
      case Num number -> {
        numbers.add(number);
        yield row -> row[at];
      }
      case SymbolicBool truth -> {
        numbers.add(math.toNumber(truth));
        yield row -> row[at] != 0;
      }
      case Text text -> _ -> text.value();
      case Nothing nothing -> _ -> nothing == Nothing.NULL ? ValueKind.NULL : ValueKind.UNDEFINED;
      case Choice(List<Case> cases) -> {
        Num tag = math.number(0);
        for (int i = 1; i < cases.size(); i++) {
          tag = math.select(cases.get(i).when(), math.number(i), tag);
        }
        numbers.add(tag);
        List<Entry> entries = cases.stream().map(one -> entry(one.term(), numbers, depth)).toList();
        yield row -> entries.get((int) row[at]).make(row);
      }
      case Local local when depth < DEEPEST_ENTRY -> {
        translation.flow.handOver(local.layout());
        Entry properties = entry(translation.flow.get(local.layout()), numbers, depth + 1);
        yield local.array()
            ? row -> List.copyOf(((Map<?, ?>) properties.make(row)).values())
            : properties;
      }
      case Layout layout -> {
        Map<String, Entry> entries = new LinkedHashMap<>();
        layout
            .slots()
            .forEach(
                (key, slot) -> entries.put(key, entry(translation.flow.get(slot), numbers, depth)));
        yield row -> {
          Map<String, Object> properties = new LinkedHashMap<>();
          entries.forEach((key, entry) -> properties.put(key, entry.make(row)));
          return properties;
        };
      }
      case Body _ ->
          throw translation.refuse("it stores a particle in an outer value; store its id");
      default ->
          throw translation.refuse(
              "it pushes something other than numbers, or new arrays and objects of them");
    };
  }
}
