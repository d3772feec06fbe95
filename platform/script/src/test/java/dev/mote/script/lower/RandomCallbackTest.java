package dev.mote.script.lower;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mote.api.Engine;
import dev.mote.kernel.cpu.PairMode;
import dev.mote.script.host.ScriptFixture;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Random callbacks in random scopes must compile, and agree with the interpreter. */
class RandomCallbackTest {
  private static final int CASES = Integer.getInteger("mote.callbacks", 80);

  @Test
  void compiledAgreesWithInterpreted() {
    for (int seed = 0; seed < CASES; seed++) {
      Twins.SHARED
          .fresh(count(seed), PairMode.SHARED)
          .runCompiled(new Writer(new Random(seed)).script());
    }
  }

  @Test
  void countsAndLogsAgree() {
    for (int seed = 0; seed < CASES / 4; seed++) {
      Twins twins = Twins.SHARED.fresh(count(seed), PairMode.SHARED);
      twins.runCompiled(new Writer(new Random(seed), Changes.COUNTS).script());
      assertThat(twins.attempt("throw new Error(report())")).get().asString().contains("log:");
    }
  }

  @Test
  void turnsAgree() {
    for (int seed = 0; seed < CASES / 4; seed++) {
      Twins twins = Twins.SHARED.fresh(count(seed), PairMode.SHARED);
      twins.runWithoutInterpreter(new Writer(new Random(seed), Changes.TURNS).script());
      assertThat(twins.attempt("throw new Error(report())")).get().asString().contains("log:");
    }
  }

  @Test
  void setUpGivesTheInterpretersBits() {
    try (ScriptFixture compiled = new ScriptFixture();
        ScriptFixture interpreted = new ScriptFixture(Engine.Mode.INTERPRET)) {
      for (int seed = 0; seed < CASES / 16; seed++) {
        String script = new Writer(new Random(seed), Changes.TURNS).setUpScript();
        assertThat(compiled.run(script)).as(script).isEqualTo(interpreted.run(script));
      }
    }
  }

  /** What a callback does to outer values. */
  private enum Changes {
    NONE,
    COUNTS,
    TURNS
  }

  @ParameterizedTest
  @EnumSource
  void pairLawsAgreeInEachTraversal(PairMode way) {
    int laws = CASES / 8;
    int taken = 0;
    for (int seed = 0; seed < laws; seed++) {
      Twins twins = Twins.SHARED.fresh(count(seed), way);
      twins.runWithoutInterpreter(new Writer(new Random(seed)).pairScript());
      taken += twins.pairCalls() > 0 ? 1 : 0;
    }
    // A law that holds a loop, for example, cannot be packed.
    assertThat(taken).isGreaterThanOrEqualTo(way == PairMode.PACKED ? laws / 2 : laws);
  }

  /** Less than a vector, whole vectors, and one more or less. */
  private static int count(int seed) {
    return List.of(11, 1, 3, 8, 9, 15, 17, 33).get(seed % 8);
  }

  /**
   * Writes one script. Inner operations are the exactly rounded ones, since a branch on the last
   * bit of a sine could go either way; the others come last, where the tolerance covers them.
   */
  private static final class Writer {
    private final Random random;
    private final List<String> variables = new ArrayList<>();
    private final List<String> labels = new ArrayList<>();
    private final List<String> helpers = new ArrayList<>();
    private int names;

    private final Changes changes;

    Writer(Random random) {
      this(random, Changes.NONE);
    }

    Writer(Random random, Changes changes) {
      this.random = random;
      this.changes = changes;
    }

    String setUpScript() {
      return "world({ size: [80, 70], edges: 'wrap' }); field('a'); field('b'); field('c');"
          + withOuterValues(
              "add(5000, (p, i) => { p.x = 200 * random(); p.vx = gaussian(); p.type = i %% 3; %s });"
                  .formatted(block(1).replace("log.push", "void ")))
          + "print(hash(), random(), report())";
    }

    String script() {
      String last = pick("sin", "cos", "tanh", "atan", "cbrt", "asinh");
      String callback = "p => { %s p.c = Math.%s(%s %% 8) }".formatted(block(3), last, value(2));
      String stage =
          "each('it', "
              + (changes == Changes.TURNS ? "{ order: 'random' }, " : "")
              + callback
              + ");";
      for (int depth = random.nextInt(4); depth > 0; depth--) {
        stage = scope(stage);
      }
      return withOuterValues(stage);
    }

    String pairScript() {
      variables.add("v");
      String law =
          "let v = r * q.vx; v += %s; p.c += q.mass * Math.sin((v + %s) %% 8 || r)"
              .formatted(value(2).replace("p.", "q."), value(3));
      return withOuterValues("eachPair('it', { range: 2.3 }, (r, p, q) => { " + law + " });");
    }

    private static String withOuterValues(String stage) {
      return """
      { let u = 1.5, w = -2, on = true;
        const o = { k: 3, inner: { k: 0.25 } }, rows = [[1, -2.5], [3], [0, 4, 5]];
        const items = [{ m: 2 }, { m: -1 }, { m: 0.5 }];
        let n = 0, top = 0, debug = false; const sums = [0, 0, 0], kinds = [{ n: 0 }, { n: 1 }], log = [];
        globalThis.report = () => 'log:' + JSON.stringify([log, n, top, sums, kinds, u, on, o, rows, items]);
        %s
        step(); u = -0.75; on = false; o.inner = { k: 6 }; rows[1].push(9); items.push({ m: 3 }); step() }
      """
          .formatted(stage);
    }

    /** Wraps code in a scope that shadows an outer name, or only seems to. */
    private String scope(String code) {
      String name = pick("u", "w");
      int value = 2 + random.nextInt(90);
      return pick(
              "{ let N = V; C N += 1; }",
              "{ { let N = V; o.k += N; } C }",
              "(function (N) { C })(V);",
              "(() => { { const N = V; o.k += N; } C })();",
              "(function () { C var N = V; })();",
              "(function () { for (let N = 0; N < 2; N++) o.k++; C })();",
              "(({ N = V }) => { C })({});",
              "for (let N = V; N < V + 2; N++) { C }",
              "for (const N of [V, 1]) if (N > 1) { C }",
              "try { throw V; } catch (N) { C }",
              "switch (1) { case 1: let N = V; C }",
              "({ run(N = V) { C } }).run();",
              "(function* () { let N = V; yield; C })().drop(1).next();")
          .replace("N", name)
          .replace("V", Integer.toString(value))
          .replace("C", code);
    }

    private String block(int depth) {
      int outerVariables = variables.size();
      int outerHelpers = helpers.size();
      StringBuilder text = new StringBuilder();
      for (int count = 1 + random.nextInt(3); count > 0; count--) {
        text.append(statement(depth)).append('\n');
      }
      variables.subList(outerVariables, variables.size()).clear();
      helpers.subList(outerHelpers, helpers.size()).clear();
      return text.toString();
    }

    /** Sums are of integers, which the interpreter adds exactly too. */
    private String change() {
      String count =
          pick(
              "n++;",
              "n -= V | 0;",
              "sums[p.type] += V | 0;",
              "kinds[p.id % 2].n--;",
              "top = Math.max(top, V);",
              "log.push(V);",
              "log.push({ id: p.id, v: [V] });");
      String turn =
          pick(
              "u = V;",
              "on = !V;",
              "o.inner.k += V;",
              "items[p.type].m = +V;",
              "rows[p.type][0] = V;",
              "p.a = n + log.length;");
      return (changes == Changes.TURNS ? pick(count, turn) : count)
          .replace("V", "(" + value(1) + ")");
    }

    private String shorthand() {
      return pick(
              "if (debug) print(A);",
              "Object.assign(p, { a: +A }, { b: +B });",
              "p.a += { 0: A, 1: B, 2: 7 }[p.type];",
              "p.a += [A, B, 3].at(p.id % 7 - 4) ?? 9;",
              "p.a += [A, B, p.vx, 1].filter(v => v > 0).reduce((s, v) => 2 * s + v, 1);",
              "for (const v of [A, 2, B].slice(p.type - 1, p.id % 4)) p.b = p.b / 2 + v;",
              "p.b += Math.max(...[A, B, 5].slice(0, -1));")
          .replace("A", "(" + value(1) + ")")
          .replace("B", "(" + value(0) + ")");
    }

    private String statement(int depth) {
      if (changes != Changes.NONE && random.nextInt(3) == 0) {
        return change();
      }
      if (random.nextInt(6) == 0) {
        return shorthand();
      }
      return switch (random.nextInt(depth > 0 ? 11 : 5)) {
        case 0 -> declaration();
        case 1, 2 -> pick("p.a", "p.b") + pick(" = +", " += ", " -= ") + "(" + value(2) + ");";
        case 3 ->
            variable()
                + pick(" = +", " += ", " *= ", " ||= +", " &&= +", " ^= ")
                + "("
                + value(2)
                + ");";
        case 4 -> "if (%s) %s;".formatted(value(1), jump());
        case 5, 6 ->
            "if (%s) { %s } else { %s }".formatted(value(2), block(depth - 1), block(depth - 1));
        case 7, 8 -> loop(depth);
        case 9 ->
            "switch (p.id %% 4) { case 1: { %s } %s default: { %s } case 2: { %s } }"
                .formatted(block(0), pick("", "break;"), block(0), block(0));
        default -> helper(depth);
      };
    }

    private String declaration() {
      String name = "v" + names++;
      String text = "let %s = %s;".formatted(name, pick(value(2), "undefined"));
      variables.add(name);
      return text;
    }

    private String jump() {
      return labels.isEmpty() || random.nextInt(4) == 0
          ? "return " + value(1)
          : pick("break ", "continue ") + pick(labels);
    }

    private String loop(int depth) {
      String label = "l" + names++;
      String add = "p.b += I;";
      String head =
          pick(
              "L: for (let I = 0; I < 2; I++) { B }",
              "L: for (let I = 0; I < p.id % 4; I++) { B }",
              "L: for (const I of rows[p.type]) { B }",
              "L: for (const { m: I } of items) { B }",
              "let I = p.type; L: while (I-- > 0) { B }",
              "let I = 0; L: do { B } while (++I < p.type);");
      labels.add(label);
      String body = block(depth - 1);
      labels.removeLast();
      return head.replace("B", add + "B")
          .replace("L", label)
          .replace("I", "i" + label)
          .replace("B", body);
    }

    private String helper(int depth) {
      String name = "f" + names++;
      List<String> outerLabels = List.copyOf(labels);
      labels.clear();
      variables.add(name + "x");
      String text =
          "const %s = (%sx = 2) => { %s return %s; };"
              .formatted(name, name, block(depth - 1), value(1));
      variables.removeLast();
      labels.addAll(outerLabels);
      helpers.add(name);
      return text + " p.a += %s(%s);".formatted(name, value(1));
    }

    private String variable() {
      return variables.isEmpty() ? "p.b" : pick(variables);
    }

    private String value(int depth) {
      if (depth == 0) {
        return switch (random.nextInt(5)) {
          case 0 -> pick("0", "1", "2", "0.5", "(-3)", "(-0)", "true", "null", "4294967297");
          case 1 -> pick("u", "w", "on", "o.k", "o.inner.k", "items[p.type].m", "rows[p.type][0]");
          case 2 -> variable();
          default -> pick("p.x", "p.vx", "p.vy", "p.type", "p.id", "p.a", "random()");
        };
      }
      String a = value(depth - 1);
      String b = value(random.nextInt(depth));
      return switch (random.nextInt(10)) {
        case 0, 1, 2 -> "(" + a + pick(" + ", " - ", " * ", " / ", " % ") + b + ")";
        case 3 -> "(" + a + pick(" < ", " <= ", " > ", " >= ", " === ", " != ") + b + ")";
        case 4 -> "(" + a + pick(" && ", " || ", " ?? ") + b + ")";
        case 5 -> "(" + a + pick(" | ", " & ", " ^ ", " << ", " >> ", " >>> ") + b + ")";
        case 6 -> "(%s ? %s : %s)".formatted(a, b, value(depth - 1));
        case 7 -> "Math.%s(%s, %s)".formatted(pick("min", "max", "imul"), a, b);
        case 8 -> helpers.isEmpty() ? "(" + variable() + "++)" : pick(helpers) + "(" + a + ")";
        default ->
            "(%s(%s))"
                .formatted(
                    pick(
                        "-",
                        "!",
                        "~",
                        "Math.abs",
                        "Math.round",
                        "Math.floor",
                        "Math.sign",
                        "Math.sqrt"),
                    a);
      };
    }

    private String pick(String... options) {
      return pick(List.of(options));
    }

    private String pick(List<String> options) {
      return options.get(random.nextInt(options.size()));
    }
  }
}
