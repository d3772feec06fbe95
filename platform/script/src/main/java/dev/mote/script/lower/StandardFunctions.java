package dev.mote.script.lower;

import dev.mote.api.expr.Operator;
import dev.mote.script.lower.symbolic.Symbolic;
import dev.mote.script.lower.symbolic.Symbolic.Nothing;
import dev.mote.script.lower.symbolic.Symbolic.Num;
import dev.mote.script.lower.symbolic.SymbolicBool;
import dev.mote.script.lower.symbolic.SymbolicMath;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.IntFunction;

/** The standard functions that compile: those of {@code Math}, and tests and conversions. */
record StandardFunctions(Translation translation) {
  private static final String ARRAY_METHOD = "Array.prototype.";
  private static final double LARGEST_SAFE = 0x1p53 - 1;
  private static final Map<String, Operator> MATH = math();

  private static Map<String, Operator> math() {
    Map<String, Operator> math = new LinkedHashMap<>();
    List<String> binary = List.of("pow", "min", "max", "atan2", "hypot", "imul");
    for (Operator operator : Operator.values()) {
      String name = operator.name().toLowerCase(Locale.ROOT);
      if (operator.operands() == 1 ? operator != Operator.NEGATE : binary.contains(name)) {
        math.put("Math." + name, operator);
      }
    }
    return math;
  }

  /** The path of each from the global object. */
  static List<String> names() {
    List<String> names = new ArrayList<>(MATH.keySet());
    names.addAll(List.of("Number", "Boolean", "isNaN", "isFinite", "Object.assign"));
    names.addAll(
        List.of("Number.isNaN", "Number.isFinite", "Number.isInteger", "Number.isSafeInteger"));
    ArrayTranslator.METHODS.forEach(method -> names.add(ARRAY_METHOD + method));
    return names;
  }

  /** Calls one of {@link #names}; the script knows it as {@code alias}. */
  Symbolic call(String function, Symbolic self, List<Symbolic> arguments, String alias) {
    if (function.startsWith(ARRAY_METHOD)) {
      return translation.arrays.method(
          function.substring(ARRAY_METHOD.length()), self, arguments, alias);
    }
    Operator operator = MATH.get(function);
    if (operator != null) {
      return math(operator, arguments);
    }
    SymbolicMath math = translation.math;
    OperatorTranslator operators = translation.operators;
    Symbolic first = CallTranslator.argument(arguments, 0);
    return switch (function) {
      case "Number" -> arguments.isEmpty() ? math.number(0) : operators.toNumber(first);
      case "Object.assign" -> assign(first, arguments.stream().skip(1).toList(), alias);
      case "Boolean" -> operators.toTruth(first);
      case "isNaN", "isFinite" -> test("Number." + function, operators.toNumber(first));
      default -> translation.flow.each(first, one -> test(function, one));
    };
  }

  private Symbolic assign(Symbolic target, List<Symbolic> sources, String name) {
    MemberTranslator members = translation.members;
    translation.flow.failUnless(
        translation.operators.isNullish(target).not(), name + " has no target");
    for (Symbolic source : sources) {
      members.withProperties(
          source,
          "an argument of " + name,
          properties -> {
            properties.forEach(
                (key, value) -> members.set(target, new Symbolic.Text(key), value, key));
            return Nothing.UNDEFINED;
          });
    }
    return target;
  }

  private SymbolicBool test(String function, Symbolic value) {
    SymbolicMath math = translation.math;
    if (!(value instanceof Num number)) {
      return math.truth(false);
    }
    return switch (function) {
      case "Number.isNaN" -> math.equal(number, number).not();
      case "Number.isFinite" -> math.isFinite(number);
      case "Number.isInteger" -> math.and(math.isFinite(number), math.isWhole(number));
      default ->
          math.and(
              math.atMost(math.apply(Operator.ABS, number), math.number(LARGEST_SAFE)),
              math.isWhole(number));
    };
  }

  private Num math(Operator operator, List<Symbolic> arguments) {
    SymbolicMath math = translation.math;
    IntFunction<Num> argument =
        i -> translation.operators.toNumber(CallTranslator.argument(arguments, i));
    if (operator.operands() == 1) {
      return math.apply(operator, argument.apply(0));
    }
    if (operator != Operator.MIN && operator != Operator.MAX && operator != Operator.HYPOT) {
      return math.apply(operator, argument.apply(0), argument.apply(1));
    }
    if (arguments.isEmpty()) {
      double none = operator == Operator.MIN ? Double.POSITIVE_INFINITY : Double.NEGATIVE_INFINITY;
      return math.number(operator == Operator.HYPOT ? 0 : none);
    }
    Num all = argument.apply(0);
    for (int i = 1; i < arguments.size(); i++) {
      all = math.apply(operator, all, argument.apply(i));
    }
    return operator == Operator.HYPOT && arguments.size() == 1
        ? math.apply(Operator.ABS, all)
        : all;
  }
}
