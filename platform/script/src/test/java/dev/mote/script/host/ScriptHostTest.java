package dev.mote.script.host;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ScriptHostTest {
  @AutoClose private final ScriptFixture scene = new ScriptFixture();

  @Test
  void aSyntaxErrorShowsItsLineAndACaret() {
    assertThat(scene.error("print(1);\nlet b = 2 +* 3;"))
        .isEqualTo(
            """
            test.js:2: SyntaxError: Expected an operand but found *
              let b = 2 +* 3;
                         ^\
            """);
    assertThat(scene.printed()).isEmpty();
  }

  @Test
  void javaScriptsOwnErrorsArePlacedAndPlain() {
    assertThat(scene.error("\nlatice()"))
        .isEqualTo("test.js:2: ReferenceError: latice is not defined; did you mean 'lattice'?");
    assertThat(scene.error("\nconst f = () => f(); f()"))
        .startsWith("test.js:2: the call stack is full");
    assertThat(scene.error("\nPromise.reject(new Error('late'))"))
        .isEqualTo("test.js:2: Error: late");
    assertThat(scene.error("\nthrow { code: 3 }")).isEqualTo("test.js:2: uncaught { code: 3 }");
    assertThat(scene.error("\neval('\\n\\nnull.x')")).startsWith("test.js:2: TypeError");
  }

  @Test
  void shadowingGlobalsBreaksNothing() {
    scene.check(
        """
        const Object = 1, Map = 2; var Error = 3, Array = 4, Set = 5, Float64Array = 6; let random = 7;
        function pairs() { return 'mine'; }
        world({ size: [2, 2] }); add({ x: Math.random() * 0 });
        every('e', 1, () => { state.n = 1; }); step();
        let message; try { step(-1); } catch (e) { message = e.name; }\
        """,
        "pairs(), random, column('x'), state, message",
        "mine 7 Float64Array(1) [ 0 ] { n: 1 } Error");
  }

  @Test
  void scriptsHaveNoWayOut() {
    scene.check(
        "const ways = 'Java Packages java Polyglot Graal loadWithNewGlobal quit exit read readline require process'",
        "ways.split(' ').filter(name => name in globalThis), 'getClass' in params",
        "[] false");
  }

  @Test
  void valuesPrintAsInNode() {
    scene.check(
        "",
        "'a', 1.5, -0, 2n, null, undefined, ['b', { 'c d': [[1]] }], new Map([[1, new Set([2])]])",
        "a 1.5 -0 2n null undefined [ 'b', { 'c d': [ [Array] ] } ] Map(1) { 1 => Set(1) { 2 } }");
    scene.check(
        "class Dot { x = 1; } const ring = { f() {} }; ring.next = ring",
        "new Dot(), Dot, step, ring",
        "Dot { x: 1 } [class Dot] [Function: step] <ref *1> { f: [Function: f], next: [Circular *1] }");
    scene.check("", "'%s is %d%%', 'it', 5, '%d'", "it is 5% %d");
    assertThat(scene.run("console.log('100%d'); console.log(new Float64Array(150))"))
        .startsWith("100%d\nFloat64Array(150) [\n  0, 0,")
        .endsWith("... 50 more items\n]");
  }

  @ParameterizedTest
  @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE"})
  void filesComeInAnyUsualForm(String charset, @TempDir Path folder) throws IOException {
    for (String mark : new String[] {"", "\uFEFF"}) {
      String text = mark + "#!/usr/bin/env mote\r\nprint('é√');\r\nnull.x;\r\n";
      Path file = Files.writeString(folder.resolve("a.js"), text, Charset.forName(charset));
      assertThatThrownBy(() -> scene.host.evaluate(file))
          .hasFieldOrPropertyWithValue("place", file + ":3");
      assertThat(scene.printed()).isEqualTo("é√");
    }
  }

  @Test
  void unreadableFilesAreExplained(@TempDir Path folder) throws IOException {
    Path latin = Files.writeString(folder.resolve("a.js"), "\n'é';", StandardCharsets.ISO_8859_1);
    assertThatThrownBy(() -> scene.host.evaluate(latin))
        .hasMessageContaining("UTF-8")
        .hasFieldOrPropertyWithValue("place", latin + ":2");
    assertThatThrownBy(() -> scene.host.evaluate(folder)).hasMessageContaining("cannot read");
  }

  @Test
  void includeIsRelativeToItsOwnFile(@TempDir Path folder) throws IOException {
    Path lib = Files.createDirectory(folder.resolve("lib"));
    Path main =
        Files.writeString(folder.resolve("main.js"), "include('lib/a.js'); later(); print(b)");
    Files.writeString(lib.resolve("a.js"), "function later() { include('b.js'); }");
    Path inner = Files.writeString(lib.resolve("b.js"), "var b = 2");
    scene.host.evaluate(main);
    assertThat(scene.printed()).isEqualTo("2");

    String[][] faults = {
      {"\ninclude('../main.js')", "cycle"},
      {"\ninclude('c.js')", "c.js: there is no such file"},
      {"\nlet = = 1", "SyntaxError"},
      {"\nnull.x", "TypeError"}
    };
    for (String[] fault : faults) {
      Files.writeString(inner, fault[0]);
      assertThatThrownBy(() -> scene.host.evaluate(main))
          .hasMessageContaining(fault[1])
          .hasFieldOrPropertyWithValue("place", inner + ":2");
    }
  }
}
