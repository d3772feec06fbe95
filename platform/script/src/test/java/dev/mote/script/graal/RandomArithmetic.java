package dev.mote.script.graal;

import java.util.List;
import java.util.Random;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Writes functions of arithmetic that every JavaScript engine must round alike, and calls of them.
 * GraalJS specialises each operator to the values that it has met, so the calls start with small
 * integers and go on to fractions, overflows and other types.
 */
final class RandomArithmetic {
  /** Function bodies, in which each {@code #} is an expression and each {@code @} an operator. */
  static final List<String> POSITIONS =
      """
      return #
      return [#]
      return [#, 0.5]
      return [0.5, #, #]
      return [#, #, #]
      return [[#, 0.25], [#, #]]
      return [#, , 0.5, #]
      return [#, ...[#, 0.5], #]
      return [x = #, 0.5, x]
      return [x @= #, 0.5, x]
      return [o.k = #, 0.5, o.k @= #]
      return [list[0] = #, 0.5, list[1] @= #]
      return [outer = #, 0.5, outer @= #]
      return [(x++, #), 0.5, --x, o?.k]
      [x, o.k] = [#, # + 0.5]; return [x, o.k]
      const [u = #, { w = # } = {}] = []; return [u, w]
      let sum = 0; for (const v of [#, 0.5, #]) sum += v; return sum
      x = #; x @= #; return x
      outer = #; outer @= #; return outer
      globalThis.shared = #; shared @= #; return shared
      o.k = #; o.k @= #; return o.k
      list[0] = #; list[1] @= #; list.push(#); return list
      const t = new Float64Array(2); t[0] = #; t[1] = #; t[1] @= #; return [...t]
      const t = new Float32Array([#, 0.5]); t[1] @= #; return [...t]
      const t = new Int32Array(2); t[0] = #; t[1] = #; t[1] @= #; return [...t]
      return Object.values({ u: #, v: 0.5, w: # })
      return ((u, v = #, ...rest) => [u, v, rest])(#, undefined, #, 0.5)
      return new (class { u = #; constructor(v) { this.v = v + this.u } })(#).v
      return [Math.max(#, 0.5), Math.min(#, #), Math.sqrt(#)]
      return [# < #, # >= 0.5, # === #, # != #]
      if (# > #) return #; return #
      switch (#) { case #: return 1; case 0.5: return 2; default: return # }
      for (let i = 0; i < 3; i++) x += i * #; return x
      return list[#] ?? `${#}`
      try { throw # } catch (thrown) { return [thrown, #] }
      return eval('[#, 0.5, #]')
      const g = (function* () { return [#, # @ (yield #), 0.5, yield [#, 0.5]] })(); return [g.next().value, g.next(#).value, g.next(#).value]
      """
          .lines()
          .toList();

  /** Defines {@code results(body, calls)}, which tells 0 from -0. */
  static final String HARNESS =
      """
      const text = v => Array.isArray(v) ? `[${v.map(text)}]` : Object.is(v, -0) ? '-0' : String(v);
      const results = (body, calls) => text(calls.map(call => body(...call)));
      let outer = 0;
      """;

  private static final Pattern GAP = Pattern.compile("[#@]");

  private final Random random;

  RandomArithmetic(long seed) {
    random = new Random(seed);
  }

  /** An expression that gives the results of some calls as one line. */
  String calls(String position) {
    String body =
        GAP.matcher(position)
            .replaceAll(
                gap -> gap.group().equals("#") ? expression(1 + random.nextInt(3)) : operator());
    String arguments =
        Stream.of(0, 0, 0, 1, 0, 1, 2, 0, 2, 3, 3, 0)
            .map(kinds -> "[%s, %s, %s]".formatted(value(kinds), value(kinds), value(kinds)))
            .collect(Collectors.joining(", "));
    return "results((a, b, c) => { let x = a; const o = { k: b }, list = [c, 2]; %s }, [%s])"
        .formatted(body, arguments);
  }

  private String expression(int depth) {
    if (depth == 0) {
      return random.nextInt(3) > 0 ? pick("a", "b", "c", "x", "o.k") : value(random.nextInt(3));
    }
    String left = expression(random.nextInt(depth));
    String right = expression(depth - 1);
    return switch (random.nextInt(12)) {
      case 0 -> "(%s %s)".formatted(pick("-", "-", "+", "~"), right);
      case 1 -> "(%s %s %s)".formatted(left, pick("|", "&", "^", "<<", ">>", ">>>"), right);
      case 2 -> "(%s %s %s)".formatted(left, pick("&&", "||", "??", ","), right);
      case 3 -> "(a > b ? %s : %s)".formatted(left, right);
      case 4 -> "Math.%s(%s)".formatted(pick("abs", "floor", "ceil", "round", "trunc"), right);
      case 5 -> "((%s << 24 >> 24) ** 2)".formatted(right);
      default -> "(%s %s %s)".formatted(left, operator(), right);
    };
  }

  private String operator() {
    return pick("+", "-", "*", "/", "%");
  }

  /** A number of one of the first kinds. */
  private String value(int lastKind) {
    return switch (random.nextInt(lastKind + 1)) {
      case 0 -> pick("1", "2", "3", "4", "6", "10", "12");
      case 1 -> pick("0", "(-1)", "(-8)", "0.5", "2.5", "(-0.1)");
      case 2 -> pick("(-0)", "65536", "2147483647", "(-2147483648)", "4294967296", "1e300");
      default -> pick("NaN", "Infinity", "9007199254740991", "true", "null", "undefined");
    };
  }

  private String pick(String... options) {
    return options[random.nextInt(options.length)];
  }
}
