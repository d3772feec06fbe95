package dev.mote.script.lower;

import com.oracle.js.parser.TokenType;
import dev.mote.api.expr.NotCompilable;
import dev.mote.api.expr.Operator;
import dev.mote.script.lower.Flow.DeadEnd;
import dev.mote.script.lower.Flow.Target;
import dev.mote.script.lower.Term.Layout;
import dev.mote.script.lower.Term.Local;
import dev.mote.script.lower.Term.Nothing;
import dev.mote.script.lower.Term.Num;
import dev.mote.script.lower.Term.Outer;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

/** Goes through arrays: for-of, spreading, and the methods of {@code Array.prototype}. */
final class Sequences {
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
          "push");

  /** What to do with one element. It may jump to the end of the loop. */
  interface Visitor {
    void visit(Term element, Num index);
  }

  private final Translation translation;

  Sequences(Translation translation) {
    this.translation = translation;
  }

  static boolean isArray(Term value) {
    return (value instanceof Local local && local.array())
        || (value instanceof Outer outer && outer.kind() == Kind.ARRAY);
  }

  /** Goes on with each case of a value that must be an array. */
  Term withArray(Term value, String name, UnaryOperator<Term> use) {
    return translation
        .flow()
        .each(
            value,
            one -> {
              if (one instanceof Nothing || one instanceof Num || one instanceof Truth) {
                throw translation.flow().fail(name + " is not iterable");
              }
              if (!isArray(one)) {
                throw translation.refuse("it goes through " + name + ", which is not an array");
              }
              return use.apply(one);
            });
  }

  /** The elements of an array, which must have the same length on every path. */
  List<Term> elements(Term value, String name) {
    List<Cell> cells = new ArrayList<>();
    int[] length = {-1};
    Flow flow = translation.flow();
    withArray(
        value,
        name,
        array -> {
          List<Term> elements = elementsOf(array, name);
          if (length[0] >= 0 && length[0] != elements.size()) {
            throw varies(name);
          }
          length[0] = elements.size();
          for (int i = 0; i < elements.size(); i++) {
            if (i == cells.size()) {
              cells.add(new Cell(Cell.Role.VARIABLE));
            }
            flow.set(cells.get(i), elements.get(i));
          }
          return Nothing.UNDEFINED;
        });
    return cells.stream().map(flow::get).toList();
  }

  private List<Term> elementsOf(Term array, String name) {
    if (array instanceof Outer outer) {
      return translation.surroundings().elements(outer, name);
    }
    Flow flow = translation.flow();
    if (flow.get(((Local) array).layout()) instanceof Layout layout) {
      return layout.cells().values().stream().map(flow::get).toList();
    }
    throw varies(name);
  }

  private NotCompilable varies(String name) {
    return translation.refuse("it takes all of " + name + " at once, and its length varies");
  }

  /** Visits the elements of an array, as for-of does, and then jumps to the end. */
  DeadEnd forEach(Term array, String name, Target end, Visitor visitor) {
    return visit(array, () -> length(array, name), name, end, visitor);
  }

  private Num length(Term array, String name) {
    return (Num) translation.members().get(array, "length", name);
  }

  private DeadEnd visit(
      Term array, Supplier<Num> length, String name, Target end, Visitor visitor) {
    Algebra algebra = translation.algebra();
    Flow flow = translation.flow();
    Cell counter = flow.cell(algebra.number(0));
    return translation
        .loops()
        .repeat(
            end,
            proceed -> {
              Num index = (Num) flow.get(counter);
              proceed.accept(algebra.less(index, length.get()));
              flow.set(counter, algebra.apply(Operator.ADD, index, algebra.number(1)));
              visitor.visit(translation.members().elementWithin(array, index, name), index);
            });
  }

  /** Calls one of {@link #METHODS}. */
  Term method(String method, Term self, List<Term> arguments, String name) {
    int most = method.equals("reduce") ? 2 : 1;
    if (arguments.isEmpty() || (arguments.size() > most && !method.equals("push"))) {
      throw translation.refuse("it calls " + name + " with " + arguments.size() + " arguments");
    }
    Term first = arguments.getFirst();
    return withArray(
        self,
        name,
        array ->
            switch (method) {
              case "push" -> push(array, arguments, name);
              case "map" -> map(array, first, name);
              case "reduce" -> reduce(array, arguments, name);
              default -> search(method, array, first, name);
            });
  }

  private Term push(Term array, List<Term> values, String name) {
    if (array instanceof Outer) {
      throw translation.refuse("it calls " + name + ", which changes an array outside it");
    }
    for (Term value : values) {
      Num end = translation.algebra().number(elementsOf(array, name).size());
      translation.members().set(array, end, value, name);
    }
    return length(array, name);
  }

  private Term map(Term array, Term function, String name) {
    List<Term> mapped = new ArrayList<>();
    for (int i = 0, size = elementsOf(array, name).size(); i < size; i++) {
      Num index = translation.algebra().number(i);
      mapped.add(call(function, translation.members().get(array, index, name), index, array));
    }
    return translation.members().array(mapped);
  }

  private Term reduce(Term array, List<Term> arguments, String name) {
    Flow flow = translation.flow();
    boolean seeded = arguments.size() > 1;
    Num length = length(array, name);
    if (!seeded) {
      flow.failUnless(translation.algebra().toTruth(length), name + " of an empty array");
    }
    Cell sum = flow.cell(seeded ? arguments.get(1) : Nothing.UNDEFINED);
    Visitor step =
        (element, index) ->
            flow.set(
                sum,
                flow.branch(
                    seeded
                        ? translation.algebra().truth(false)
                        : translation.algebra().equal(index, 0),
                    () -> element,
                    () -> call(arguments.getFirst(), flow.get(sum), element, index, array)));
    flow.block(end -> {
      throw visit(array, () -> length, name, end, step);
    });
    return flow.get(sum);
  }

  /** The methods that go through an array until they have their answer. */
  private Term search(String method, Term array, Term argument, String name) {
    Algebra algebra = translation.algebra();
    Flow flow = translation.flow();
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
                    default -> algebra.truth(!method.equals("every"));
                  });
      flow.block(end -> {
        throw visit(array, () -> length, name, end, test);
      });
      return switch (method) {
        case "find", "forEach" -> Nothing.UNDEFINED;
        case "findIndex", "indexOf" -> algebra.number(-1);
        default -> algebra.truth(method.equals("every"));
      };
    });
  }

  private Truth stops(String method, Term argument, Term element, Num index, Term array) {
    Algebra algebra = translation.algebra();
    if (method.equals("indexOf")) {
      return equal(element, argument);
    }
    if (method.equals("includes")) {
      Truth bothNaN = algebra.or(equal(element, element), equal(argument, argument)).not();
      return algebra.or(equal(element, argument), bothNaN);
    }
    Term answer = call(argument, element, index, array);
    if (method.equals("forEach")) {
      return algebra.truth(false);
    }
    Truth holds = translation.operators().toTruth(answer);
    return method.equals("every") ? holds.not() : holds;
  }

  private Truth equal(Term a, Term b) {
    return (Truth) translation.operators().binary(TokenType.EQ_STRICT, a, b);
  }

  private Term call(Term function, Term... arguments) {
    return translation
        .calls()
        .call(function, Nothing.UNDEFINED, List.of(arguments), "a built-in function");
  }
}
