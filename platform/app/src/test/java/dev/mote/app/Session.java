package dev.mote.app;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.mote.api.Engine;
import dev.mote.api.World;
import dev.mote.app.plugins.PluginSources;
import dev.mote.app.plugins.Plugins;
import dev.mote.core.Mote;
import dev.mote.core.parallel.Ranks;
import dev.mote.io.BuiltInFormats;
import dev.mote.io.FileStorage;
import dev.mote.script.host.ScriptHost;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** An engine with a script host, for tests that look at a world through real scripts. */
final class Session implements AutoCloseable {
  static final Path CHECKOUT = Path.of("../..").toAbsolutePath().normalize();

  final List<String> warnings = new ArrayList<>();
  final Engine engine;
  final ScriptHost host;
  private final ByteArrayOutputStream out = new ByteArrayOutputStream();

  private Plugins plugins;

  Session() {
    this(Engine.Settings.defaults());
  }

  Session(Engine.Settings settings) {
    this(settings, null);
  }

  Session(Engine.Settings settings, Ranks ranks) {
    Engine.Settings warning = settings.withWarnings(warnings::add);
    engine = ranks == null ? Mote.engine(warning) : Mote.engine(warning, ranks);
    BuiltInFormats.install(engine);
    host = new ScriptHost(engine, new PrintStream(out, true, UTF_8), new FileStorage(engine));
  }

  /** Starts the plugins that come with mote. */
  Session withBundledPlugins() {
    plugins =
        Plugins.open(
            new PluginSources(Path.of("target/bundled"), Path.of("target/none"), List.of()),
            engine,
            host);
    return this;
  }

  static JsonNode parse(String json) {
    try {
      return new ObjectMapper().readTree(json);
    } catch (IOException malformed) {
      throw new UncheckedIOException(malformed);
    }
  }

  void run(String script) {
    host.evaluate("test.js", script);
  }

  /** The value of a JavaScript expression, by way of JSON. */
  JsonNode value(String expression) {
    out.reset();
    run("print(JSON.stringify(" + expression + "))");
    return parse(out.toString(UTF_8));
  }

  String printed() {
    return out.toString(UTF_8);
  }

  double number(String expression) {
    return Double.parseDouble(value(expression).toString());
  }

  World world() {
    return engine.world().orElseThrow();
  }

  @Override
  public void close() {
    host.close();
    engine.close();
    if (plugins != null) {
      plugins.close();
    }
  }
}
