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
import com.oracle.truffle.api.strings.TruffleString;
import dev.mote.script.lower.Flow.Target;
import dev.mote.script.lower.Term.Body;
import dev.mote.script.lower.Term.Closure;
import dev.mote.script.lower.Term.Local;
import dev.mote.script.lower.Term.Nothing;
import dev.mote.script.lower.Term.Outer;
import dev.mote.script.lower.Term.Text;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Follows expressions, in JavaScript's order of evaluation. */
final class Expressions {
  private final Translation translation;

  Expressions(Translation translation) {
    this.translation = translation;
  }

  Term evaluate(Expression expression, Locals locals) {
    return translation.at(expression, locals, () -> dispatch(expression, locals));
  }

  /** Evaluates an expression of which only the truth matters, so that no value need be merged. */
  Truth test(Expression expression, Locals locals) {
    if (expression instanceof JoinPredecessorExpression wrapper) {
      return test(wrapper.getExpression(), locals);
    }
    boolean and = expression.isTokenType(TokenType.AND);
    if (expression instanceof BinaryNode node && (and || node.isTokenType(TokenType.OR))) {
      Truth left = test(node.getLhs(), locals);
      Supplier<Term> right = () -> test(node.getRhs(), locals);
      Supplier<Term> decided = () -> translation.algebra().truth(!and);
      return (Truth) translation.flow().branch(left, and ? right : decided, and ? decided : right);
    }
    return (Truth)
        translation.at(
            expression,
            locals,
            () -> translation.operators().toTruth(dispatch(expression, locals)));
  }

  private Term dispatch(Expression expression, Locals locals) {
    Flow flow = translation.flow();
    return switch (expression) {
      case JoinPredecessorExpression wrapper -> evaluate(wrapper.getExpression(), locals);
      case IdentNode name -> variable(name, locals, false);
      case LiteralNode.ArrayLiteralNode array ->
          translation.members().array(list(array.getElementExpressions(), locals));
      case LiteralNode<?> literal -> literal(literal);
      case ParameterNode parameter ->
          parameter.isRestParameter()
              ? translation.calls().rest(locals.call().arguments(), parameter.getIndex())
              : Calls.argument(locals.call().arguments(), parameter.getIndex());
      case ObjectNode object -> object(object, locals);
      case FunctionNode function -> new Closure(function, locals, flow.cell(Nothing.UNDEFINED));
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

  private Term literal(LiteralNode<?> literal) {
    return switch (literal.getValue()) {
      case null -> Nothing.NULL;
      case Boolean truth -> translation.algebra().truth(truth);
      case BigInteger _ -> throw translation.refuse("it uses a BigInt");
      case Number number -> translation.algebra().number(number.doubleValue());
      case TruffleString text -> new Text(text.toJavaStringUncached());
      default -> throw translation.refuse("it uses a regular expression");
    };
  }

  private Term template(TemplateLiteralNode.UntaggedTemplateLiteralNode template, Locals locals) {
    Term text = new Text("");
    for (Expression part : template.getExpressions()) {
      text = translation.operators().binary(TokenType.ADD, text, evaluate(part, locals));
    }
    return text;
  }

  private Term variable(IdentNode ident, Locals locals, boolean lenient) {
    Flow flow = translation.flow();
    String name = ident.getName();
    if (ident.isThis()) {
      return flow.each(flow.get(locals.call().self()), this::receiver);
    }
    if (ident.isSuper() || ident.isMetaProperty() || name.equals("arguments")) {
      throw translation.refuse("it uses " + name);
    }
    Cell cell = locals.find(name);
    if (cell == null) {
      return translation.surroundings().variable(locals.call().origin(), name, lenient);
    }
    if (cell.role() == Cell.Role.OWN_NAME) {
      throw translation.refuse("it calls " + name + " recursively");
    }
    if (cell.role() == Cell.Role.HOISTED) {
      throw translation.refuse(
          "it uses the function " + name + " outside the block that declares it");
    }
    Term value = flow.get(cell);
    if (translation.choices().cases(value).stream().noneMatch(one -> one.term() == Nothing.UNSET)) {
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
  private Term receiver(Term self) {
    if (self instanceof Outer || self instanceof Local || self instanceof Body) {
      return self;
    }
    throw translation.refuse("it uses this outside a method");
  }

  private Term unary(UnaryNode node, Locals locals) {
    Expression operand = node.getExpression();
    return switch (node.tokenType()) {
      case INCPREFIX, INCPOSTFIX, DECPREFIX, DECPOSTFIX ->
          translation.assignments().count(node, locals);
      case NAMEDEVALUATION -> evaluate(operand, locals);
      case NOT -> test(operand, locals).not();
      case NEW ->
          throw translation.refuse(
              "it uses new "
                  + Site.name(operand instanceof CallNode call ? call.getFunction() : operand));
      case TYPEOF ->
          translation
              .operators()
              .unary(
                  TokenType.TYPEOF,
                  operand instanceof IdentNode name
                      ? variable(name, locals, true)
                      : evaluate(operand, locals));
      case DELETE -> throw translation.refuse("it uses delete");
      default -> translation.operators().unary(node.tokenType(), evaluate(operand, locals));
    };
  }

  private Term binary(BinaryNode node, Locals locals) {
    if (node.isAssignment()) {
      return translation.assignments().assign(node, locals);
    }
    Flow flow = translation.flow();
    Operators operators = translation.operators();
    Term left = evaluate(node.getLhs(), locals);
    Supplier<Term> right = () -> evaluate(node.getRhs(), locals);
    return switch (node.tokenType()) {
      case AND -> flow.branch(operators.toTruth(left), right, () -> narrow(left));
      case OR -> flow.branch(operators.toTruth(left), () -> narrow(left), right);
      case NULLISHCOALESC -> unlessNullish(left, right);
      case COMMARIGHT -> right.get();
      default -> operators.binary(node.tokenType(), left, right.get());
    };
  }

  /** Drops the cases that cannot hold on this path. */
  private Term narrow(Term value) {
    return translation.flow().each(value, one -> one);
  }

  /** The value, or else what {@code ??} has on its right. */
  Term unlessNullish(Term value, Supplier<Term> otherwise) {
    return translation
        .flow()
        .branch(translation.operators().isNullish(value), otherwise, () -> narrow(value));
  }

  /** One link of a chain of reads and calls. If it has a {@code ?.}, that jumps to {@code end}. */
  private Term link(OptionalExpression node, Locals locals, @Nullable Target end) {
    if (node instanceof BaseNode member) {
      return read(member, base(member, locals, end), locals);
    }
    CallNode call = (CallNode) node;
    Expression callee = call.getFunction();
    Term self = Nothing.UNDEFINED;
    Term function;
    if (callee instanceof BaseNode method && (end != null || !method.isOptionalChain())) {
      self = base(method, locals, end);
      function = read(method, self, locals);
    } else if (callee instanceof BaseNode || call.isImport()) {
      throw translation.refuse("it calls " + Site.name(callee));
    } else {
      function = earlier(callee, locals, end);
    }
    function = present(call, function, end);
    // An argument such as a message may be outside the subset too, but the call is the real cause.
    translation.calls().requireCompilable(function, Site.name(callee));
    return translation
        .calls()
        .callAsWritten(function, self, list(call.getArgs(), locals), Site.name(callee));
  }

  private Term base(BaseNode member, Locals locals, @Nullable Target end) {
    return present(member, earlier(member.getBase(), locals, end), end);
  }

  private Term earlier(Expression expression, Locals locals, @Nullable Target end) {
    return end != null && expression instanceof OptionalExpression link && link.isOptionalChain()
        ? link(link, locals, end)
        : evaluate(expression, locals);
  }

  private Term present(OptionalExpression link, Term value, @Nullable Target end) {
    if (end == null || !link.isOptional()) {
      return value;
    }
    return unlessNullish(
        value,
        () -> {
          throw translation.flow().jump(end, Nothing.UNDEFINED);
        });
  }

  private Term read(BaseNode member, Term object, Locals locals) {
    return translation.members().get(object, key(member, locals), Site.name(member));
  }

  Term key(BaseNode member, Locals locals) {
    if (member instanceof AccessNode access) {
      if (access.isPrivate()) {
        throw translation.refuse("it uses " + Site.name(member));
      }
      return new Text(access.getProperty());
    }
    return evaluate(((IndexNode) member).getIndex(), locals);
  }

  Term key(PropertyNode property, Locals locals) {
    return !property.isComputed() && property.getKey() instanceof IdentNode name
        ? new Text(name.getPropertyName())
        : evaluate(property.getKey(), locals);
  }

  /** Arguments or an array's elements, with spreads opened. */
  private List<Term> list(List<Expression> expressions, Locals locals) {
    List<Term> values = new ArrayList<>();
    for (Expression expression : expressions) {
      if (expression == null) {
        throw translation.refuse("it makes an array with a hole");
      }
      if (expression instanceof UnaryNode spread
          && (spread.isTokenType(TokenType.SPREAD_ARRAY)
              || spread.isTokenType(TokenType.SPREAD_ARGUMENT))) {
        Expression array = spread.getExpression();
        values.addAll(translation.sequences().elements(evaluate(array, locals), Site.name(array)));
      } else {
        values.add(evaluate(expression, locals));
      }
    }
    return values;
  }

  private Term object(ObjectNode node, Locals locals) {
    Members members = translation.members();
    Local object = members.object(Map.of());
    for (PropertyNode property : node.getElements()) {
      if (property.isAccessor() || property.isProto()) {
        throw translation.refuse("it makes an object with a getter, a setter or a prototype");
      }
      if (property.getKey() instanceof UnaryNode spread
          && spread.isTokenType(TokenType.SPREAD_OBJECT)) {
        members.withProperties(
            evaluate(spread.getExpression(), locals),
            Site.name(spread.getExpression()),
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
