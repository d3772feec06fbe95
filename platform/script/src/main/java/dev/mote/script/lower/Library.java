package dev.mote.script.lower;

import dev.mote.api.expr.Operator;
import dev.mote.script.lower.Term.Num;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.IntFunction;

/** The standard functions that compile: those of {@code Math}, and tests and conversions. */
final class Library {
  private static final String ARRAY_METHOD = "Array.prototype.";
  private static final double LARGEST_SAFE = 0x1p53 - 1;
  private static final Map<String, Operator> MATH = math();

  private final Translation translation;

  Library(Translation translation) {
    this.translation = translation;
  }

  private static Map<String, Operator> math() {
    Map<String, Operator> math = new LinkedHashMap<>();
    Set<Operator> binary =
        Set.of(
            Operator.POW,
            Operator.MIN,
            Operator.MAX,
            Operator.ATAN2,
            Operator.HYPOT,
            Operator.IMUL);
    for (Operator operator : Operator.values()) {
      if (operator.operands() == 1 ? operator != Operator.NEGATE : binary.contains(operator)) {
        math.put("Math." + operator.name().toLowerCase(Locale.ROOT), operator);
      }
    }
    return math;
  }

  /** The path of each from the global object. */
  static List<String> names() {
    List<String> names = new ArrayList<>(MATH.keySet());
    names.addAll(List.of("Number", "Boolean", "isNaN", "isFinite"));
    names.addAll(
        List.of("Number.isNaN", "Number.isFinite", "Number.isInteger", "Number.isSafeInteger"));
    Sequences.METHODS.forEach(method -> names.add(ARRAY_METHOD + method));
    return names;
  }

  /** Calls one of {@link #names}; the script knows it as {@code alias}. */
  Term call(String function, Term self, List<Term> arguments, String alias) {
    if (function.startsWith(ARRAY_METHOD)) {
      return translation
          .sequences()
          .method(function.substring(ARRAY_METHOD.length()), self, arguments, alias);
    }
    Operator operator = MATH.get(function);
    if (operator != null) {
      return math(operator, arguments);
    }
    Algebra algebra = translation.algebra();
    Operators operators = translation.operators();
    Term first = Calls.argument(arguments, 0);
    return switch (function) {
      case "Number" -> arguments.isEmpty() ? algebra.number(0) : operators.toNumber(first);
      case "Boolean" -> operators.toTruth(first);
      case "isNaN", "isFinite" -> test("Number." + function, operators.toNumber(first));
      default -> translation.flow().each(first, one -> test(function, one));
    };
  }

  private Truth test(String function, Term value) {
    Algebra algebra = translation.algebra();
    if (!(value instanceof Num number)) {
      return algebra.truth(false);
    }
    return switch (function) {
      case "Number.isNaN" -> algebra.equal(number, number).not();
      case "Number.isFinite" -> algebra.isFinite(number);
      case "Number.isInteger" -> algebra.and(algebra.isFinite(number), algebra.isWhole(number));
      default ->
          algebra.and(
              algebra.atMost(algebra.apply(Operator.ABS, number), algebra.number(LARGEST_SAFE)),
              algebra.isWhole(number));
    };
  }

  private Num math(Operator operator, List<Term> arguments) {
    Algebra algebra = translation.algebra();
    IntFunction<Num> argument = i -> translation.operators().toNumber(Calls.argument(arguments, i));
    if (operator.operands() == 1) {
      return algebra.apply(operator, argument.apply(0));
    }
    if (operator != Operator.MIN && operator != Operator.MAX && operator != Operator.HYPOT) {
      return algebra.apply(operator, argument.apply(0), argument.apply(1));
    }
    if (arguments.isEmpty()) {
      double none = operator == Operator.MIN ? Double.POSITIVE_INFINITY : Double.NEGATIVE_INFINITY;
      return algebra.number(operator == Operator.HYPOT ? 0 : none);
    }
    Num all = argument.apply(0);
    for (int i = 1; i < arguments.size(); i++) {
      all = algebra.apply(operator, all, argument.apply(i));
    }
    return operator == Operator.HYPOT && arguments.size() == 1
        ? algebra.apply(Operator.ABS, all)
        : all;
  }
}
