package dev.mote.script.lower;

import com.oracle.js.parser.ir.FunctionNode;
import com.oracle.js.parser.ir.IdentNode;
import com.oracle.truffle.js.runtime.builtins.JSFunctionObject;
import com.oracle.truffle.js.runtime.objects.JSObject;
import dev.mote.script.lower.Bindings.Intrinsic;
import dev.mote.script.lower.Bindings.LiveObject;
import dev.mote.script.lower.Flow.Target;
import dev.mote.script.lower.Term.Case;
import dev.mote.script.lower.Term.Closure;
import dev.mote.script.lower.Term.Nothing;
import dev.mote.script.lower.Term.Outer;
import dev.mote.script.lower.Term.Remove;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;

/** Calls functions: the script's own are inlined, and the others must be built in. */
final class Calls {
  /** A helper may be on the stack more than once without recursion, by way of a callback. */
  private static final int MOST_NESTED = 4;

  private final Translation translation;
  private final List<FunctionNode> stack = new ArrayList<>();

  Calls(Translation translation) {
    this.translation = translation;
  }

  static Term argument(List<Term> arguments, int index) {
    return index < arguments.size() ? arguments.get(index) : Nothing.UNDEFINED;
  }

  /**
   * A call in the script's text. If it gives one of mote's functions too much, the interpreter says
   * so.
   */
  Term callAsWritten(Term function, Term self, List<Term> arguments, String name) {
    boolean handedOn = arguments.size() == 3 && Sequences.isArray(arguments.getLast());
    Flow flow = translation.flow();
    return flow.each(
        function,
        one -> {
          int most =
              switch (one) {
                case Remove _ -> 0;
                case Outer(var _, Intrinsic intrinsic, var _) -> intrinsic.arguments;
                default -> arguments.size();
              };
          if (!handedOn
              && arguments.stream().skip(most).anyMatch(extra -> !(extra instanceof Nothing))) {
            throw flow.fail(name + " is given too many arguments");
          }
          return call(one, self, arguments, name);
        });
  }

  /** Calls a value. The name is how messages speak of it. */
  Term call(Term function, Term self, List<Term> arguments, String name) {
    Flow flow = translation.flow();
    requireCompilable(function, name);
    return flow.each(
        function,
        one ->
            switch (one) {
              case Closure closure -> callLocal(closure, self, arguments, name);
              case Remove _ -> flow.each(self, translation.particles()::remove);
              case Outer(var _, Intrinsic intrinsic, var _) ->
                  translation.particles().call(intrinsic, arguments);
              case Outer(var _, JSFunctionObject outer, var _) ->
                  callOuter(outer, self, arguments, name);
              default -> throw flow.fail(name + " is not a function");
            });
  }

  /** Refuses a function that is neither the script's own nor one that kernels have built in. */
  void requireCompilable(Term function, String name) {
    Interpreter interpreter = translation.interpreter();
    for (Case one : translation.choices().cases(function)) {
      boolean opaque =
          switch (one.term()) {
            case Outer(var _, JSFunctionObject.Bound _, var _) -> false;
            case Outer(var _, JSFunctionObject outer, var _) ->
                interpreter.standardName(outer) == null && interpreter.routine(outer) == null;
            case Outer outer -> outer.kind() == Kind.FOREIGN || outer.kind() instanceof LiveObject;
            default -> false;
          };
      if (opaque) {
        throw translation.refuse("it calls " + name);
      }
    }
  }

  private Term callLocal(Closure closure, Term self, List<Term> arguments, String name) {
    Locals.Call around = closure.locals().call();
    Cell receiver = closure.function().isArrow() ? around.self() : translation.flow().cell(self);
    return inline(
        closure.function(),
        name,
        end ->
            new Locals(
                closure.locals(),
                new Locals.Call(around.routine(), around.origin(), arguments, receiver, end)));
  }

  private Term callOuter(JSFunctionObject function, Term self, List<Term> arguments, String name) {
    Surroundings surroundings = translation.surroundings();
    if (function instanceof JSFunctionObject.Bound bound) {
      List<Term> all = new ArrayList<>();
      for (Object value : bound.getBoundArguments()) {
        all.add(surroundings.fixed(value));
      }
      all.addAll(arguments);
      Term target = surroundings.fixed(bound.getBoundTargetFunction());
      return call(target, surroundings.fixed(bound.getBoundThis()), all, name);
    }
    String standard = translation.interpreter().standardName(function);
    if (standard != null) {
      return translation.library().call(standard, self, arguments, name);
    }
    Routine routine = Objects.requireNonNull(translation.interpreter().routine(function));
    Cell receiver =
        translation.flow().cell(routine.tree().isArrow() ? lexicalThis(function) : self);
    return inline(
        routine.tree(),
        name,
        end -> new Locals(null, new Locals.Call(routine, function, arguments, receiver, end)));
  }

  private Term lexicalThis(JSFunctionObject arrow) {
    return arrow.getLexicalThis() instanceof JSObject self
        ? translation.surroundings().fixed(self)
        : Nothing.UNDEFINED;
  }

  private Term inline(FunctionNode function, String name, Function<Target, Locals> scope) {
    if (Collections.frequency(stack, function) >= MOST_NESTED) {
      throw translation.refuse("it calls " + name + " recursively");
    }
    stack.add(function);
    try {
      return translation
          .flow()
          .block(end -> {
            Locals locals = scope.apply(end);
            return translation.at(function, locals, () -> body(function, locals));
          });
    } finally {
      stack.removeLast();
    }
  }

  private Term body(FunctionNode function, Locals locals) {
    if (function.isAsync() || function.isGenerator()) {
      throw translation.refuse("it uses an async function or a generator");
    }
    Statements statements = translation.statements();
    statements.declare(function.getBody(), locals);
    List<Term> arguments = locals.call().arguments();
    List<IdentNode> parameters = function.getParameters();
    for (int i = 0; i < parameters.size(); i++) {
      IdentNode parameter = parameters.get(i);
      Term value = parameter.isRestParameter() ? rest(arguments, i) : argument(arguments, i);
      translation.assignments().bind(parameter, value, locals, true);
    }
    return statements.run(function.getBody().getStatements(), locals, Statements.Exits.NONE);
  }

  /** The arguments from an index on, as an array. */
  Term rest(List<Term> arguments, int from) {
    return translation
        .members()
        .array(arguments.subList(Math.min(from, arguments.size()), arguments.size()));
  }
}
