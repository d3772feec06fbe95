package dev.mote.app.plugins;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mote.api.MoteException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class BadJarsTest {
  /** Each would be version 2 of the plugin 'wind', and has the cause that it must be given. */
  private static final Map<Path, String> BAD = new LinkedHashMap<>();

  @TempDir static Path scratch;
  private static Jar wind;
  private static Jar calm;

  @TempDir Path folder;

  private static Jar next() {
    return new Jar(scratch, "wind", "2");
  }

  @BeforeAll
  static void build() throws IOException {
    wind = new Jar(scratch, "wind", "1").behaviour("wind", "return \"old\";", "");
    calm = new Jar(scratch, "calm", "1").behaviour("calm", "return \"calm\";", "");
    String services = "META-INF/services/dev.mote.api.";
    BAD.put(Files.writeString(scratch.resolve("text.jar"), "text"), "not a zip");
    BAD.put(Files.writeString(scratch.resolve("empty.jar"), ""), "not a zip");
    bad(next().with("Plugin-Id", ""), "no plugin descriptor");
    bad(next().with("Plugin-Version", ""), "lacks Plugin-Version");

    bad(new Jar(scratch).file("plugin.properties", "plugin.id=wind"), "lacks plugin.version");

    bad(next().with("Plugin-Id", "../wind"), "an id is no path");
    bad(next().with("Plugin-Id", ".."), "an id is no path");
    bad(next().with("Plugin-Id", "a\\b"), "an id is no path");
    bad(next().with("Plugin-Dependencies", "air"), "needs the plugin 'air'");
    bad(next().with("Plugin-Dependencies", "calm@>=2.0.0"), "in version >=2.0.0, not 1");
    bad(next().with("Plugin-Requires", "99.0.0"), "needs >=99.0.0");
    bad(next().with("Plugin-Requires", "soon"), "cannot be compared with 'soon'");
    bad(next().with("Plugin-Id", "calm"), "duplicate id: 'calm'");
    bad(next().holding(wind).forNextJava(), "newer Java");
    bad(next().holding(calm), "'calm' is already given by the plugin 'calm'");
    bad(next().file(services + "plugin.Behaviour", "Gone"), "Gone is listed");
    bad(next().file(services + "plugin.Future", "wind"), "no extension point");
    bad(next().holding(wind).file(services + "Integrator", "wind"), "does not implement");
    bad(next().file("META-INF/mote/behaviours/gust.js", "\n("), "wind/gust.js:2");
    bad(throwing("{ if (true) throw new IllegalStateException(\"no air\"); }"), "no air");
    bad(throwing("static { if (true) throw new Error(\"no sky\"); }"), "no sky");
    bad(throwing("public String help() { throw new Error(\"no help\"); }"), "no help");
  }

  private static Jar throwing(String member) throws IOException {
    return next().behaviour("wind", "return null;", member);
  }

  private static void bad(Jar jar, String cause) throws IOException {
    BAD.put(jar.write(), cause);
  }

  @Test
  void aFailedInstallGivesTheCauseAndLeavesTheOldVersion() throws IOException {
    calm.write(folder.resolve("bundled/calm.jar"));
    Path old = wind.write();
    try (Host host = new Host(folder)) {
      host.plugins.install(old);
      BAD.forEach((jar, cause) -> {
        assertThatThrownBy(() -> host.plugins.install(jar))
            .isInstanceOf(MoteException.class)
            .hasMessageContainingAll(jar.toString(), cause);
        assertThat(host.use("wind")).isEqualTo("old");
        assertThat(host.working()).containsExactly("calm 1 bundled", "wind 1 installed");
      });
    }
    assertThat(folder.resolve("installed/wind.jar")).hasSameBinaryContentAs(old);
    assertThat(folder.resolve("installed").toFile().list())
        .containsExactlyInAnyOrder("wind.jar", "wind.jar.source");
  }

  @Test
  void atStartEachGetsAWarningAndStopsNoOther() throws IOException {
    calm.write(folder.resolve("bundled/calm.jar"));
    Path installed = Files.createDirectories(folder.resolve("installed"));
    for (Path jar : BAD.keySet()) {
      Files.copy(jar, installed.resolve(jar.getFileName()));
    }
    try (Host host = new Host(folder)) {
      assertThat(host.use("calm")).isEqualTo("calm");
      assertThat(host.warnings).hasSameSizeAs(BAD.keySet());
      BAD.forEach((jar, cause) ->
          assertThat(host.warnings)
              .anySatisfy(text -> assertThat(text).contains(jar.getFileName().toString(), cause)));
      host.plugins.remove("text");
      host.plugins.remove("calm");
      assertThat(installed.resolve("text.jar")).doesNotExist();
      assertThat(host.working()).containsExactly("calm 1 bundled");
    }
  }

  @ParameterizedTest
  @CsvSource({
    "Plugin-Class, Gone, Gone is listed in its descriptor",
    "Plugin-Class, wind, does not extend org.pf4j.Plugin",
    "META-INF/extensions.idx, Gone, Gone is listed in META-INF/extensions.idx",
    "Plugin-Version, 1.0b, is not a semantic version"
  })
  void aLesserFaultIsAWarningAndTheExtensionsWork(String place, String text, String cause)
      throws IOException {
    Jar jar = next().holding(wind);
    Path file = (place.endsWith(".idx") ? jar.file(place, text) : jar.with(place, text)).write();
    try (Host host = new Host(folder, file)) {
      assertThat(host.use("wind")).isEqualTo("old");
      assertThat(host.plugins.install(file).warnings()).singleElement().asString().contains(cause);
    }
    try (Host host = new Host(folder)) {
      assertThat(host.use("wind")).isEqualTo("old");
      assertThat(host.warnings).singleElement().asString().contains("'wind'", cause);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"1", "1.0", "5.0-SNAPSHOT", "1.2.3.4"})
  void theVersionsThatMavenWritesNeedNoWarning(String version) throws IOException {
    try (Host host =
        new Host(folder, next().holding(wind).with("Plugin-Version", version).write())) {
      assertThat(host.use("wind")).isEqualTo("old");
      assertThat(host.warnings).isEmpty();
    }
  }

  @Test
  void aVersionWithNoNumberIsRefusedUnlessItIsInstalledAlready() throws IOException {
    String cause = "'banana' is not a semantic version";
    Jar banana = next().holding(wind).with("Plugin-Version", "banana");
    Path file = banana.write();
    try (Host host = new Host(folder, file)) {
      assertThat(host.warnings).singleElement().asString().contains("not loaded", cause);
      assertThatThrownBy(() -> host.plugins.install(file)).hasMessageContaining(cause);
      assertThat(host.working()).isEmpty();
    }
    banana.write(folder.resolve("installed/wind.jar"));
    new Jar(scratch, "kite", "1")
        .with("Plugin-Dependencies", "wind")
        .write(folder.resolve("installed/kite.jar"));
    try (Host host = new Host(folder)) {
      assertThat(host.warnings).singleElement().asString().contains(cause);
      host.plugins.reload("wind");
      assertThat(host.working()).containsExactly("kite 1 installed", "wind banana installed");
      assertThat(host.use("wind")).isEqualTo("old");
    }
  }

  @Test
  void aCircleOfDependenciesIsNamed() throws IOException {
    new Jar(scratch, "a", "1")
        .with("Plugin-Dependencies", "b")
        .write(folder.resolve("installed/a.jar"));
    new Jar(scratch, "b", "1")
        .with("Plugin-Dependencies", "a")
        .write(folder.resolve("installed/b.jar"));
    try (Host host = new Host(folder, wind.write())) {
      assertThat(host.warnings).hasSize(2).allMatch(text -> text.contains("among 'a', 'b'"));
      assertThat(host.working()).containsExactly("wind 1 for this run");
    }
  }

  @Test
  void aStageThatThrowsNamesThePlugin() throws IOException {
    String body =
        "world.every(\"blow\", 1, () -> { throw new IllegalStateException(\"no air\"); });";
    try (Host host =
        new Host(folder, next().behaviour("gust", body + "return null;", "").write())) {
      assertThatThrownBy(() -> host.run("use('gust'); step(2)"))
          .hasMessageContainingAll("plugin 'wind'", "no air");
    }
  }
}
