package dev.mote.script.lower;

import dev.mote.api.expr.Code;
import dev.mote.api.expr.Expr;
import dev.mote.api.expr.Operator;
import dev.mote.script.graal.ValueKind;
import dev.mote.script.lower.OuterChanges.Target;
import dev.mote.script.lower.outer.Cells;
import dev.mote.script.lower.outer.Cells.Content;
import dev.mote.script.lower.outer.OuterEditor;
import dev.mote.script.lower.outer.Place;
import dev.mote.script.lower.outer.TurnMemory;
import dev.mote.script.lower.symbolic.Deferred;
import dev.mote.script.lower.symbolic.Symbolic;
import dev.mote.script.lower.symbolic.Symbolic.Nothing;
import dev.mote.script.lower.symbolic.Symbolic.Num;
import dev.mote.script.lower.symbolic.Symbolic.Outer;
import dev.mote.script.lower.symbolic.SymbolicBool;
import dev.mote.script.lower.symbolic.SymbolicMath;
import dev.mote.script.lower.symbolic.WatchedValue;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Translates the use of outer values that change while particles take turns, into calls on a {@link
 * TurnMemory}. Any two places with one key may be the same, so all of them are read from there.
 */
final class TurnValues {
  /** What a kernel asks of some cells. Its own arguments start at index 1. */
  private interface Operation {
    double apply(Cells cells, double[] arguments);
  }

  private static final Set<Object> PRIMITIVES =
      Set.of(ValueKind.NUMBER, ValueKind.BOOLEAN, ValueKind.UNDEFINED, ValueKind.NULL);

  private final Translation translation;
  private final SymbolicMath math;
  private final TurnMemory memory;

  /** The kinds that the callback stores in each place. */
  private final Map<Place, Set<ValueKind>> stored = new LinkedHashMap<>();

  private boolean learned;

  TurnValues(Translation translation, OuterEditor editor, SymbolicMath math) {
    this.translation = translation;
    this.math = math;
    memory = new TurnMemory(editor);
  }

  /**
   * Whether a new change has come up since the last call. Reads that came before it must then be
   * translated again.
   */
  boolean takeNews() {
    boolean news = learned;
    learned = false;
    return news;
  }

  /** Whether the callback changes a variable or property of this name, or for null any array. */
  boolean changes(@Nullable String key) {
    return stored.keySet().stream().anyMatch(place -> Objects.equals(place.key(), key));
  }

  /** Notes that a place may come to hold a kind of value. */
  void note(Place place, ValueKind kind) {
    learned |= stored.computeIfAbsent(place, _ -> EnumSet.noneOf(ValueKind.class)).add(kind);
  }

  Num length(Outer array) {
    Num length =
        call(
            math.truth(true),
            Place.of(array, null),
            -1,
            (cells, _) -> cells.length(),
            array.position());
    translation.flow.failUnless(
        math.atMost(math.number(0), length), "two typed arrays share a buffer");
    return length;
  }

  /**
   * @param holes whether an element that is not there reads as undefined
   * @param fixed gives the value as it was when the stage began
   */
  Symbolic read(Target target, boolean holes, Supplier<Symbolic> fixed) {
    ControlFlow flow = translation.flow;
    WatchedValue watched = target.watched().get();
    stored.getOrDefault(target.place(), Set.of()).forEach(watched::expect);
    List<Object> kinds = watched.expected();
    Num number =
        kinds.contains(ValueKind.NUMBER)
            ? call(
                flow.live(),
                target.place(),
                Double.NaN,
                (cells, at) -> cells.number(at[1]),
                target.position(),
                target.index())
            : math.number(Double.NaN);
    SymbolicBool plain = math.equal(number, number);
    Num content =
        math.select(
            plain,
            math.number(Content.NUMBER.code()),
            call(
                math.and(flow.live(), plain.not()),
                target.place(),
                Content.UNKNOWN.code(),
                (cells, at) -> cells.content(at[1]).code(),
                target.position(),
                target.index()));
    Function<Content, SymbolicBool> is = one -> math.equal(content, one.code());
    Map<SymbolicBool, Supplier<Symbolic>> cases = new LinkedHashMap<>();
    if (kinds.contains(ValueKind.NUMBER)) {
      cases.put(is.apply(Content.NUMBER), () -> number);
    }
    if (kinds.contains(ValueKind.BOOLEAN)) {
      cases.put(
          math.or(is.apply(Content.TRUE), is.apply(Content.FALSE)), () -> is.apply(Content.TRUE));
    }
    if (kinds.contains(ValueKind.NULL)) {
      cases.put(is.apply(Content.NULL), () -> Nothing.NULL);
    }
    if (holes || kinds.contains(ValueKind.UNDEFINED)) {
      cases.put(
          math.or(is.apply(Content.UNDEFINED), math.and(math.truth(holes), is.apply(Content.HOLE))),
          () -> Nothing.UNDEFINED);
    }
    if (target.place().key() != null || !PRIMITIVES.containsAll(kinds)) {
      cases.put(is.apply(Content.FIXED), fixed);
    }
    return choose(cases.entrySet().iterator(), target.name());
  }

  private Symbolic choose(
      Iterator<Map.Entry<SymbolicBool, Supplier<Symbolic>>> cases, String name) {
    if (!cases.hasNext()) {
      throw translation.flow.fail(name + " is out of range, or holds an unexpected value");
    }
    Map.Entry<SymbolicBool, Supplier<Symbolic>> first = cases.next();
    return translation.flow.branch(first.getKey(), first.getValue(), () -> choose(cases, name));
  }

  Symbolic write(Target target, Symbolic value) {
    return translation.flow.each(
        value,
        one -> {
          Operation set;
          switch (one) {
            case Num _ -> {
              note(target.place(), ValueKind.NUMBER);
              set = (cells, at) -> cells.set(at[1], Content.NUMBER, at[2]) ? 1 : 0;
            }
            case SymbolicBool _ -> {
              note(target.place(), ValueKind.BOOLEAN);
              set =
                  (cells, at) ->
                      cells.set(at[1], at[2] == 0 ? Content.FALSE : Content.TRUE, at[2]) ? 1 : 0;
            }
            case Nothing nothing -> {
              note(target.place(), nothing == Nothing.NULL ? ValueKind.NULL : ValueKind.UNDEFINED);
              Content content = nothing == Nothing.NULL ? Content.NULL : Content.UNDEFINED;
              set = (cells, at) -> cells.set(at[1], content, at[2]) ? 1 : 0;
            }
            default ->
                throw translation.refuse(
                    "it stores something other than a number or a boolean in "
                        + target.name()
                        + (one instanceof Symbolic.Body ? "; store the particle's id" : ""));
          }
          change(
              target.place(),
              target.name(),
              set,
              target.position(),
              target.index(),
              translation.operators.toNumber(one));
          return Nothing.UNDEFINED;
        });
  }

  Symbolic push(Outer array, List<Symbolic> values, String name) {
    for (Symbolic value : values) {
      translation.flow.each(
          value,
          one -> {
            if (one instanceof Num || one instanceof SymbolicBool || one instanceof Nothing) {
              return write(translation.outerValues.target(array, length(array), name), one);
            }
            return pushMade(array, one, name);
          });
    }
    return length(array);
  }

  private Symbolic pushMade(Outer array, Symbolic value, String name) {
    Place place = Place.of(array, null);
    note(place, ValueKind.UNDEFINED);
    List<Num> numbers = new ArrayList<>();
    OuterChanges.Entry entry = translation.outerChanges.entry(value, numbers, 0);
    // A call takes few arguments, so the numbers go one by one.
    double[] row = new double[numbers.size()];
    for (int i = 0; i < row.length; i++) {
      int column = i;
      call(
              translation.flow.live(),
              place,
              0,
              (_, at) -> row[column] = at[1],
              array.position(),
              numbers.get(i))
          .expr()
          .need();
    }
    change(place, name, (cells, _) -> cells.pushMade(entry.make(row)) ? 1 : 0, array.position());
    return Nothing.UNDEFINED;
  }

  Symbolic pop(Outer array, String name) {
    Place place = Place.of(array, null);
    note(place, ValueKind.UNDEFINED);
    Num last =
        math.apply(
            Operator.MAX,
            math.apply(Operator.SUBTRACT, length(array), math.number(1)),
            math.number(0));
    Symbolic value =
        read(
            translation.outerValues.target(array, last, name),
            true,
            () -> {
              throw translation.flow.fail(name + " takes an object out of an outer array");
            });
    change(place, name, (cells, _) -> cells.pop() ? 1 : 0, array.position());
    return value;
  }

  private void change(Place place, String name, Operation operation, Num... arguments) {
    ControlFlow flow = translation.flow;
    flow.failUnless(
        math.equal(call(flow.live(), place, 0, operation, arguments), 1),
        name + " is missing or read-only, or holds an object");
  }

  /**
   * The first argument is the holder's position. The call is left out if nothing uses its value.
   */
  private Num call(
      SymbolicBool where, Place place, double otherwise, Operation operation, Num... arguments) {
    Code code = translation.code;
    TurnMemory.View view = memory.view(place);
    Code.JavaFunction function =
        values -> {
          Cells cells = view.at(values[0]);
          return cells == null ? otherwise : operation.apply(cells, values);
        };
    Supplier<Expr> make =
        () -> {
          code.transaction(memory);
          Code.Variable result = code.variable(code.constant(otherwise));
          code.when(
              where.condition().get(),
              () ->
                  result.set(
                      code.call(
                          function,
                          Stream.of(arguments).map(one -> one.expr().get()).toArray(Expr[]::new))));
          return result.get();
        };
    Deferred<?>[] inputs =
        Stream.concat(Stream.of(where.condition()), Stream.of(arguments).map(Num::expr))
            .toArray(Deferred<?>[]::new);
    return new Num(translation.deferred.value(make, inputs), null);
  }
}
