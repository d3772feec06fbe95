package dev.mote.script.lower;

import com.oracle.js.parser.TokenType;
import com.oracle.js.parser.ir.AccessNode;
import com.oracle.js.parser.ir.BaseNode;
import com.oracle.js.parser.ir.BinaryNode;
import com.oracle.js.parser.ir.CallNode;
import com.oracle.js.parser.ir.Expression;
import com.oracle.js.parser.ir.FunctionNode;
import com.oracle.js.parser.ir.IdentNode;
import com.oracle.js.parser.ir.IndexNode;
import com.oracle.js.parser.ir.JoinPredecessorExpression;
import com.oracle.js.parser.ir.LiteralNode;
import com.oracle.js.parser.ir.ObjectNode;
import com.oracle.js.parser.ir.OptionalExpression;
import com.oracle.js.parser.ir.ParameterNode;
import com.oracle.js.parser.ir.PropertyNode;
import com.oracle.js.parser.ir.TemplateLiteralNode;
import com.oracle.js.parser.ir.TernaryNode;
import com.oracle.js.parser.ir.UnaryNode;
import dev.mote.script.lower.symbolic.JumpTarget;
import dev.mote.script.lower.symbolic.LocalScope;
import dev.mote.script.lower.symbolic.LocalSlot;
import dev.mote.script.lower.symbolic.SourceLocation;
import dev.mote.script.lower.symbolic.Symbolic;
import dev.mote.script.lower.symbolic.Symbolic.Body;
import dev.mote.script.lower.symbolic.Symbolic.Closure;
import dev.mote.script.lower.symbolic.Symbolic.Local;
import dev.mote.script.lower.symbolic.Symbolic.Nothing;
import dev.mote.script.lower.symbolic.Symbolic.Outer;
import dev.mote.script.lower.symbolic.Symbolic.Text;
import dev.mote.script.lower.symbolic.SymbolicBool;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Translates expressions, in JavaScript's order of evaluation. */
record ExpressionTranslator(Translation translation) {

  Symbolic evaluate(Expression expression, LocalScope locals) {
    return translation.at(expression, locals, () -> dispatch(expression, locals));
  }

  /** Evaluates an expression of which only the truth matters, so that no value need be merged. */
  SymbolicBool test(Expression expression, LocalScope locals) {
    if (expression instanceof JoinPredecessorExpression wrapper) {
      return test(wrapper.getExpression(), locals);
    }
    boolean and = expression.isTokenType(TokenType.AND);
    if (expression instanceof BinaryNode node && (and || node.isTokenType(TokenType.OR))) {
      SymbolicBool left = test(node.getLhs(), locals);
      Supplier<Symbolic> right = () -> test(node.getRhs(), locals);
      Supplier<Symbolic> decided = () -> translation.math.truth(!and);
      return (SymbolicBool)
          translation.flow.branch(left, and ? right : decided, and ? decided : right);
    }
    return (SymbolicBool)
        translation.at(
            expression, locals, () -> translation.operators.toTruth(dispatch(expression, locals)));
  }

  private Symbolic dispatch(Expression expression, LocalScope locals) {
    ControlFlow flow = translation.flow;
    return switch (expression) {
      case JoinPredecessorExpression wrapper -> evaluate(wrapper.getExpression(), locals);
      case IdentNode name -> variable(name, locals, false);
      case LiteralNode.ArrayLiteralNode array ->
          translation.members.array(list(array.getElementExpressions(), locals));
      case LiteralNode<?> literal -> literal(literal);
      case ParameterNode parameter ->
          parameter.isRestParameter()
              ? translation.calls.rest(locals.call().arguments(), parameter.getIndex())
              : CallTranslator.argument(locals.call().arguments(), parameter.getIndex());
      case ObjectNode object -> object(object, locals);
      case FunctionNode function -> new Closure(function, locals, flow.slot(Nothing.UNDEFINED));
      case UnaryNode unary -> unary(unary, locals);
      case BinaryNode binary -> binary(binary, locals);
      case TernaryNode ternary ->
          flow.branch(
              test(ternary.getTest(), locals),
              () -> evaluate(ternary.getTrueExpression(), locals),
              () -> evaluate(ternary.getFalseExpression(), locals));
      case OptionalExpression link ->
          link.isOptionalChain()
              ? flow.block(end -> link(link, locals, end))
              : link(link, locals, null);
      case TemplateLiteralNode.UntaggedTemplateLiteralNode template -> template(template, locals);
      default -> throw translation.refuse("it uses a class or a tagged template");
    };
  }

  private Symbolic literal(LiteralNode<?> literal) {
    return switch (literal.getValue()) {
      case null -> Nothing.NULL;
      case Boolean truth -> translation.math.truth(truth);
      case BigInteger _ -> throw translation.refuse("it uses a BigInt");
      case Number number -> translation.math.number(number.doubleValue());
      case Object _ when literal.isString() -> new Text(literal.getString());
      default -> throw translation.refuse("it uses a regular expression");
    };
  }

  private Symbolic template(
      TemplateLiteralNode.UntaggedTemplateLiteralNode template, LocalScope locals) {
    Symbolic text = new Text("");
    for (Expression part : template.getExpressions()) {
      text = translation.operators.binary(TokenType.ADD, text, evaluate(part, locals));
    }
    return text;
  }

  private Symbolic variable(IdentNode ident, LocalScope locals, boolean lenient) {
    ControlFlow flow = translation.flow;
    String name = ident.getName();
    if (ident.isThis()) {
      return flow.each(flow.get(locals.call().self()), this::receiver);
    }
    if (ident.isSuper() || ident.isMetaProperty() || name.equals("arguments")) {
      throw translation.refuse("it uses " + name);
    }
    LocalSlot slot = locals.find(name);
    if (slot == null) {
      return translation.outerValues.variable(locals.call().origin(), name, lenient);
    }
    if (slot.role() == LocalSlot.Role.OWN_NAME) {
      throw translation.refuse("it calls " + name + " recursively");
    }
    if (slot.role() == LocalSlot.Role.HOISTED) {
      throw translation.refuse(
          "it uses the function " + name + " outside the block that declares it");
    }
    Symbolic value = flow.get(slot);
    if (translation.merger.cases(value).stream().noneMatch(one -> one.term() == Nothing.UNSET)) {
      return value;
    }
    return flow.each(
        value,
        one -> {
          if (one == Nothing.UNSET) {
            throw flow.fail(name + " is not yet declared");
          }
          return one;
        });
  }

  /** For anything but an object, {@code this} depends on strict mode. */
  private Symbolic receiver(Symbolic self) {
    if (self instanceof Outer || self instanceof Local || self instanceof Body) {
      return self;
    }
    throw translation.refuse("it uses this outside a method");
  }

  private Symbolic unary(UnaryNode node, LocalScope locals) {
    Expression operand = node.getExpression();
    return switch (node.tokenType()) {
      case INCPREFIX, INCPOSTFIX, DECPREFIX, DECPOSTFIX ->
          translation.assignments.count(node, locals);
      case NAMEDEVALUATION -> evaluate(operand, locals);
      case NOT -> test(operand, locals).not();
      case NEW ->
          throw translation.refuse(
              "it uses new "
                  + SourceLocation.name(
                      operand instanceof CallNode call ? call.getFunction() : operand));
      case TYPEOF ->
          translation.operators.unary(
              TokenType.TYPEOF,
              operand instanceof IdentNode name
                  ? variable(name, locals, true)
                  : evaluate(operand, locals));
      case DELETE -> throw translation.refuse("it uses delete");
      default -> translation.operators.unary(node.tokenType(), evaluate(operand, locals));
    };
  }

  private Symbolic binary(BinaryNode node, LocalScope locals) {
    if (node.isAssignment()) {
      return translation.assignments.assign(node, locals);
    }
    ControlFlow flow = translation.flow;
    OperatorTranslator operators = translation.operators;
    Symbolic left = evaluate(node.getLhs(), locals);
    Supplier<Symbolic> right = () -> evaluate(node.getRhs(), locals);
    return switch (node.tokenType()) {
      case AND -> flow.branch(operators.toTruth(left), right, () -> narrow(left));
      case OR -> flow.branch(operators.toTruth(left), () -> narrow(left), right);
      case NULLISHCOALESC -> unlessNullish(left, right);
      case COMMARIGHT -> right.get();
      default -> operators.binary(node.tokenType(), left, right.get());
    };
  }

  /** Drops the cases that cannot hold on this path. */
  private Symbolic narrow(Symbolic value) {
    return translation.flow.each(value, one -> one);
  }

  /** The value, or else what {@code ??} has on its right. */
  Symbolic unlessNullish(Symbolic value, Supplier<Symbolic> otherwise) {
    return translation.flow.branch(
        translation.operators.isNullish(value), otherwise, () -> narrow(value));
  }

  /** One link of a chain of reads and calls. If it has a {@code ?.}, that jumps to {@code end}. */
  private Symbolic link(OptionalExpression node, LocalScope locals, @Nullable JumpTarget end) {
    if (node instanceof BaseNode member) {
      return read(member, base(member, locals, end), locals);
    }
    CallNode call = (CallNode) node;
    Expression callee = call.getFunction();
    Symbolic self = Nothing.UNDEFINED;
    Symbolic function;
    if (callee instanceof BaseNode method && (end != null || !method.isOptionalChain())) {
      self = base(method, locals, end);
      function = read(method, self, locals);
    } else if (callee instanceof BaseNode || call.isImport()) {
      throw translation.refuse("it calls " + SourceLocation.name(callee));
    } else {
      function = earlier(callee, locals, end);
    }
    function = present(call, function, end);
    // An argument such as a message may be outside the subset too, but the call is the real cause.
    translation.calls.requireCompilable(function, SourceLocation.name(callee));
    return translation.calls.callAsWritten(
        function, self, list(call.getArgs(), locals), SourceLocation.name(callee));
  }

  private Symbolic base(BaseNode member, LocalScope locals, @Nullable JumpTarget end) {
    return present(member, earlier(member.getBase(), locals, end), end);
  }

  private Symbolic earlier(Expression expression, LocalScope locals, @Nullable JumpTarget end) {
    return end != null && expression instanceof OptionalExpression link && link.isOptionalChain()
        ? link(link, locals, end)
        : evaluate(expression, locals);
  }

  private Symbolic present(OptionalExpression link, Symbolic value, @Nullable JumpTarget end) {
    if (end == null || !link.isOptional()) {
      return value;
    }
    return unlessNullish(
        value,
        () -> {
          throw translation.flow.jump(end, Nothing.UNDEFINED);
        });
  }

  private Symbolic read(BaseNode member, Symbolic object, LocalScope locals) {
    return translation.members.get(object, key(member, locals), SourceLocation.name(member));
  }

  Symbolic key(BaseNode member, LocalScope locals) {
    if (member instanceof AccessNode access) {
      if (access.isPrivate()) {
        throw translation.refuse("it uses " + SourceLocation.name(member));
      }
      return new Text(access.getProperty());
    }
    return evaluate(((IndexNode) member).getIndex(), locals);
  }

  Symbolic key(PropertyNode property, LocalScope locals) {
    return !property.isComputed() && property.getKey() instanceof IdentNode name
        ? new Text(name.getPropertyName())
        : evaluate(property.getKey(), locals);
  }

  /** Arguments or an array's elements, with spreads opened. */
  List<Symbolic> list(List<Expression> expressions, LocalScope locals) {
    List<Symbolic> values = new ArrayList<>();
    for (Expression expression : expressions) {
      if (expression == null) {
        throw translation.refuse("it makes an array with a hole");
      }
      if (expression instanceof UnaryNode spread
          && (spread.isTokenType(TokenType.SPREAD_ARRAY)
              || spread.isTokenType(TokenType.SPREAD_ARGUMENT))) {
        Expression array = spread.getExpression();
        values.addAll(
            translation.arrays.elements(evaluate(array, locals), SourceLocation.name(array)));
      } else {
        values.add(evaluate(expression, locals));
      }
    }
    return values;
  }

  private Symbolic object(ObjectNode node, LocalScope locals) {
    MemberTranslator members = translation.members;
    Local object = members.object(Map.of());
    for (PropertyNode property : node.getElements()) {
      if (property.isAccessor() || property.isProto()) {
        throw translation.refuse("it makes an object with a getter, a setter or a prototype");
      }
      if (property.getKey() instanceof UnaryNode spread
          && spread.isTokenType(TokenType.SPREAD_OBJECT)) {
        members.withProperties(
            evaluate(spread.getExpression(), locals),
            SourceLocation.name(spread.getExpression()),
            properties -> {
              properties.forEach((key, value) -> members.set(object, new Text(key), value, key));
              return object;
            });
      } else {
        members.set(
            object, key(property, locals), evaluate(property.getValue(), locals), "a property");
      }
    }
    return object;
  }
}
