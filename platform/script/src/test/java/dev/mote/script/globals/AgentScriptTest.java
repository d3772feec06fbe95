package dev.mote.script.globals;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mote.script.host.ReplEvaluator;
import dev.mote.script.host.ScriptFixture;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Grids, gifts, turns and the options of stages, as a script uses them. */
class AgentScriptTest {
  private static final String WORLD = "world({ size: [4, 2] });";

  @AutoClose private final ScriptFixture scene = new ScriptFixture();
  @TempDir Path folder;

  @BeforeEach
  void start() {
    scene.run(WORLD + "var g = grid('g', { cell: 1, initial: 2 });");
  }

  @Test
  void aGridIsFilledPrintedAndCompleted() {
    scene.check("", "g, g === grid('g'), g.total()", "{ name: 'g', shape: [ 4, 2 ] } true 16");
    scene.check("g.fill((x, y, z) => x + 10 * y + z)", "g.at([1, 1])", "16.5");
    scene.check("g.fill(g.values().map((_, i) => i))", "g.at([1, 1])", "5");
    scene.check("g.fill(true); g.add([9, 9], 2)", "g.values().join()", "1,1,1,1,1,1,1,3");
    assertThat(new ReplEvaluator(scene.host).members("g")).contains("at", "fill", "shape");
    scene.check(WORLD, "g", "[Grid: gone]");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      value = {
        "grid('h', {}) | needs the option 'cell'",
        "grid('h', { cell: 1e-9 }) | too large",
        "grid('gg') | 'g'",
        "g.at(1, 1) | call it as g.at(point)",
        "g.at([NaN, 1]) | finite",
        "g.sampel | 'sample'",
        "g.fill([1, 2]) | has 8 cells",
        "g.fill(() => {}) | must be a number",
        "g.fill('map.png') | does not let scripts",
        "diffuse('d', g, { share: 2 }) | from 0 to 1",
        "eachCell('e', 3, v => v) | a grid or its name",
        "each('e', { order: 'first' }, p => {}) | 'random' or 'id'",
        "each('e', { of: 'wolf' }, p => {}) | a type or an array",
        "move({ of: 1 }) | of",
        "route('r', { to: [1, 1], cell: 1 }) | an array of points",
        "route('r', { to: [[1, 1]], cell: 1 }).set([0, 0], 1) | route",
        "obstacle('o', { center: [1, 1], radius: 1 }); route('r', { to: [[1, 1]], cell: 1 }) | 'o'",
        "add(2); repel('r', { range: 1 }, (r, p) => { g.add(p, 1); return 0; }); particle(1).x = 0.5; move(); step() | only returns a value"
      })
  void mistakesAreRefused(String code, String cause) {
    assertThat(scene.error(code)).contains("test.js:1", cause);
  }

  @Test
  void aRayGivesTheObstacleThatTheScriptHolds() {
    scene.check(
        "const o = obstacle('o', { from: [3, 0], to: [3, 2] }), hit = raycast([1, 1], [1, 0], { obstacles: true })",
        "hit.obstacle === o, hit.distance",
        "true 2");
  }

  @Test
  void aTurnMayLinkItsParticle() {
    scene.check(
        "add(2, (p, i) => { p.x = i; }); each('bond', { order: 'id' }, p => link('l', p, nearest(p)[0])); step()",
        "links('l').length",
        "1");
  }

  @Test
  void aCompiledStageFollowsAGridThatIsMadeAgain() {
    scene.run("add(1); each('read', p => { p.mass = grid('g').at(p) + g.shape[0]; }); step()");
    scene.check("grid('g', { cell: 2, initial: 7 }); step()", "particle(1).mass", "9");
    assertThat(scene.warnings).isEmpty();
  }

  @Test
  void aReloadKeepsAGridUnlessItsOptionsChange() throws IOException {
    ReplEvaluator prompt = new ReplEvaluator(scene.host);
    String text =
        WORLD + "const h = grid('h', { cell: %s }); h.fill(1); eachCell('grow', h, v => v + 1); %s";
    Path file = Files.writeString(folder.resolve("model.js"), text.formatted(1, ""));
    prompt.load(file);
    scene.run("step(2)");
    prompt.reapply(file);
    scene.check("", "h.total()", "24");
    Files.writeString(file, text.formatted(2, "missing()"));
    assertThatThrownBy(() -> prompt.reapply(file)).hasMessageContaining("missing");
    scene.check("", "h.total()", "24");
    prompt.reapply(Files.writeString(file, text.formatted(2, "")));
    scene.check("step()", "h.values().join()", "2,2");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "const grid = 1, offset = 2, visible = () => 3, route = 4, give = 5, diffuse = 6, eachCell = 7;",
        "let grid = 1, offset = 2; function visible() { return 3; } var route = 4; give = 5; diffuse = 6; class eachCell {}"
      })
  void aScriptMayTakeTheNamesForItself(String names) throws IOException {
    String use =
        "add(1); each('e', p => { p.mass = grid + offset + visible() + route + give + diffuse; });";
    Path file = Files.writeString(folder.resolve("own.js"), WORLD + names + use);
    scene.host.evaluate(file);
    scene.check("step()", "particle(1).mass", "21");
    try (ScriptFixture live = new ScriptFixture()) {
      ReplEvaluator prompt = new ReplEvaluator(live.host);
      prompt.load(file);
      prompt.reapply(file);
      prompt.evaluate("const offset = 12", false);
      live.check("step()", "particle(1).mass", "31");
      assertThat(live.warnings).isEmpty();
    }
    assertThat(scene.warnings).isEmpty();
  }
}
