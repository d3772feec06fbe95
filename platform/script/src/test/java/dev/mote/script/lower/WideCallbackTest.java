package dev.mote.script.lower;

import dev.mote.kernel.cpu.PairMode;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Callbacks with more arrays than one call of machine code takes, or more output than its queue
 * holds.
 */
class WideCallbackTest {
  private static String repeated(String text) {
    return IntStream.range(0, 50)
        .mapToObj(i -> text.replace("#", Integer.toString(i)))
        .collect(Collectors.joining());
  }

  @Test
  void ownFieldsAndTablesAreFollowedFromStepToStep() {
    Twins.SHARED
        .fresh(259, PairMode.SHARED)
        .runCompiled(
            "{"
                + repeated("field('f#', #); field('g#', 2 * #); const t# = [#, 1, 2];")
                + "each('s', p => {"
                + repeated("p.f# += p.g# * t#[p.type] + p.x;")
                + "});"
                + "spawn('more', { perStep: 3 }, p => {"
                + repeated("p.f# = p.id + #;")
                + "});"
                + "step(); t49[1] = 7; step(); }");
  }

  /** The first is split by its outputs. In the others, one output needs too many arrays. */
  @ParameterizedTest
  @ValueSource(
      strings = {
        "const first = p.f0; for (let i = 1; i < 50; i++) p[names[i - 1]] = p[names[i]] / 2 + random(); p.f49 = first;",
        "let sum = p.x; for (const name of names) sum += p[name] / 64; for (const name of names) p[name] -= sum;",
        "let last = p.x; for (const name of names) last = p[name] += last / 2;"
      })
  void outputsMayDependOnEachOthersInputs(String body) {
    Twins.SHARED
        .fresh(259, PairMode.SHARED)
        .runCompiled(
            """
            {
              const names = Array.from({ length: 50 }, (_, i) => 'f' + i);
              names.forEach((name, i) => field(name, i));
              each('s', p => { %s });
              spawn('more', { perStep: 3 }, p => { p.x = p.id %% 3; %<s });
              step(3);
            }
            """
                .formatted(body));
  }

  @ParameterizedTest
  @EnumSource(
      value = PairMode.class,
      names = {"SHARED", "PER_LANE"})
  void fieldsOfNeighboursAreThoseOfThePresentStep(PairMode way) {
    Twins.SHARED
        .fresh(21, way)
        .runCompiled(
            repeated("field('f#', #);")
                + "eachPair('s', { range: 1.5 }, (r, p, q) => {"
                + repeated("p.f# += q.f# * q.type;")
                + "}); step(3);");
  }

  @Test
  void pairMemoryIsKept() {
    Twins.SHARED
        .fresh(67, PairMode.PER_LANE)
        .runCompiled(
            "eachPair('s', { range: 0.6, memory: {"
                + repeated("m#: #,")
                + "} }, (r, p, q, m) => {"
                + repeated("p.a += m.m# += q.id;")
                + "}); step(3);");
  }

  @Test
  void noGiftOrCountIsLostAmongCallsOfJava() {
    Twins.SHARED
        .fresh(67, PairMode.SHARED)
        .runCompiled(
            """
            globalThis.met = 0;
            eachPair('s', { range: 2 }, (r, p, q) => { met += q.id; p.b += Math.atan2(r, q.id); give(q, 'a', p.id); });
            step();
            particle(1).c = met;
            """);
  }

  @Test
  void compactPairMemoryIsKeptBesideManyFields() {
    Twins.SHARED
        .fresh(131, PairMode.PER_LANE)
        .runCompiled(
            repeated("field('f#', #);")
                + "each('drift', p => { p.x += p.vx / 64; });"
                + "eachPair('s', { range: 0.6, memory: { u: 1, v: 2 } }, (r, p, q, m) => {"
                + "m.v += Math.exp(-r) * Math.sqrt(m.u += q.id) * Math.cos(r * q.vx); p.a += m.v * (0"
                + repeated("+ p.f#")
                + "); }); step(5);");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "for (const name of names) p[name] += p.x + p.f0;",
        "for (let i = 1; i < names.length; i++) p[names[i]] += i * p[names[i - 1]] / 64;",
        "names.forEach((name, i) => { if (i > p.id) return; p[name] += p.y; });",
        "for (const { name, law } of species) { if (p.a > 900) break; p.a += p[name] = law(p.x); }"
      })
  void aLoopGoesThroughManyNamesAndFollowsTheirChanges(String body) {
    Twins.SHARED
        .fresh(21, PairMode.SHARED)
        .runCompiled(
            """
            {
              const names = Array.from({ length: 50 }, (_, i) => 'f' + i);
              names.forEach((name, i) => field(name, i));
              const species = names.map((name, i) => ({ name, law: x => i + x }));
              each('s', p => { %s });
              step(); names.pop(); species.pop();
              step(); names.reverse(); species.reverse();
              step(); names.push('b'); species.push({ name: 'b', law: Math.abs });
              step();
            }
            """
                .formatted(body));
  }
}
