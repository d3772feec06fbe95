package dev.mote.script.lower;

import dev.mote.api.expr.Operator;
import dev.mote.api.expr.QueryExprs;
import dev.mote.script.graal.ContextInspector;
import dev.mote.script.graal.PropertyReader;
import dev.mote.script.lower.symbolic.Deferred;
import dev.mote.script.lower.symbolic.LocalSlot;
import dev.mote.script.lower.symbolic.Symbolic;
import dev.mote.script.lower.symbolic.Symbolic.Builtin;
import dev.mote.script.lower.symbolic.Symbolic.Method;
import dev.mote.script.lower.symbolic.Symbolic.Nothing;
import dev.mote.script.lower.symbolic.Symbolic.Num;
import dev.mote.script.lower.symbolic.SymbolicBool;
import dev.mote.script.lower.symbolic.SymbolicMath;
import java.util.List;
import java.util.Objects;
import java.util.function.BiFunction;
import java.util.function.Function;

/**
 * The array that one call of a query gives, or one made from it. Its payload is its length. The
 * kernel keeps the elements only until that call runs again.
 */
final class FoundArray implements Builtin.Members {
  /** Shows on which paths it exists yet, so that no loop keeps it for its next turn. */
  final LocalSlot marker;

  private final Translation translation;
  private final Function<Num, Symbolic> elements;

  private FoundArray(Translation translation, Function<Num, Symbolic> elements) {
    this.translation = translation;
    this.elements = elements;
    marker = translation.flow.slot(Nothing.UNDEFINED);
  }

  static Symbolic of(Translation translation, Num length, Function<Num, Symbolic> elements) {
    return new Builtin(new FoundArray(translation, elements), length);
  }

  /** The element at an index that is sure to be within the array. */
  Symbolic element(Num index) {
    return elements.apply(index);
  }

  @Override
  public Symbolic get(Builtin self, Symbolic key, String name) {
    Num length = Objects.requireNonNull(self.payload());
    if (key instanceof Num index) {
      return elementOrUndefined(index, length);
    }
    String text = translation.operators.toText(key);
    if (PropertyReader.index(text) >= 0) {
      return elementOrUndefined(translation.math.number(PropertyReader.index(text)), length);
    }
    return switch (text) {
      case "length" -> length;
      case "at" -> method(1, name, (array, arguments) -> at(array, arguments, name));
      case "filter" ->
          method(1, name, (array, arguments) -> filter(array, callback(arguments, name), name));
      case "map" ->
          method(1, name, (array, arguments) -> map(array, callback(arguments, name), name));
      case "slice" -> method(2, name, (array, arguments) -> slice(array, arguments, name));
      default ->
          translation.members.get(
              translation.outerValues.fixed(ContextInspector.prototype(true)), text, name);
    };
  }

  private Method method(int most, String name, BiFunction<Builtin, List<Symbolic>, Symbolic> body) {
    return new Method(
        Integer.MAX_VALUE,
        (self, arguments) ->
            translation.flow.each(
                self,
                one -> {
                  if (one instanceof Builtin array
                      && equals(array.members())
                      && arguments.size() <= most) {
                    return body.apply(array, arguments);
                  }
                  throw translation.refuse("it calls " + name + " in an unusual way");
                }));
  }

  private Symbolic elementOrUndefined(Num index, Num length) {
    SymbolicMath math = translation.math;
    SymbolicBool within =
        math.and(
            math.isWhole(index),
            math.and(math.atMost(math.number(0), index), math.less(index, length)));
    // A path that has not made the query must not read what an earlier particle found.
    Symbolic element = element(math.select(within, index, math.number(-1)));
    return translation.merger.merge(within, element, Nothing.UNDEFINED);
  }

  private Num index(List<Symbolic> arguments, int place, Num absent, Num length, String name) {
    return place < arguments.size()
        ? translation.arrays.relativeIndex(arguments.get(place), length, name)
        : absent;
  }

  private Symbolic at(Builtin array, List<Symbolic> arguments, String name) {
    Num length = Objects.requireNonNull(array.payload());
    return elementOrUndefined(
        index(arguments, 0, translation.math.number(0), length, name), length);
  }

  private Symbolic slice(Builtin array, List<Symbolic> arguments, String name) {
    SymbolicMath math = translation.math;
    Num length = Objects.requireNonNull(array.payload());
    Num zero = math.number(0);
    Num from = math.apply(Operator.MAX, index(arguments, 0, zero, length, name), zero);
    Num to = math.apply(Operator.MIN, index(arguments, 1, length, length, name), length);
    return of(
        translation,
        math.apply(Operator.MAX, math.apply(Operator.SUBTRACT, to, from), zero),
        index ->
            element(
                math.select(math.less(index, zero), index, math.apply(Operator.ADD, index, from))));
  }

  private Symbolic callback(List<Symbolic> arguments, String name) {
    return translation.queries.function(
        CallTranslator.argument(arguments, 0), "the argument of " + name);
  }

  private Symbolic filter(Builtin array, Symbolic test, String name) {
    ControlFlow flow = translation.flow;
    SymbolicMath math = translation.math;
    Numbers kept = new Numbers();
    LocalSlot count = flow.slot(math.number(0));
    visit(
        array,
        test,
        name,
        (answer, index) ->
            flow.branch(
                translation.operators.toTruth(answer),
                () -> {
                  kept.add(index);
                  flow.set(count, math.apply(Operator.ADD, (Num) flow.get(count), math.number(1)));
                  return Nothing.UNDEFINED;
                },
                () -> Nothing.UNDEFINED));
    return of(translation, (Num) flow.get(count), index -> element(kept.get(index)));
  }

  private Symbolic map(Builtin array, Symbolic function, String name) {
    Numbers mapped = new Numbers();
    visit(
        array,
        function,
        name,
        (answer, _) -> {
          if (!(answer instanceof Num number)) {
            throw translation.refuse("it calls " + name + " to make something other than numbers");
          }
          mapped.add(number);
        });
    return of(translation, Objects.requireNonNull(array.payload()), mapped::get);
  }

  /** Calls a function for each element, and hands on its answer. */
  private void visit(
      Builtin array, Symbolic function, String name, ArrayTranslator.Visitor answers) {
    translation.flow.block(end -> {
      throw translation.arrays.forEach(
          array,
          name,
          end,
          (element, index) ->
              answers.visit(
                  translation.calls.call(
                      function,
                      Nothing.UNDEFINED,
                      List.of(element, index, array),
                      "a built-in function"),
                  index));
    });
  }

  /** A list in the kernel. */
  private final class Numbers {
    private final Deferred<QueryExprs.NumberList> list =
        translation.deferred.value(translation.code::list);

    void add(Num value) {
      translation.particles.effect(() -> list.get().add(value.expr().get()), list, value.expr());
    }

    Num get(Num index) {
      return new Num(
          translation.deferred.value(() -> list.get().get(index.expr().get()), list, index.expr()),
          null);
    }
  }
}
