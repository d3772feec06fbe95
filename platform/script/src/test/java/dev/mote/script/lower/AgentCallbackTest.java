package dev.mote.script.lower;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mote.kernel.cpu.PairMode;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Grids, queries, gifts and turns compile, and agree with the interpreter. */
class AgentCallbackTest {
  private static final int CASES = Integer.getInteger("mote.callbacks", 16);

  /** Its last stage copies the grids into a field, where the comparison sees them. */
  private static final String SCENE =
      """
      { const g = grid('g', { cell: 1 }), h = grid('h', { cell: 2, initial: 3 });
        const both = [g, h], named = { g }, options = { count: 2, radius: 3 };
        g.fill((x, y) => x + 8 * y);
        obstacle('wall', { from: [3, 1], to: [3, 4] }); obstacle('post', { center: [1, 3], radius: 0.4 });
        %s;
        step(2);
        const sum = [...g.values(), ...h.values()].reduce((all, value, i) => all + value * (i + 1), 0);
        add({ c: sum }); }
      """;

  /** Statements that any {@code each} may hold. */
  private static final List<String> ANYWHERE =
      List.of(
          "p.a += g.at(p) + h.sample([p.x * 3, p.y - 2]);",
          "const [dx, dy] = grid('g').gradient(p); p.a += dx - 2 * dy;",
          "both[p.type % 2].add([p.x + 1, p.y], p.vx); named.g.set(p, p.id > 4);",
          "p.b += g.total() + g.shape[1] + (grid('h') === h) + (g === h) + (g.name === 'g');",
          "p.a += [p, [1, 2]].map(g.at)[1] + g.at(p.type ? p : [p.y, 1]);",
          "give(particle(p.id + 2), 'b', p.x); give(p, p.type ? 'a' : 'b', 0.1);",
          "for (const q of near(p, 2)) { if (q.type === 1) continue; if (q.id > 9) break; p.a = p.a / 2 + q.x; }",
          "const all = near([p.x, p.y + 1], 1 + p.type); p.b += all[Math.floor(random() * all.length)]?.id ?? -1;",
          "const all = near(p, 2.5); for (let i = all.length - 1; i >= 0; i--) p.a += i * all[i].vy;",
          "near(p, 2).forEach((q, i) => give(q, 'a', i));",
          "const all = near(p, 2); p.b += all.some(q => q.type > 1) + 2 * all.every(q => q.vx > -1);",
          "p.a += near(p, 3).reduce((sum, q) => sum + q.mass, 0) + (near(p, 2).find(q => q.type === 2)?.x ?? 9);",
          "const kin = near(p, 3).filter(q => q.type === p.type); p.b += kin.length + (kin.at(-1)?.id ?? 0);",
          "p.a += near(p, 3).slice(1, -1).map(q => q.x * q.id).filter(x => x > 5).reduce((a, b) => a + b, 0);",
          "const [q] = nearest(p, { where: q => q.type !== p.type }); if (q) p.b += q.id + offset(p, q)[0];",
          "const q = nearest(p, { radius: 1, where: () => random() < 0.5 })[0]; p.a += q === undefined ? 7 : q.y;",
          "for (const q of nearest(p, options)) for (const s of near(q, 1.5)) p.b += s.id * q.id;",
          "p.a += nearest([1, 1], { count: Infinity, where: q => near(q, 1.5).length > 1 }).length;",
          "let best; for (const q of near(p, 3)) if (!best || q.vx > best.vx) best = q; p.b += best ? best.id : 0;",
          "const look = () => { for (let r = 0.5; r < 9; r *= 2) { const all = near(p, r); if (all.length > 1) return all; } }; p.a += look()?.[1].id ?? 0;",
          "const hit = raycast(p, [p.vx, 1], { length: 4, where: q => q.type > 0 }); if (hit) p.a += hit.distance + hit.particle.id;",
          "const hit = raycast(p, [p.vx, 0.25], { obstacles: p.id > 1 }); p.b += hit?.obstacle ? hit.obstacle.name.length * (hit.obstacle.name === 'wall' ? 1 : hit.distance) : hit?.particle.id ?? 0;",
          "p.a += visible(p, [4, 2]) + offset([5.5, 0], p)[0] + offset(p, [0, 9])[1];");

  /** Statements for turns alone. */
  private static final List<String> IN_TURNS =
      List.of(
          "const [q] = nearest(p, { radius: 1 }); if (q) { p.a += q.mass; q.remove(); p.b += q.alive; }",
          "for (const q of near(p, 1.5)) { q.b += p.id; q.x += 0.75; }",
          "const q = particle(p.id + 1); if (q) { q.a = p.a + 1; p.b += q.a; }",
          "if (random() < 0.3) { const child = add({ x: p.x + 0.25, y: p.y }); child.b = p.id; p.a += child.id; }",
          "p.x += random(); g.add(p, 1); p.a += g.at(p);",
          "if (random() < 0.2) p.remove();");

  private static void check(int count, String stage) {
    Twins.SHARED.fresh(count, PairMode.SHARED).runWithoutInterpreter(SCENE.formatted(stage));
  }

  static Stream<String> stages() {
    return Stream.of(
            ANYWHERE.stream().map(body -> "each('it', p => { " + body + " })"),
            Stream.concat(ANYWHERE.stream(), IN_TURNS.stream())
                .map(body -> "each('it', { order: 'random' }, p => { " + body + " })"),
            Stream.of(
                "eachCell('it', g, (value, x, y, z) => value / 2 + x * y + z + h.at([y, x]) + random())",
                "eachCell('it', 'h', (value, x, y) => near([x, y], 1).length > 0); diffuse('d', g, { share: 0.5 })",
                "eachPair('it', { range: 2, of: 0, with: [1, 2], draws: 'own' }, (r, p, q) => { give(q, 'a', random()); g.add(q, r); })",
                "eachPair('it', { range: 2 }, (r, p, q) => { if (visible(p, q)) p.a += offset(p, q)[0] + near(q, 1).length; })",
                "match('it', { range: 2, ties: 'random', where: (r, p, q) => visible(p, q) && g.at(p) > 9 }, (r, p, q) => { p.a = q.id; })",
                "force('it', { of: [1] }, p => { p.fx -= g.gradient(p)[0]; }); move()",
                "const way = route('way', { to: [[5, 2]], cell: 0.5 }); each('it', p => { p.a += way.at(p); p.b += way.gradient(p)[1]; }); every('shut', 1, () => obstacle('wall', { from: [3, 0], to: [3, 4] }))",
                "cull('it', { of: 2 }, p => nearest(p, { radius: 1.5 }).length)",
                "spawn('it', { perStep: 3 }, (p, i) => { p.x = i; p.a = near(p, 2).length + g.at(p); })"))
        .flatMap(group -> group);
  }

  @ParameterizedTest
  @MethodSource
  void stages(String stage) {
    check(17, stage);
  }

  /** A particle's type counts as it is when its turn comes. */
  @ParameterizedTest
  @ValueSource(
      strings = {
        "p.a += g.at(p); g.add([1, 1], p.id); p.b = g.at([1, 1]);",
        "const q = particle(p.id + 1); if (q) q.type = 0; p.a += p.id;",
        "const q = particle(p.id + 2); if (q) q.type = 1; p.a += p.id;",
        "if (p.id < 9) add({ ...p, type: 2, vx: -0, b: 0 }); p.a = 1 / p.vx; p.c = -0; p.b = 1 / p.c;"
      })
  void turnsOfSomeTypes(String body) {
    check(
        17,
        "particle(1).type = -0; each('it', { order: 'random', of: [0, 2] }, p => { "
            + body
            + " })");
  }

  /** Recent kernels are found again by their text, which must tell these apart. */
  @Test
  void turnsThatDifferInTheFieldThatTheyWrite() {
    for (String field : List.of("a", "b", "vx")) {
      check(3, "each('it', { order: 'id' }, p => { p." + field + " = p.y; })");
    }
  }

  @Test
  void invariantsOfNestedLoopsFollowTheirOwnLoops() {
    check(
        9,
        """
        each('it', { order: 'id' }, p => {
          let scale = p.mass;
          for (let j = 0; j < p.type + 1; j++) {
            for (let i = 0; i < p.id; i++) {
              if (i > 1) p.a += Math.abs(j * scale - p.y) * options.radius + i;
              p.b += p.a * 2 + g.at([j - 1, i]);
              g.add([j - 1, i], 1);
            }
            scale -= 1.5;
          }
        })\
        """);
  }

  @Test
  void randomMixtures() {
    for (int seed = 0; seed < CASES; seed++) {
      Random random = new Random(seed);
      boolean turns = seed % 2 == 0;
      StringBuilder body = new StringBuilder();
      for (int i = 0; i < 3; i++) {
        List<String> choice = turns && random.nextBoolean() ? IN_TURNS : ANYWHERE;
        String around =
            List.of(
                    "{ B }",
                    "if (random() < 0.6) { B }",
                    "for (let k = 0; k < p.type; k++) { B }",
                    "{ if (p.id % 5 === 0) return; B }")
                .get(random.nextInt(4));
        body.append(around.replace("B", choice.get(random.nextInt(choice.size())))).append('\n');
      }
      check(
          List.of(1, 3, 9, 16, 33).get(seed % 5),
          "each('it', %s, p => { %s })".formatted(turns ? "{ order: 'id' }" : "{}", body));
    }
  }

  @Test
  void gridsAndOffsetsRunInVectors() {
    Twins.SHARED
        .fresh()
        .runCompiled(
            SCENE.formatted("each('it', p => { g.add(p, h.at(p)); p.a = offset(p, [1, 1])[0]; })"));
  }

  /** Grids of several shapes, with a route among them, and an index k that reaches the last. */
  private static String amongGrids(int count, String stage) {
    return SCENE.formatted(
        """
        const all = Array.from({ length: %d }, (_, i) => i %% 100 === 4
          ? route('r' + i, { to: [[5, 2]], cell: 1 })
          : grid('g' + i, { cell: 2 + i %% 2, initial: i }));
        all.slice(-4).forEach((one, i) => one.set([i, i], -i));
        const homes = all.map((way, i) => ({ way: i %% 3 ? way : null }));
        const k = p => p.id === 2 ? 4 : all.length - 1 - p.id %% 4;
        %s\
        """
            .formatted(count, stage));
  }

  @ParameterizedTest
  @ValueSource(strings = {"{}", "{ order: 'id' }"})
  void hundredsOfGridsAreReadByIndex(String options) {
    String stage =
        """
        each('it', %s, p => {
          const [dx, dy] = all[k(p)].gradient(p);
          let last = g;
          for (let i = 0; i < p.type; i++) last = all[k(p) - i];
          p.a += all[k(p)].at(p) + dx - 2 * dy + last.at(p);
          p.b += homes[k(p)].way?.sample(p) ?? 0.5;
        });
        step(); grid('g299', { cell: 1, initial: -7 }); all.reverse()\
        """
            .formatted(options);
    Twins.SHARED.fresh().runWithoutInterpreter(amongGrids(300, stage));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "each('it', p => { const one = all[k(p)]; if (p.id !== 2) one.add(p, 1); p.a += one.total() + (all[8] === one) + (one === all[p.id % 9]); })",
        "potential('it', p => all[k(p)].at([2.5 + p.x / 99, 1.5])); move()"
      })
  void someGridsByIndexHaveAllTheirUses(String stage) {
    Twins.SHARED.fresh().runWithoutInterpreter(amongGrids(9, stage));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "p.a = all[k(p)].total() | may be any of 33; with more than 32 grids only at, sample and gradient",
        "p.a = names[k(p)].length | more than 32 different strings; store numbers"
      })
  void aLimitOnAnArrayIsNamed(String body, String message) {
    Twins twins = Twins.SHARED.fresh();
    String stage = "const names = all.map(one => one.name); each('it', p => { " + body + " })";
    assertThat(twins.attempt(amongGrids(33, stage))).isEmpty();
    assertThat(twins.warnings()).singleElement().asString().contains(message);
  }

  /** The kernel would give another answer, so the interpreter must take over. */
  @ParameterizedTest
  @ValueSource(
      strings = {
        "let last = []; for (let r = 1; r < 2 + p.type; r++) { const all = near(p, r); p.a += last[0]?.x ?? 0; last = all; }",
        "let asked = 0; nearest(p, { where: q => ++asked > 2 }); p.a = asked;",
        "const all = near(p, 2); all.reverse(); p.a = all[0]?.id ?? 0;",
        "const all = near(p, 2); all.push(p); p.a = all.length;",
        "p.a = raycast(p, [1, 0], { obstacles: true })?.obstacle === door;",
        "for (const q of near([p.x, p.y], 1)) q.remove();"
      })
  void whatAKernelCannotKeepIsInterpreted(String body) {
    Twins twins = Twins.SHARED.fresh();
    String door = "const door = obstacle('door', { from: [5, 0], to: [5, 5] });";
    assertThat(
            twins.attempt(
                SCENE.formatted(door + "each('it', { order: 'id' }, p => { " + body + " })")))
        .isEmpty();
    assertThat(twins.warnings()).singleElement().asString().contains("test.js:");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "g.at([p.id > 3 ? NaN : 1, 0])",
        "g.sample([1, 2, 3])",
        "g.gradient([1 / 0, 0])",
        "g.add(p)",
        "grid('none')",
        "near([0 / 0, 1], 1)",
        "near(p, -1)",
        "nearest(p, { count: 0.5 })",
        "nearest(p, { cuont: 2 })",
        "nearest(p, { radius: 0, where: 3 })",
        "raycast(p, [0, 0])",
        "raycast(p, p)",
        "offset(p, [NaN, 0])",
        "visible(p, [NaN, 0])",
        "give(p, 'id', 1)",
        "give(p, 'none', 1)",
        "give(3, 'a', 1)",
        "const [q] = nearest(p); q.remove(); q.remove()",
        "const [q] = nearest(p); q.remove(); p.a = q.x",
        "nearest(p, { where: q => { q.a = 1; } })"
      })
  void aMistakeIsTheSameErrorBothWays(String body) {
    for (String options : List.of("{}", "{ order: 'id' }")) {
      String stage = "each('it', " + options + ", p => { " + body + " })";
      assertThat(Twins.SHARED.fresh().attempt(SCENE.formatted(stage)))
          .get()
          .asString()
          .contains("test.js:5");
    }
  }
}
