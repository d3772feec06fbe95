package dev.mote.script.lower;

import com.oracle.js.parser.TokenType;
import dev.mote.api.expr.NotCompilable;
import dev.mote.api.expr.Operator;
import dev.mote.script.graal.ValueKind;
import dev.mote.script.lower.ControlFlow.DeadEnd;
import dev.mote.script.lower.symbolic.JumpTarget;
import dev.mote.script.lower.symbolic.LocalSlot;
import dev.mote.script.lower.symbolic.Symbolic;
import dev.mote.script.lower.symbolic.Symbolic.Builtin;
import dev.mote.script.lower.symbolic.Symbolic.Layout;
import dev.mote.script.lower.symbolic.Symbolic.Local;
import dev.mote.script.lower.symbolic.Symbolic.Nothing;
import dev.mote.script.lower.symbolic.Symbolic.Num;
import dev.mote.script.lower.symbolic.Symbolic.Outer;
import dev.mote.script.lower.symbolic.SymbolicBool;
import dev.mote.script.lower.symbolic.SymbolicMath;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/** Goes through arrays: for-of, spreading, and the methods of {@code Array.prototype}. */
record ArrayTranslator(Translation translation) {
  static final List<String> METHODS =
      List.of(
          "forEach",
          "some",
          "every",
          "find",
          "findIndex",
          "includes",
          "indexOf",
          "reduce",
          "map",
          "push",
          "pop",
          "at",
          "slice",
          "filter");

  /** Each length that a filtered array may have is a case of its own. */
  private static final int MOST_FILTERED = 16;

  /** What to do with one element. It may jump to the end of the loop. */
  interface Visitor {
    void visit(Symbolic element, Num index);
  }

  static boolean isArray(Symbolic value) {
    return (value instanceof Local local && local.array())
        || value instanceof Builtin(FoundArray _, var _)
        || (value instanceof Outer outer && outer.kind() == ValueKind.ARRAY);
  }

  /** Goes on with each case of a value that must be an array. */
  Symbolic withArray(Symbolic value, String name, UnaryOperator<Symbolic> use) {
    return translation.flow.each(
        value,
        one -> {
          if (one instanceof Nothing || one instanceof Num || one instanceof SymbolicBool) {
            throw translation.flow.fail(name + " is not iterable");
          }
          if (!isArray(one)) {
            throw translation.refuse("it goes through " + name + ", which is not an array");
          }
          return use.apply(one);
        });
  }

  /** The elements of an array, which must have the same length on every path. */
  List<Symbolic> elements(Symbolic value, String name) {
    List<LocalSlot> slots = new ArrayList<>();
    int[] length = {-1};
    ControlFlow flow = translation.flow;
    withArray(
        value,
        name,
        array -> {
          List<Symbolic> elements = elementsOf(array, name);
          if (length[0] >= 0 && length[0] != elements.size()) {
            throw varies(name);
          }
          length[0] = elements.size();
          for (int i = 0; i < elements.size(); i++) {
            if (i == slots.size()) {
              slots.add(new LocalSlot(LocalSlot.Role.VARIABLE));
            }
            flow.set(slots.get(i), elements.get(i));
          }
          return Nothing.UNDEFINED;
        });
    return slots.stream().map(flow::get).toList();
  }

  private List<Symbolic> elementsOf(Symbolic array, String name) {
    if (array instanceof Outer outer) {
      return translation.outerValues.elements(outer, name);
    }
    ControlFlow flow = translation.flow;
    if (array instanceof Local local && flow.get(local.layout()) instanceof Layout layout) {
      return layout.slots().values().stream().map(flow::get).toList();
    }
    throw varies(name);
  }

  private NotCompilable varies(String name) {
    return translation.refuse("it takes all of " + name + " at once, and its length varies");
  }

  /** Visits the elements of an array, as for-of does, and then jumps to the end. */
  DeadEnd forEach(Symbolic array, String name, JumpTarget end, Visitor visitor) {
    return visit(array, () -> length(array, name), name, end, visitor);
  }

  private Num length(Symbolic array, String name) {
    return (Num) translation.members.get(array, "length", name);
  }

  private DeadEnd visit(
      Symbolic array, Supplier<Num> length, String name, JumpTarget end, Visitor visitor) {
    SymbolicMath math = translation.math;
    ControlFlow flow = translation.flow;
    LocalSlot counter = flow.slot(math.number(0));
    return translation.loops.repeat(
        end,
        proceed -> {
          Num index = (Num) flow.get(counter);
          proceed.accept(math.less(index, length.get()));
          flow.set(counter, math.apply(Operator.ADD, index, math.number(1)));
          visitor.visit(translation.members.elementWithin(array, index, name), index);
        });
  }

  /** Calls one of {@link #METHODS}. */
  Symbolic method(String method, Symbolic self, List<Symbolic> arguments, String name) {
    if (method.equals("pop")) {
      return withArray(self, name, array -> pop(array, name));
    }
    if (method.equals("slice")) {
      return withArray(self, name, array -> slice(elementsOf(array, name), arguments, name));
    }
    int most = method.equals("reduce") ? 2 : 1;
    if (arguments.isEmpty() || (arguments.size() > most && !method.equals("push"))) {
      throw translation.refuse("it calls " + name + " with " + arguments.size() + " arguments");
    }
    Symbolic first = arguments.getFirst();
    return withArray(
        self,
        name,
        array ->
            switch (method) {
              case "push" -> push(array, arguments, name);
              case "at" -> at(array, first, name);
              case "filter" -> filter(array, first, name);
              case "map" -> map(array, first, name);
              case "reduce" -> reduce(array, arguments, name);
              default -> search(method, array, first, name);
            });
  }

  private Symbolic push(Symbolic array, List<Symbolic> values, String name) {
    if (array instanceof Outer outer) {
      return translation.outerChanges.push(outer, values, name);
    }
    for (Symbolic value : values) {
      Num end = translation.math.number(elementsOf(array, name).size());
      translation.members.set(array, end, value, name);
    }
    return length(array, name);
  }

  private Symbolic pop(Symbolic array, String name) {
    if (array instanceof Outer outer && translation.code.takesTurns()) {
      return translation.turnValues.pop(outer, name);
    }
    throw translation.refuse("it calls " + name);
  }

  private Symbolic map(Symbolic array, Symbolic function, String name) {
    List<Symbolic> mapped = new ArrayList<>();
    for (int i = 0, size = elementsOf(array, name).size(); i < size; i++) {
      Num index = translation.math.number(i);
      mapped.add(call(function, translation.members.get(array, index, name), index, array));
    }
    return translation.members.array(mapped);
  }

  /** An index as {@code at} and {@code slice} take it, where a negative one counts from the end. */
  Num relativeIndex(Symbolic given, Num length, String name) {
    SymbolicMath math = translation.math;
    Num index = translation.operators.requireNumber(given, name + " takes numbers");
    translation.flow.failUnless(math.isWhole(index), name + " is given a fraction");
    return math.select(
        math.less(index, math.number(0)), math.apply(Operator.ADD, index, length), index);
  }

  private Symbolic at(Symbolic array, Symbolic given, String name) {
    SymbolicMath math = translation.math;
    Num length = length(array, name);
    Num index = relativeIndex(given, length, name);
    return translation.flow.branch(
        math.and(math.atMost(math.number(0), index), math.less(index, length)),
        () -> translation.members.get(array, index, name),
        () -> Nothing.UNDEFINED);
  }

  private Symbolic slice(List<Symbolic> elements, List<Symbolic> arguments, String name) {
    SymbolicMath math = translation.math;
    Num length = math.number(elements.size());
    Num from =
        arguments.isEmpty() ? math.number(0) : relativeIndex(arguments.getFirst(), length, name);
    Num to = arguments.size() < 2 ? length : relativeIndex(arguments.get(1), length, name);
    List<SymbolicBool> kept =
        IntStream.range(0, elements.size())
            .mapToObj(math::number)
            .map(index -> math.and(math.atMost(from, index), math.less(index, to)))
            .toList();
    return select(elements, kept, name);
  }

  private Symbolic filter(Symbolic array, Symbolic test, String name) {
    List<Symbolic> elements = new ArrayList<>();
    List<SymbolicBool> kept = new ArrayList<>();
    for (int i = 0, size = elementsOf(array, name).size(); i < size; i++) {
      Num index = translation.math.number(i);
      elements.add(translation.members.get(array, index, name));
      kept.add(translation.operators.toTruth(call(test, elements.getLast(), index, array)));
    }
    return select(elements, kept, name);
  }

  /**
   * A new array of the elements that are kept. Each moves to the front in turn, from the last to
   * the first.
   */
  private Symbolic select(List<Symbolic> elements, List<SymbolicBool> kept, String name) {
    SymbolicMath math = translation.math;
    ControlFlow flow = translation.flow;
    if (kept.stream().filter(one -> !one.isKnown()).count() > MOST_FILTERED) {
      throw translation.refuse("it calls " + name + " on more than " + MOST_FILTERED + " elements");
    }
    List<Symbolic> front = new ArrayList<>();
    Num count = math.number(0);
    for (int i = elements.size() - 1; i >= 0; i--) {
      if (!kept.get(i).is(false)) {
        front.addFirst(elements.get(i));
        for (int k = 0; k + 1 < front.size(); k++) {
          front.set(k, translation.merger.merge(kept.get(i), front.get(k), front.get(k + 1)));
        }
        count = math.apply(Operator.ADD, count, math.toNumber(kept.get(i)));
      }
    }
    Local array = translation.members.array(front);
    List<Map.Entry<String, LocalSlot>> slots =
        List.copyOf(((Layout) flow.get(array.layout())).slots().entrySet());
    Map<String, LocalSlot> first = new LinkedHashMap<>();
    List<Symbolic.Case> layouts =
        new ArrayList<>(List.of(new Symbolic.Case(math.equal(count, 0), new Layout(Map.of()))));
    for (Map.Entry<String, LocalSlot> slot : slots) {
      first.put(slot.getKey(), slot.getValue());
      layouts.add(
          new Symbolic.Case(
              math.equal(count, first.size()), new Layout(new LinkedHashMap<>(first))));
    }
    flow.set(array.layout(), ValueMerger.of(layouts));
    return array;
  }

  private Symbolic reduce(Symbolic array, List<Symbolic> arguments, String name) {
    ControlFlow flow = translation.flow;
    boolean seeded = arguments.size() > 1;
    Num length = length(array, name);
    if (!seeded) {
      flow.failUnless(translation.math.toTruth(length), name + " of an empty array");
    }
    LocalSlot sum = flow.slot(seeded ? arguments.get(1) : Nothing.UNDEFINED);
    Visitor step =
        (element, index) ->
            flow.set(
                sum,
                flow.branch(
                    seeded ? translation.math.truth(false) : translation.math.equal(index, 0),
                    () -> element,
                    () -> call(arguments.getFirst(), flow.get(sum), element, index, array)));
    flow.block(end -> {
      throw visit(array, () -> length, name, end, step);
    });
    return flow.get(sum);
  }

  /** The methods that go through an array until they have their answer. */
  private Symbolic search(String method, Symbolic array, Symbolic argument, String name) {
    SymbolicMath math = translation.math;
    ControlFlow flow = translation.flow;
    Num length = length(array, name);
    return flow.block(found -> {
      Visitor test =
          (element, index) ->
              flow.jumpIf(
                  stops(method, argument, element, index, array),
                  found,
                  switch (method) {
                    case "find" -> element;
                    case "findIndex", "indexOf" -> index;
                    default -> math.truth(!method.equals("every"));
                  });
      flow.block(end -> {
        throw visit(array, () -> length, name, end, test);
      });
      return switch (method) {
        case "find", "forEach" -> Nothing.UNDEFINED;
        case "findIndex", "indexOf" -> math.number(-1);
        default -> math.truth(method.equals("every"));
      };
    });
  }

  private SymbolicBool stops(
      String method, Symbolic argument, Symbolic element, Num index, Symbolic array) {
    SymbolicMath math = translation.math;
    if (method.equals("indexOf")) {
      return equal(element, argument);
    }
    if (method.equals("includes")) {
      SymbolicBool bothNaN = math.or(equal(element, element), equal(argument, argument)).not();
      return math.or(equal(element, argument), bothNaN);
    }
    Symbolic answer = call(argument, element, index, array);
    if (method.equals("forEach")) {
      return math.truth(false);
    }
    SymbolicBool holds = translation.operators.toTruth(answer);
    return method.equals("every") ? holds.not() : holds;
  }

  private SymbolicBool equal(Symbolic a, Symbolic b) {
    return (SymbolicBool) translation.operators.binary(TokenType.EQ_STRICT, a, b);
  }

  private Symbolic call(Symbolic function, Symbolic... arguments) {
    return translation.calls.call(
        function, Nothing.UNDEFINED, List.of(arguments), "a built-in function");
  }
}
