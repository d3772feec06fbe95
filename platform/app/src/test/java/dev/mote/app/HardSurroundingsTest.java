package dev.mote.app;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Other locales, closed pipes and a home that cannot be written, in real processes. */
@Tag("hard-use")
class HardSurroundingsTest {
  /** It has decimals, thousands, and the letter that Turkish cases differently. */
  private static final String SCENE =
      """
      world({ size: [40.5, 40.5, 3.5], edges: 'wrap', integrator: 'heun', steps: 1 });
      field('Itinerary');
      lattice({ kind: 'cubic', spacing: 1.25 }, p => { p.vx = param('speed', 0.5) * gaussian(); p.Itinerary = p.id / 8; });
      use('lennard-jones', { range: 1.5, mix: 'arithmetic' });
      move();
      every('note', 1, () => record('Index', measure().kinetic));
      step();
      for (const name of ['größe.csv', 'I.XYZ', 'a.data', 'a.lammpstrj', 'a.vtu', 'I.GIF']) save('out/' + name);
      print(1234.5, (1234.5).toLocaleString(), 'Ii'.toLocaleUpperCase(), hash());
      for (const name of ['größe.csv', 'I.XYZ', 'a.data', 'a.lammpstrj']) { load('out/' + name); print(hash()); }
      try { load('short.xyz'); } catch (refusal) { print(refusal.message); }
      """;

  private record Traces(String out, String err, Map<String, String> files) {}

  @TempDir Path folder;

  @Test
  void theJvmsLocaleChangesNothing() throws Exception {
    Traces usual = traces("usual", "LANG=C.UTF-8");
    for (String locale : List.of("de_DE", "tr_TR", "ar_EG")) {
      String options = "-Duser.language=" + locale.replace("_", " -Duser.country=");
      assertThat(traces(locale, "MOTE_JAVA_OPTS='" + options + "'")).isEqualTo(usual);
    }
  }

  @Test
  void langChangesNothingWhetherItsLocaleIsInstalledOrNot() throws Exception {
    assumeTrue(Files.exists(Path.of("/usr/share/i18n/locales/tr_TR")), "needs glibc's locales");
    Traces usual = traces("usual", "LANG=C.UTF-8");
    String locales = "LOCPATH='" + folder + "' ";
    assertThat(traces("absent", locales + "LANG=de_DE.UTF-8")).isEqualTo(usual);
    assertThat(traces("partly", "LANG=C.UTF-8 LC_TIME=xx_XX.UTF-8")).isEqualTo(usual);
    for (String locale : List.of("de_DE", "tr_TR")) {
      String install = "localedef -i %1$s -f UTF-8 ./%1$s.UTF-8".formatted(locale);
      assertThat(new Shell(folder).run(install).status()).isZero();
      assertThat(traces(locale, locales + "LANG=" + locale + ".UTF-8")).isEqualTo(usual);
    }
  }

  /** All that a run leaves, but for its timings. */
  private Traces traces(String name, String variables) throws IOException, InterruptedException {
    Path out = Files.createDirectories(folder.resolve("run-" + name).resolve("out"));
    Shell shell = new Shell(out.getParent());
    shell.write("scene.js", SCENE);
    shell.write("short.xyz", "1\n\nH 1\n");
    Shell.Result result =
        shell.run(
            "export "
                + variables
                + "\nmote run scene.js --set speed=1.5 --log out/log.csv && mv out/größe.csv out/a.csv");
    assertThat(result.status()).as(result.err()).isZero();
    assertThat(result.out()).startsWith("1234.5 1,234.5 II ");
    String summary = result.err().replaceAll("(?s)in [0-9]+\\.[0-9]+ s: .*", "");
    return new Traces(result.out(), summary, new RunFolder(out).contents());
  }

  @Test
  void aClosedPipeStopsARunAndKeepsItsState() throws Exception {
    Shell shell = new Shell(folder);
    shell.write(
        "talk.js",
        "world({ size: [9, 9], steps: 1e15 }); add({ x: 4.5 }); every('talk', 1, () => print('y'))");
    assertEndsAtTheClosedPipe(shell, "mote run talk.js --out last.csv");
    assertThat(folder.resolve("last.csv")).content().contains("4.5");
  }

  @Test
  void aClosedPipeStopsALoopThatCatchesErrors() throws Exception {
    Shell shell = new Shell(folder);
    shell.write("talk.js", "for (;;) try { print('y') } catch {}");
    assertEndsAtTheClosedPipe(shell, "mote run talk.js");
    assertEndsAtTheClosedPipe(shell, "mote <talk.js");
  }

  private static void assertEndsAtTheClosedPipe(Shell shell, String command) throws Exception {
    Shell.Result result = shell.run("{ " + command + "; echo status $? >&2; } | head -1");
    assertThat(result.out()).isEqualTo("y\n");
    assertThat(result.err()).endsWith("error: could not write to standard output\nstatus 1\n");
  }

  @Test
  void onlyInstallingNeedsAWritableHome() throws Exception {
    Shell shell = new Shell(folder);
    shell.write("file", "");
    shell.write("manifest", "Plugin-Id: breeze\nPlugin-Version: 1.0.0\n");
    Files.createDirectories(folder.resolve("META-INF/mote/behaviours"));
    shell.write("META-INF/mote/behaviours/gust.js", "behaviour({ help: 'Blows.', apply() {} })");
    shell.write("scene.js", "world({ size: [9, 9] }); use('gust'); print('used')");
    Shell.Result result =
        shell.run(
            """
            set -e
            export MOTE_HOME=file/home
            "$jdk/bin/jar" cfm breeze.jar manifest META-INF/mote
            mote --plugin breeze.jar scene.js
            mote plugin list
            mote plugin install breeze.jar
            """);
    assertThat(result.status()).isEqualTo(1);
    assertThat(result.out()).startsWith("used\n").contains("molecular");
    assertThat(result.err())
        .hasLineCount(1)
        .startsWith("error: cannot install breeze.jar: cannot write to file/home/plugins: ");
  }
}
