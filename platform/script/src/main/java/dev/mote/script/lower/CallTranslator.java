package dev.mote.script.lower;

import com.oracle.js.parser.ir.FunctionNode;
import com.oracle.js.parser.ir.IdentNode;
import dev.mote.api.expr.Spline;
import dev.mote.script.graal.ContextInspector;
import dev.mote.script.graal.FunctionSource;
import dev.mote.script.graal.JsFunction;
import dev.mote.script.graal.ValueKind;
import dev.mote.script.lower.outer.DirectMembers;
import dev.mote.script.lower.symbolic.JumpTarget;
import dev.mote.script.lower.symbolic.LocalScope;
import dev.mote.script.lower.symbolic.LocalSlot;
import dev.mote.script.lower.symbolic.Symbolic;
import dev.mote.script.lower.symbolic.Symbolic.Case;
import dev.mote.script.lower.symbolic.Symbolic.Closure;
import dev.mote.script.lower.symbolic.Symbolic.Method;
import dev.mote.script.lower.symbolic.Symbolic.Nothing;
import dev.mote.script.lower.symbolic.Symbolic.Outer;
import dev.mote.script.lower.symbolic.Symbolic.Remove;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;

/** Calls functions: the script's own are inlined, and the others must be built in. */
final class CallTranslator {
  /** A helper may be on the stack more than once without recursion, by way of a callback. */
  private static final int MOST_NESTED = 4;

  private final Translation translation;
  private final List<FunctionNode> stack = new ArrayList<>();

  CallTranslator(Translation translation) {
    this.translation = translation;
  }

  static Symbolic argument(List<Symbolic> arguments, int index) {
    return index < arguments.size() ? arguments.get(index) : Nothing.UNDEFINED;
  }

  /**
   * A call in the script's text. Surplus arguments to a global are left to the interpreter to
   * report.
   */
  Symbolic callAsWritten(Symbolic function, Symbolic self, List<Symbolic> arguments, String name) {
    boolean handedOn = arguments.size() == 3 && ArrayTranslator.isArray(arguments.getLast());
    ControlFlow flow = translation.flow;
    return flow.each(
        function,
        one -> {
          int most =
              switch (one) {
                case Remove _ -> 0;
                case Method method -> method.mostArguments();
                case Outer(var _, Intrinsic intrinsic, var _) -> intrinsic.mostArguments;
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
  Symbolic call(Symbolic function, Symbolic self, List<Symbolic> arguments, String name) {
    ControlFlow flow = translation.flow;
    requireCompilable(function, name);
    return flow.each(
        function,
        one ->
            switch (one) {
              case Closure closure -> callLocal(closure, self, arguments, name);
              case Method method -> method.body().apply(self, arguments);
              case Remove _ -> flow.each(self, translation.particles::remove);
              case Outer(var _, Intrinsic intrinsic, var _) ->
                  intrinsic.call(translation, arguments);
              case Outer(var _, Spline table, var _) ->
                  translation.math.interpolate(
                      table,
                      translation.operators.requireNumber(
                          argument(arguments, 0), "a table takes a number"));
              case Outer(var _, JsFunction outer, var _) -> callOuter(outer, self, arguments, name);
              default -> throw flow.fail(name + " is not a function");
            });
  }

  /** Refuses a function that is neither the script's own nor one that kernels have built in. */
  void requireCompilable(Symbolic function, String name) {
    ContextInspector inspector = translation.inspector;
    for (Case one : translation.merger.cases(function)) {
      boolean opaque =
          switch (one.term()) {
            case Outer(var _, JsFunction outer, var _) ->
                outer.binding() == null
                    && inspector.standardName(outer) == null
                    && inspector.source(outer) == null;
            case Outer outer ->
                outer.kind() == ValueKind.FOREIGN || outer.kind() instanceof DirectMembers;
            default -> false;
          };
      if (opaque) {
        throw translation.refuse("it calls " + name);
      }
    }
  }

  private Symbolic callLocal(
      Closure closure, Symbolic self, List<Symbolic> arguments, String name) {
    LocalScope.Call around = closure.locals().call();
    LocalSlot receiver = closure.function().isArrow() ? around.self() : translation.flow.slot(self);
    return inline(
        closure.function(),
        name,
        end ->
            new LocalScope(
                closure.locals(),
                new LocalScope.Call(around.source(), around.origin(), arguments, receiver, end)));
  }

  private Symbolic callOuter(
      JsFunction function, Symbolic self, List<Symbolic> arguments, String name) {
    OuterValues outerValues = translation.outerValues;
    JsFunction.Binding bound = function.binding();
    if (bound != null) {
      List<Symbolic> all = new ArrayList<>();
      bound.arguments().forEach(value -> all.add(outerValues.fixed(value)));
      all.addAll(arguments);
      return call(outerValues.fixed(bound.target()), outerValues.fixed(bound.self()), all, name);
    }
    String standard = translation.inspector.standardName(function);
    if (standard != null) {
      return translation.standardFunctions.call(standard, self, arguments, name);
    }
    FunctionSource source = Objects.requireNonNull(translation.inspector.source(function));
    LocalSlot receiver =
        translation.flow.slot(source.tree().isArrow() ? lexicalThis(function) : self);
    return inline(
        source.tree(),
        name,
        end ->
            new LocalScope(null, new LocalScope.Call(source, function, arguments, receiver, end)));
  }

  private Symbolic lexicalThis(JsFunction arrow) {
    Object self = arrow.lexicalThis();
    return self == null ? Nothing.UNDEFINED : translation.outerValues.fixed(self);
  }

  private Symbolic inline(
      FunctionNode function, String name, Function<JumpTarget, LocalScope> scope) {
    if (Collections.frequency(stack, function) >= MOST_NESTED) {
      throw translation.refuse("it calls " + name + " recursively");
    }
    stack.add(function);
    try {
      return translation.flow.block(end -> {
        LocalScope locals = scope.apply(end);
        return translation.at(function, locals, () -> body(function, locals));
      });
    } finally {
      stack.removeLast();
    }
  }

  private Symbolic body(FunctionNode function, LocalScope locals) {
    if (function.isAsync() || function.isGenerator()) {
      throw translation.refuse("it uses an async function or a generator");
    }
    StatementTranslator statements = translation.statements;
    statements.declare(function.getBody(), locals);
    List<Symbolic> arguments = locals.call().arguments();
    List<IdentNode> parameters = function.getParameters();
    for (int i = 0; i < parameters.size(); i++) {
      IdentNode parameter = parameters.get(i);
      Symbolic value = parameter.isRestParameter() ? rest(arguments, i) : argument(arguments, i);
      translation.assignments.bind(parameter, value, locals, true);
    }
    return statements.run(
        function.getBody().getStatements(), locals, StatementTranslator.Exits.NONE);
  }

  /** The arguments from an index on, as an array. */
  Symbolic rest(List<Symbolic> arguments, int from) {
    return translation.members.array(
        arguments.subList(Math.min(from, arguments.size()), arguments.size()));
  }
}
