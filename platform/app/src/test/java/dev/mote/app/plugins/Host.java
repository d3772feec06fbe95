package dev.mote.app.plugins;

import dev.mote.api.Engine;
import dev.mote.api.Stage;
import dev.mote.api.World;
import dev.mote.core.Mote;
import dev.mote.script.host.ScriptHost;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** A session with one particle, and with the plugins that are under a folder. */
final class Host implements AutoCloseable {
  final List<String> warnings = new ArrayList<>();
  final Engine engine =
      Mote.engine(Engine.Settings.defaults().withThreads(2).withWarnings(warnings::add));
  final Plugins plugins;
  private final ScriptHost scripts = new ScriptHost(engine, System.out);

  Host(Path folder, Path... forThisRun) {
    plugins = Plugins.open(sources(folder, forThisRun), engine, scripts);
    run("world({ size: [10, 10] }); add({ x: 1, y: 1 })");
  }

  static PluginSources sources(Path folder, Path... forThisRun) {
    return new PluginSources(
        folder.resolve("bundled"), folder.resolve("installed"), List.of(forThisRun));
  }

  void run(String script) {
    scripts.evaluate("test.js", script);
  }

  World world() {
    return engine.world().orElseThrow();
  }

  Object use(String behaviour) {
    return world().use(behaviour, Map.of());
  }

  List<String> stages() {
    return world().stages().stream().map(Stage::name).toList();
  }

  List<String> working() {
    return plugins.list().stream()
        .filter(plugin -> plugin.problem() == null)
        .map(plugin -> plugin.id() + " " + plugin.version() + " " + plugin.origin())
        .toList();
  }

  @Override
  public void close() {
    scripts.close();
    engine.close();
    plugins.close();
  }
}
