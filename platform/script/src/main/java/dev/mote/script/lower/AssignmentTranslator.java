package dev.mote.script.lower;

import com.oracle.js.parser.TokenType;
import com.oracle.js.parser.ir.BaseNode;
import com.oracle.js.parser.ir.BinaryNode;
import com.oracle.js.parser.ir.CallNode;
import com.oracle.js.parser.ir.Expression;
import com.oracle.js.parser.ir.IdentNode;
import com.oracle.js.parser.ir.LiteralNode;
import com.oracle.js.parser.ir.ObjectNode;
import com.oracle.js.parser.ir.PropertyNode;
import com.oracle.js.parser.ir.UnaryNode;
import dev.mote.api.expr.Operator;
import dev.mote.api.expr.Reduction;
import dev.mote.script.graal.JsFunction;
import dev.mote.script.lower.OuterChanges.Target;
import dev.mote.script.lower.outer.Conflicts;
import dev.mote.script.lower.symbolic.LocalScope;
import dev.mote.script.lower.symbolic.LocalSlot;
import dev.mote.script.lower.symbolic.SourceLocation;
import dev.mote.script.lower.symbolic.Symbolic;
import dev.mote.script.lower.symbolic.Symbolic.Nothing;
import dev.mote.script.lower.symbolic.Symbolic.Num;
import dev.mote.script.lower.symbolic.Symbolic.Outer;
import dev.mote.script.lower.symbolic.Symbolic.Text;
import dev.mote.script.lower.symbolic.SymbolicBool;
import dev.mote.script.lower.symbolic.SymbolicMath;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Assigns to variables, properties and destructuring patterns. */
record AssignmentTranslator(Translation translation) {
  /**
   * Something that can be assigned, with its object and key already evaluated.
   *
   * @param outer goes on with each outer value that it may be; null unless it can only be counted
   */
  private record Reference(
      Supplier<Symbolic> getter,
      Consumer<Symbolic> setter,
      @Nullable Function<Function<Target, Symbolic>, Symbolic> outer) {
    Reference(Supplier<Symbolic> getter, Consumer<Symbolic> setter) {
      this(getter, setter, null);
    }

    Symbolic eachOuter(Function<Target, Symbolic> use) {
      return Objects.requireNonNull(outer).apply(use);
    }
  }

  /** Follows {@code =} or a compound assignment. */
  Symbolic assign(BinaryNode node, LocalScope locals) {
    OperatorTranslator operators = translation.operators;
    ControlFlow flow = translation.flow;
    TokenType operator = node.tokenType();
    Reference target = reference(node.getLhs(), locals, operator == TokenType.ASSIGN_INIT);
    Supplier<Symbolic> right = () -> evaluate(node.getRhs(), locals);
    UnaryOperator<Symbolic> store =
        value -> {
          target.setter().accept(value);
          return value;
        };
    Supplier<Symbolic> replace = () -> store.apply(right.get());
    if (target.outer() != null) {
      if (operator == TokenType.ASSIGN_ADD || operator == TokenType.ASSIGN_SUB) {
        Num amount = operators.toNumber(right.get());
        return reduce(
            target,
            Reduction.SUM,
            operator == TokenType.ASSIGN_ADD
                ? amount
                : translation.math.apply(Operator.NEGATE, amount));
      }
      if (operator == TokenType.ASSIGN && node.getRhs() instanceof CallNode call) {
        Symbolic extreme = extreme(target, SourceLocation.name(node.getLhs()), call, locals);
        if (extreme != null) {
          return extreme;
        }
      }
    }
    if (operator == TokenType.ASSIGN || operator == TokenType.ASSIGN_INIT) {
      return replace.get();
    }
    Symbolic old = target.getter().get();
    return switch (operator) {
      case ASSIGN_AND -> flow.branch(operators.toTruth(old), replace, () -> old);
      case ASSIGN_OR -> flow.branch(operators.toTruth(old), () -> old, replace);
      case ASSIGN_NULLCOAL -> translation.expressions.unlessNullish(old, replace);
      default -> store.apply(operators.binary(operator, old, right.get()));
    };
  }

  private Symbolic reduce(Reference target, Reduction reduction, Num value) {
    return target.eachOuter(one -> translation.outerChanges.reduce(reduction, one, value));
  }

  /**
   * Follows {@code x = Math.max(x, ...)} or its like, or gives null if the call is another, which
   * then cannot compile.
   */
  private @Nullable Symbolic extreme(
      Reference target, String name, CallNode call, LocalScope locals) {
    List<Expression> arguments = call.getArgs();
    int own =
        arguments.stream()
            .map(one ->
                one instanceof IdentNode || one instanceof BaseNode ? SourceLocation.name(one) : "")
            .toList()
            .indexOf(name);
    String function =
        own >= 0
                && evaluate(call.getFunction(), locals)
                    instanceof Outer(var _, JsFunction called, var _)
            ? translation.inspector.standardName(called)
            : null;
    if (function == null || !List.of("Math.max", "Math.min").contains(function)) {
      return null;
    }
    List<Symbolic> others =
        new ArrayList<>(translation.expressions.list(arguments.subList(0, own), locals));
    Reference read = reference(arguments.get(own), locals, false);
    others.addAll(
        translation.expressions.list(arguments.subList(own + 1, arguments.size()), locals));
    if (read.outer() == null) {
      return null;
    }
    SymbolicMath math = translation.math;
    target.eachOuter(a ->
        read.eachOuter(b -> {
          SymbolicBool same =
              math.and(math.equal(a.position(), b.position()), math.equal(a.index(), b.index()));
          translation.flow.failUnless(
              math.and(math.truth(a.place().equals(b.place())), same),
              Conflicts.readsTarget(name, "another element"));
          return Nothing.UNDEFINED;
        }));
    Num value =
        (Num) translation.standardFunctions.call(function, Nothing.UNDEFINED, others, function);
    return reduce(target, function.equals("Math.max") ? Reduction.MAX : Reduction.MIN, value);
  }

  /** Follows {@code ++} or {@code --}. */
  Symbolic count(UnaryNode node, LocalScope locals) {
    SymbolicMath math = translation.math;
    TokenType operator = node.tokenType();
    boolean up = operator == TokenType.INCPREFIX || operator == TokenType.INCPOSTFIX;
    Reference target = reference(node.getExpression(), locals, false);
    if (target.outer() != null) {
      return reduce(target, Reduction.SUM, math.number(up ? 1 : -1));
    }
    Num old = translation.operators.toNumber(target.getter().get());
    Num next = math.apply(up ? Operator.ADD : Operator.SUBTRACT, old, math.number(1));
    target.setter().accept(next);
    return operator == TokenType.INCPREFIX || operator == TokenType.DECPREFIX ? next : old;
  }

  /** Gives a name, property or pattern a value: its first, if {@code declaring}. */
  void bind(Expression target, Symbolic value, LocalScope locals, boolean declaring) {
    reference(target, locals, declaring).setter().accept(value);
  }

  private Reference reference(Expression target, LocalScope locals, boolean declaring) {
    Supplier<Symbolic> whole = () -> evaluate(target, locals);
    boolean counted = !translation.code.takesTurns();
    return switch (target) {
      case IdentNode name when locals.find(name.getName()) == null -> {
        Target outer = translation.outerValues.target(locals.call().origin(), name.getName());
        yield new Reference(
            whole,
            value -> translation.outerChanges.assign(outer, value),
            counted ? use -> use.apply(outer) : null);
      }
      case IdentNode name ->
          new Reference(whole, value -> setVariable(name, value, locals, declaring));
      case BaseNode member -> {
        MemberTranslator members = translation.members;
        Symbolic object = evaluate(member.getBase(), locals);
        Symbolic key = translation.expressions.key(member, locals);
        String name = SourceLocation.name(member);
        Function<Function<Target, Symbolic>, Symbolic> outer =
            use ->
                members.change(
                    object,
                    key,
                    name,
                    (one, which) -> {
                      if (one instanceof Outer holder) {
                        return use.apply(translation.outerValues.target(holder, which, name));
                      }
                      throw translation.refuse(
                          "it changes " + name + ", which may or may not be outside it");
                    });
        boolean outside =
            translation.merger.cases(object).stream().anyMatch(one -> one.term() instanceof Outer);
        yield new Reference(
            () -> members.get(object, key, name),
            value -> members.set(object, key, value, name),
            counted && outside ? outer : null);
      }
      case ObjectNode pattern ->
          new Reference(whole, value -> takeProperties(pattern, value, locals, declaring));
      case LiteralNode.ArrayLiteralNode pattern ->
          new Reference(whole, value -> takeElements(pattern, value, locals, declaring));
      default -> throw translation.refuse("it assigns to " + SourceLocation.name(target));
    };
  }

  private void setVariable(IdentNode name, Symbolic value, LocalScope locals, boolean declaring) {
    ControlFlow flow = translation.flow;
    LocalSlot slot = Objects.requireNonNull(locals.find(name.getName()));
    if (!declaring) {
      evaluate(name, locals); // This fails before the declaration, as the assignment must.
      if (slot.role() == LocalSlot.Role.CONSTANT) {
        throw flow.fail(name.getName() + " is constant");
      }
    }
    flow.set(slot, value);
  }

  private void takeProperties(
      ObjectNode pattern, Symbolic object, LocalScope locals, boolean declaring) {
    MemberTranslator members = translation.members;
    translation.flow.failUnless(
        translation.operators.isNullish(object).not(), "nothing to destructure");
    List<Symbolic> taken = new ArrayList<>();
    for (PropertyNode property : pattern.getElements()) {
      if (property.getKey() instanceof UnaryNode rest
          && rest.isTokenType(TokenType.SPREAD_OBJECT)) {
        Function<Map<String, Symbolic>, Symbolic> without =
            all -> {
              Map<String, Symbolic> left = new LinkedHashMap<>(all);
              taken.forEach(key -> left.remove(translation.operators.toText(key)));
              return members.object(left);
            };
        take(
            rest.getExpression(),
            () -> members.withProperties(object, "an object", without),
            locals,
            declaring);
      } else {
        Symbolic key = translation.expressions.key(property, locals);
        String name = key instanceof Text text ? text.value() : "a property";
        taken.add(key);
        take(property.getValue(), () -> members.get(object, key, name), locals, declaring);
      }
    }
  }

  private void takeElements(
      LiteralNode.ArrayLiteralNode pattern, Symbolic value, LocalScope locals, boolean declaring) {
    String name = "what it destructures";
    Symbolic array = translation.arrays.withArray(value, name, one -> one);
    List<Expression> targets = pattern.getElementExpressions();
    for (int i = 0; i < targets.size(); i++) {
      int index = i;
      Expression target = targets.get(i);
      if (target instanceof UnaryNode rest && rest.isTokenType(TokenType.SPREAD_ARRAY)) {
        Supplier<Symbolic> tail =
            () -> translation.calls.rest(translation.arrays.elements(array, name), index);
        take(rest.getExpression(), tail, locals, declaring);
      } else if (target != null) {
        take(
            target,
            () -> translation.members.get(array, Integer.toString(index), name),
            locals,
            declaring);
      }
    }
  }

  /** One part of a pattern, which may have a default. */
  private void take(
      Expression part, Supplier<Symbolic> source, LocalScope locals, boolean declaring) {
    if (part instanceof BinaryNode withDefault && part.isTokenType(TokenType.ASSIGN)) {
      UnaryOperator<Symbolic> fill =
          one -> one == Nothing.UNDEFINED ? evaluate(withDefault.getRhs(), locals) : one;
      take(
          withDefault.getLhs(), () -> translation.flow.each(source.get(), fill), locals, declaring);
    } else {
      Reference target = reference(part, locals, declaring);
      target.setter().accept(source.get());
    }
  }

  private Symbolic evaluate(Expression expression, LocalScope locals) {
    return translation.expressions.evaluate(expression, locals);
  }
}
