package dev.mote.app.plugins;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mote.api.Field;
import dev.mote.api.World;
import dev.mote.api.plugin.Behaviour;
import dev.mote.api.plugin.Extension;
import dev.mote.app.cli.PluginCommand;
import dev.mote.app.process.Terminal;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.lang.ref.WeakReference;
import java.net.URISyntaxException;
import java.net.URLClassLoader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Isolated;
import picocli.CommandLine;

@Isolated
class PluginsTest {
  @TempDir Path folder;

  private Jar wind(int speed) throws IOException {
    return new Jar(folder, "wind", speed + ".0-SNAPSHOT")
        .with("Plugin-Requires", "0.1")
        .behaviour(
            "wind",
            "world.each(\"blow\", p -> p.add(Field.VX, speed())); return null;",
            "public static double speed() { return " + speed + "; }");
  }

  private static double[] speedsAfterAStep(Host host) {
    host.run("step()");
    return host.world().column(Field.VX);
  }

  @Test
  void aReloadTakesTheRebuiltJarIntoTheRunningWorld() throws IOException {
    Path built = wind(1).write();
    try (Host host = new Host(folder)) {
      assertThat(host.plugins.install(built).provides()).containsExactly("behaviour wind");
      host.run("use('wind'); every('last', 1, () => {})");
      assertThat(speedsAfterAStep(host)).containsExactly(1);
      var stages = host.stages();

      wind(10).write(built);
      assertThat(speedsAfterAStep(host)).containsExactly(2);
      assertThat(host.plugins.reload("wind").version()).isEqualTo("10.0-SNAPSHOT");
      assertThat(host.stages()).isEqualTo(stages);
      assertThat(speedsAfterAStep(host)).containsExactly(12);

      new Jar(folder, "wind", "3")
          .behaviour("wind", "throw new ArithmeticException();", "")
          .write(built);
      assertThatThrownBy(() -> host.plugins.reload("wind")).hasMessageContaining("Arithmetic");
      new Jar(folder, "other", "1").write(built);
      assertThatThrownBy(() -> host.plugins.reload("wind")).hasMessageContaining("now 'other'");
      Files.delete(built);
      host.plugins.reload("wind");
      assertThat(speedsAfterAStep(host)).containsExactly(22);
      assertThatThrownBy(() -> host.plugins.reload("wnid")).hasMessageContaining("'wind'");
    }
  }

  @Test
  void dependentsFollowWhatTheyNeed() throws IOException {
    Path built = wind(1).write();
    new Jar(folder, "gale", "1")
        .with("Plugin-Dependencies", "wind@>=1.0.0, rain?")
        .against(built)
        .behaviour(
            "gale",
            "world.each(\"rage\", p -> p.add(Field.VX, 100 * wind.speed())); return null;",
            "")
        .write(folder.resolve("installed/gale.jar"));
    try (Host host = new Host(folder)) {
      assertThat(host.working()).isEmpty();
      host.plugins.install(built);
      host.use("gale");
      assertThat(speedsAfterAStep(host)).containsExactly(100);
      wind(2).write(built);
      host.plugins.reload("wind");
      assertThat(speedsAfterAStep(host)).containsExactly(300);

      Path hollow = new Jar(folder, "wind", "3").write();
      assertThatThrownBy(() -> host.plugins.install(hollow)).hasMessageContaining("break 'gale'");
      assertThatThrownBy(() -> host.plugins.remove("wind"))
          .hasMessage("cannot remove 'wind': it is needed by 'gale'");
      host.use("wind");
      assertThat(speedsAfterAStep(host)).containsExactly(502);
    }
    try (Host host = new Host(folder)) {
      assertThat(host.working()).containsExactly("gale 1 installed", "wind 2.0-SNAPSHOT installed");
      host.plugins.remove("gale");
      host.plugins.remove("wind");
    }
    assertThat(folder.resolve("installed")).isEmptyDirectory();
  }

  @Test
  void anOptionalDependencyMayComeAndGoAndMayCloseACircle() throws IOException {
    Path wind =
        wind(1).with("Plugin-Version", "2.0.0-rc.1").with("Plugin-Dependencies", "gale").write();
    Path plainWind = wind(1).with("Plugin-Version", "2.0.0-rc.1+5").write();
    String body = "try { return wind.speed(); } catch (NoClassDefFoundError absent) { return 0; }";
    new Jar(folder, "gale", "1")
        .with("Plugin-Dependencies", "wind?@2.0.0-rc.1")
        .against(wind)
        .behaviour("gale", body, "")
        .write(folder.resolve("installed/gale.jar"));
    try (Host host = new Host(folder)) {
      assertThat(host.use("gale")).isEqualTo(0.0);
      host.plugins.install(plainWind);
      assertThat(host.use("gale")).isEqualTo(1.0);
      host.plugins.remove("wind");
      assertThat(host.use("gale")).isEqualTo(0.0);
      host.plugins.install(wind);
      host.plugins.reload("gale");
    }
    try (Host host = new Host(folder)) {
      assertThat(host.working()).containsExactly("gale 1 installed", "wind 2.0.0-rc.1 installed");
    }
  }

  @Test
  void aJarForThisRunHidesTheInstalledOneAndMayBundleTheApi() throws IOException {
    Path installed = new Jar(folder, "wind", "1").write(folder.resolve("installed/wind.jar"));
    new Jar(folder, "gas", "1").write(folder.resolve("bundled/gas.jar"));
    Jar fat = wind(5).bundling(Behaviour.class).bundling(Extension.class).bundling(World.class);
    try (Host host = new Host(folder, fat.write())) {
      assertThat(host.working()).containsExactly("gas 1 bundled", "wind 5.0-SNAPSHOT for this run");
      host.use("wind");
      assertThat(speedsAfterAStep(host)).containsExactly(5);
      assertThatThrownBy(() -> host.plugins.remove("gas")).hasMessageContaining("bundled");
      host.plugins.remove("wind");
      assertThat(host.warnings).isEmpty();
    }
    assertThat(installed).exists();
  }

  @Test
  void reloadingAndRemovingFreeTheClassLoaderAndTheCopy() throws IOException, URISyntaxException {
    Path jar =
        new Jar(folder, "wind", "1")
            .behaviour(
                "wind",
                """
                world.force("compiled", p -> p.add(Field.FX, 1));
                world.potential("law", 2, (r, p, q) -> r.mul(r));
                world.plain().force("plain", p -> p.add(Field.FY, 1));
                world.plain().repel("plain law", 2, (r, p, q) -> r);
                world.move();
                return java.util.Map.of("ask", (Callable) arguments -> 7);
                """,
                "")
            .service("dev.mote.api.Integrator", "still", "public void advance(Motion motion) {}")
            .file(
                "META-INF/mote/behaviours/gust.js",
                "behaviour({ apply() { force('gust', p => { p.fx += 1 }) } })")
            .write();
    try (Host host = new Host(folder)) {
      assertThat(host.plugins.install(jar).provides())
          .containsExactly("behaviour gust", "behaviour wind", "integrator still");
      host.run("add(50, p => { p.x = 10 * random(); p.y = 10 * random() })");
      host.run("const held = use('wind'), ask = held.ask; use('gust'); step(3); ask(); measure()");
      host.run("world.integrator = 'still'; step(); world.integrator = 'verlet'; step()");
      WeakReference<URLClassLoader> first = loader(host);
      host.plugins.reload("wind");
      assertFreed(first);

      host.run("step(3); if (ask() !== 7) throw new Error('lost')");
      WeakReference<URLClassLoader> second = loader(host);
      Path copy = Path.of(second.get().getURLs()[0].toURI());
      assertThat(copy).hasSameBinaryContentAs(jar);
      host.plugins.remove("wind");
      assertFreed(second);
      assertThat(copy).doesNotExist();
      assertThat(host.stages()).isEmpty();
      assertThatThrownBy(() -> host.run("ask()")).hasMessageContaining("removed");
    }
  }

  private static WeakReference<URLClassLoader> loader(Host host) {
    Behaviour wind = host.engine.extensions().named(Behaviour.class, "wind");
    return new WeakReference<>((URLClassLoader) wind.getClass().getClassLoader());
  }

  private static void assertFreed(WeakReference<?> loader) {
    for (int tries = 0; tries < 10 && !loader.refersTo(null); tries++) {
      System.gc();
    }
    assertThat(loader.get()).isNull();
  }

  @Test
  void theCommandsInstallListAndRemove() throws IOException {
    Path jar = wind(1).with("Plugin-Description", "Blows.").write();
    assertThat(command("install", jar.toString())).startsWith("installed wind 1.0-SNAPSHOT");
    Files.writeString(folder.resolve("installed/junk.jar"), "junk");
    assertThat(command("list").lines())
        .containsExactly(
            "junk ? (installed)",
            "  not loaded: it is not a zip file, as a jar must be",
            "wind 1.0-SNAPSHOT (installed): Blows.",
            "  behaviour wind");
    Path hollow = new Jar(folder, "wind", "2").write();
    assertThat(command("install", hollow.toString())).contains("gives nothing");
    assertThat(command("list")).contains("gives nothing");
    try (Host host = new Host(folder, hollow)) {
      assertThat(host.warnings).anyMatch(warning -> warning.contains(hollow + " gives nothing"));
    }
    command("install", wind(3).with("Plugin-Class", "Gone").write().toString());
    assertThat(command("list")).contains("behaviour wind", "  warning: its class Gone");
    command("remove", "wind");
    command("remove", "junk");
    assertThat(command("list")).contains("no plugins");
  }

  private String command(String... arguments) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    var command = new PluginCommand(Host.sources(folder), new Terminal(out, out, false));
    assertThat(new CommandLine(command).execute(arguments)).isZero();
    return out.toString(StandardCharsets.UTF_8);
  }
}
