package dev.mote.script.session;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.mote.api.MoteException;
import dev.mote.script.host.ScriptFixture;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class ScriptBehaviourTest {
  private static final String PUSH =
      """
      const scale = SCALE;
      function twice(x) { return 2 * Math.abs(x); }
      behaviour({
        options: { by: { default: 1 }, shape: { default: x => x }, axis: { choices: ['x'], optional: true } },
        apply({ by, shape }) {
          each('push', p => { p.vx = shape(twice(by) * scale) + 0 * random(); });
          return { scale: () => scale };
        },
      }); // The file ends in a comment.\
      """;

  @AutoClose private final ScriptFixture scene = new ScriptFixture();

  private void install(String name, String text) {
    scene.engine.extensions().install("kit", List.of(scene.host.behaviour(name, "kit.js", text)));
  }

  private String refusal(String text) {
    return catchThrowableOfType(MoteException.class, () -> install("push", text)).describe();
  }

  @Test
  void fallbackWarningLeadsWithTheUsersLine() {
    install(
        "noisy",
        """
        const say = x => print(x);
        behaviour({ apply() {
          each('own', p => say(p.x));
          return { say };
        } });\
        """);
    scene.run(
        """
        world({ size: [9, 9] }); add({});
        const { say } = use('noisy'), made = new Function('p', 'print(p.x)');
        each('helper', p => { say(p.x) });
        cull('given', p => say(p.x));
        each('made', p => { made(p) });
        each('clock', p => { p.x = Date.now() * 0 });
        step()\
        """);
    assertThat(scene.warnings)
        .map(warning ->
            warning
                .substring(0, warning.indexOf(" runs interpreted"))
                .replaceFirst(": <.*: ", ": "))
        .containsExactly(
            "test.js:2: kit.js:1: stage 'own'",
            "test.js:3: stage 'helper'",
            "test.js:4: stage 'given'",
            "test.js:5: stage 'made'",
            "test.js:6: stage 'clock'");
  }

  @Test
  void itCompilesKeepsItsScopeAndFollowsItsPlugin() {
    scene.run("var each = 0, random = 0; const Math = 0, scale = 100");
    install("push", PUSH.replace("SCALE", "3"));
    scene.check(
        "world({ size: [9, 9] }); const dot = add({}), offer = use('push', { by: 2, shape: x => -x }); step()",
        "dot.vx, stage('push').runs, offer.scale(), typeof twice, typeof behaviour",
        "-12 vector 3 undefined undefined");
    install("push", PUSH.replace("SCALE", "5"));
    scene.check("step()", "dot.vx, offer.scale()", "-20 5");
    assertThat(refusal(PUSH.replace("SCALE", "7").replace("return {", "oops; return {")))
        .startsWith("kit.js:7: ReferenceError: oops");
    scene.check("step()", "dot.vx", "-20");
    assertThat(scene.error("\nuse('push', { by: '2' })"))
        .isEqualTo("test.js:2: by must be a number, not '2'");
    scene.engine.extensions().remove("kit");
    scene.check("", "stages().length", "0");
    assertThat(scene.error("offer.scale()")).contains("has been removed");
    assertThat(scene.warnings).isEmpty();
  }

  @Test
  void errorsShowThePlaceAndLine() {
    scene.run("world({ size: [9, 9] }); add({})");
    assertThat(refusal("\nlet a = +* 2")).startsWith("kit.js:2: SyntaxError");
    assertThat(refusal("}; {")).startsWith("kit.js:1: SyntaxError");
    assertThat(refusal("\nleaked = 1")).startsWith("kit.js:2: ReferenceError");
    assertThat(refusal("1")).startsWith("kit.js: it never calls behaviour(");
    assertThat(refusal("\nbehaviour({})"))
        .isEqualTo("kit.js:2: behaviour needs the option 'apply'");
    assertThat(refusal("\nmove()")).startsWith("kit.js:2: a behaviour can use the world only");
    assertThat(refusal("world({ size: [1, 1] })")).contains("only from its apply");
    assertThat(refusal("behaviour({ options: { a: {} }, apply() {} })"))
        .isEqualTo("kit.js:1: the option 'a' needs a default or a type");
    install("push", "behaviour({ apply() {\neach('bad', p => {\np.vx = p.nope }) } })");
    assertThat(scene.error("use('push'); step()"))
        .startsWith("kit.js:3: stage 'bad' of the plugin 'kit' failed");
  }

  @Test
  void theManualsExampleRuns() throws IOException {
    List<String> blocks =
        Pattern.compile("```js\\R(.+?)```", Pattern.DOTALL)
            .matcher(Files.readString(Path.of("../../docs/plugins.md")))
            .results()
            .map(block -> block.group(1))
            .filter(block -> block.contains("'swirl'"))
            .toList();
    install("swirl", blocks.get(0));
    assertThat(scene.run(blocks.get(1))).isEqualTo("vector");
    scene.check("", "dot.vy > 0", "true");
  }
}
