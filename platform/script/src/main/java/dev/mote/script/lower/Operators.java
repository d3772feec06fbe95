package dev.mote.script.lower;

import com.oracle.js.parser.TokenType;
import com.oracle.truffle.js.runtime.builtins.JSFunctionObject;
import dev.mote.api.expr.NotCompilable;
import dev.mote.api.expr.Operator;
import dev.mote.script.lower.Bindings.Intrinsic;
import dev.mote.script.lower.Term.Body;
import dev.mote.script.lower.Term.Choice;
import dev.mote.script.lower.Term.Closure;
import dev.mote.script.lower.Term.Nothing;
import dev.mote.script.lower.Term.Num;
import dev.mote.script.lower.Term.Outer;
import dev.mote.script.lower.Term.Remove;
import dev.mote.script.lower.Term.Text;

/** JavaScript's conversions, and its operators that always evaluate all their operands. */
final class Operators {
  private final Translation translation;

  Operators(Translation translation) {
    this.translation = translation;
  }

  Truth toTruth(Term value) {
    Algebra algebra = translation.algebra();
    return switch (value) {
      case Truth truth -> truth;
      case Num number -> algebra.toTruth(number);
      case Text text -> algebra.truth(!text.value().isEmpty());
      case Nothing _ -> algebra.truth(false);
      case Choice _ -> (Truth) translation.flow().each(value, this::toTruth);
      case Outer outer when outer.kind() == Kind.FOREIGN -> throw foreign();
      default -> algebra.truth(true);
    };
  }

  Num toNumber(Term value) {
    Algebra algebra = translation.algebra();
    return switch (value) {
      case Num number -> number;
      case Truth truth -> algebra.toNumber(truth);
      case Nothing nothing -> algebra.number(nothing == Nothing.NULL ? 0 : Double.NaN);
      case Choice _ -> (Num) translation.flow().each(value, this::toNumber);
      case Text _ -> throw translation.refuse("it uses a string as a number");
      default -> throw translation.refuse("it uses an object as a number");
    };
  }

  /** The value as a number, failing where it is anything else. */
  Num requireNumber(Term value, String cause) {
    Flow flow = translation.flow();
    return (Num)
        flow.each(
            value,
            one -> {
              if (one instanceof Num) {
                return one;
              }
              throw flow.fail(cause);
            });
  }

  /** The string that a value other than a choice turns into, which must be known. */
  String toText(Term value) {
    return switch (value) {
      case Text text -> text.value();
      case Nothing nothing -> nothing == Nothing.NULL ? "null" : "undefined";
      case Truth truth when truth.isKnown() -> String.valueOf(truth.is(true));
      case Num(var _, Double known) when known != null && known == known.intValue() ->
          Integer.toString(known.intValue());
      default -> throw translation.refuse("it makes a string from a value that varies");
    };
  }

  Truth isNullish(Term value) {
    return (Truth)
        translation.flow().each(value, one -> translation.algebra().truth(one instanceof Nothing));
  }

  Term unary(TokenType operator, Term operand) {
    Algebra algebra = translation.algebra();
    return switch (operator) {
      case NOT -> toTruth(operand).not();
      case ADD -> toNumber(operand);
      case SUB -> algebra.apply(Operator.NEGATE, toNumber(operand));
      case BIT_NOT -> algebra.apply(Operator.BIT_XOR, toNumber(operand), algebra.number(-1));
      case VOID -> Nothing.UNDEFINED;
      case TYPEOF -> translation.flow().each(operand, one -> new Text(typeOf(one)));
      default -> throw translation.refuse("it uses " + operator.getName());
    };
  }

  private String typeOf(Term value) {
    return switch (value) {
      case Num _ -> "number";
      case Truth _ -> "boolean";
      case Text _ -> "string";
      case Nothing.UNDEFINED -> "undefined";
      case Closure _, Remove _ -> "function";
      case Outer(var _, JSFunctionObject _, var _), Outer(var _, Intrinsic _, var _) -> "function";
      case Outer outer when outer.kind() != Kind.ARRAY && outer.kind() != Kind.OBJECT ->
          throw foreign();
      default -> "object";
    };
  }

  /** Applies a binary operator, or that of a compound assignment. */
  Term binary(TokenType operator, Term left, Term right) {
    Flow flow = translation.flow();
    return flow.each(left, a -> flow.each(right, b -> plain(operator, a, b)));
  }

  private Term plain(TokenType operator, Term a, Term b) {
    Algebra algebra = translation.algebra();
    return switch (operator) {
      case EQ_STRICT -> strictlyEqual(a, b);
      case NE_STRICT -> strictlyEqual(a, b).not();
      case EQ -> looselyEqual(a, b);
      case NE -> looselyEqual(a, b).not();
      case LT -> algebra.less(toNumber(a), toNumber(b));
      case LE -> algebra.atMost(toNumber(a), toNumber(b));
      case GT -> algebra.less(toNumber(b), toNumber(a));
      case GE -> algebra.atMost(toNumber(b), toNumber(a));
      case ADD, ASSIGN_ADD ->
          a instanceof Text || b instanceof Text
              ? new Text(toText(a) + toText(b))
              : algebra.apply(Operator.ADD, toNumber(a), toNumber(b));
      default -> algebra.apply(arithmetic(operator), toNumber(a), toNumber(b));
    };
  }

  private Operator arithmetic(TokenType operator) {
    return switch (operator) {
      case SUB, ASSIGN_SUB -> Operator.SUBTRACT;
      case MUL, ASSIGN_MUL -> Operator.MULTIPLY;
      case DIV, ASSIGN_DIV -> Operator.DIVIDE;
      case MOD, ASSIGN_MOD -> Operator.REMAINDER;
      case EXP, ASSIGN_EXP -> Operator.POW;
      case BIT_AND, ASSIGN_BIT_AND -> Operator.BIT_AND;
      case BIT_OR, ASSIGN_BIT_OR -> Operator.BIT_OR;
      case BIT_XOR, ASSIGN_BIT_XOR -> Operator.BIT_XOR;
      case SHL, ASSIGN_SHL -> Operator.SHIFT_LEFT;
      case SAR, ASSIGN_SAR -> Operator.SHIFT_RIGHT;
      case SHR, ASSIGN_SHR -> Operator.SHIFT_RIGHT_UNSIGNED;
      default -> throw translation.refuse("it uses the operator " + operator.getName());
    };
  }

  private Truth strictlyEqual(Term a, Term b) {
    Algebra algebra = translation.algebra();
    if (a instanceof Num x && b instanceof Num y) {
      return algebra.equal(x, y);
    }
    if (a instanceof Truth x && b instanceof Truth y) {
      return algebra.select(x, y, y.not());
    }
    if (a instanceof Body x && b instanceof Body y) {
      return translation.particles().same(x, y);
    }
    if (a instanceof Outer x && b instanceof Outer y && !a.equals(b)) {
      if (x.kind() instanceof JSFunctionObject || y.kind() instanceof JSFunctionObject) {
        return algebra.truth(x.kind().equals(y.kind()));
      }
      throw translation.refuse("it compares two outer objects");
    }
    if (a instanceof Remove && b instanceof Remove) {
      throw translation.refuse("it compares two methods");
    }
    return algebra.truth(a.equals(b));
  }

  private Truth looselyEqual(Term a, Term b) {
    if (a instanceof Nothing || b instanceof Nothing) {
      return translation.algebra().truth(a instanceof Nothing && b instanceof Nothing);
    }
    boolean primitive = isPrimitive(a) || isPrimitive(b);
    return !primitive || (a instanceof Text && b instanceof Text)
        ? strictlyEqual(a, b)
        : translation.algebra().equal(toNumber(a), toNumber(b));
  }

  private static boolean isPrimitive(Term value) {
    return value instanceof Num || value instanceof Truth || value instanceof Text;
  }

  private NotCompilable foreign() {
    return translation.refuse("it tests a value that is not plain data");
  }
}
