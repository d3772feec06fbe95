package dev.mote.app.repl;

import dev.mote.api.MoteException;
import dev.mote.api.World;
import dev.mote.app.live.ScriptEnvironment;
import dev.mote.app.live.Simulation;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.WeakHashMap;
import java.util.function.Consumer;

/** The commands that load, watch and save scripts. */
final class FileCommands {
  private final Simulation simulation;
  private final ReplConsole console;
  private final SessionRecorder recorder;
  private final UndoHistory history;
  private final Consumer<Throwable> failures;
  private final Map<Path, FileWatch> watches = new HashMap<>();

  /** The script that made each world. An undo may bring an earlier world back. */
  private final Map<World, Path> sources = new WeakHashMap<>();

  FileCommands(
      Simulation simulation,
      ReplConsole console,
      SessionRecorder recorder,
      UndoHistory history,
      Consumer<Throwable> failures) {
    this.simulation = simulation;
    this.console = console;
    this.recorder = recorder;
    this.history = history;
    this.failures = failures;
  }

  void addTo(CommandTable commands) {
    commands.add("load", "FILE", "evaluate a script", name -> load(path(name)));
    commands.add(
        "watch",
        "FILE",
        "on each save, apply its stages, fields and parameters",
        name -> watch(path(name)));
    commands.add("unwatch", "", "stop watching files", _ -> stopWatching());
    commands.add(
        "save", "FILE", "write the entries that succeeded, as a script", name -> save(path(name)));
  }

  void load(Path file) {
    simulation.apply(env -> load(env, file)).join();
    console.note("loaded " + file + ": " + StatusLine.position(simulation.progress()));
  }

  /** Loads again the script that made the world. Typed entries may write files, so none replays. */
  void restart(ScriptEnvironment env) {
    Path script = sources.get(env.world());
    if (script == null) {
      throw new MoteException(
          "no script made this world, so there is none to restart: :save FILE writes one, and"
              + " :load FILE starts it");
    }
    load(env, script);
    console.note("restarted " + script);
  }

  /** What a viewer calls the session: the script that made the present world. */
  String title() {
    return simulation
        .submit(env -> env.engine().world().map(sources::get))
        .join()
        .map(file -> String.valueOf(file.getFileName()))
        .orElse("prompt");
  }

  void stopWatching() {
    watches.values().forEach(FileWatch::close);
    watches.clear();
  }

  private void load(ScriptEnvironment env, Path file) {
    history.track(env, ":load " + file, () -> evaluate(env, file));
  }

  private void evaluate(ScriptEnvironment env, Path file) {
    recorder.protect(file);
    Optional<World> before = env.engine().world();
    try {
      env.evaluator().load(file);
    } finally {
      Optional<World> after = env.engine().world();
      if (after.isPresent() && !after.equals(before)) {
        sources.put(after.get(), file);
      }
    }
    recorder.addLoad(file);
  }

  /** A file with a mistake in it is watched all the same, since the next save may mend it. */
  private void watch(Path file) {
    FileWatch watch = new FileWatch(file, () -> applyAfterSave(file));
    FileWatch earlier = watches.put(file.toAbsolutePath().normalize(), watch);
    if (earlier != null) {
      earlier.close();
    }
    console.note("watching " + file + " until :unwatch");
    apply(file);
  }

  private void applyAfterSave(Path file) {
    try {
      apply(file);
      console.note("applied " + file);
    } catch (RuntimeException failure) {
      failures.accept(failure);
    }
  }

  private void apply(Path file) {
    simulation
        .apply(env -> {
          if (env.engine().world().isEmpty()) {
            load(env, file);
          } else {
            recorder.protect(file);
            history.track(env, ":watch " + file, () -> env.evaluator().reapply(file));
          }
        })
        .join();
  }

  private void save(Path file) {
    simulation.apply(_ -> recorder.save(file)).join();
    console.note("saved " + file);
  }

  /** The whole argument is the name, so spaces need no quotes; it may have them, or a tilde. */
  static Path path(String argument) {
    String name = CommandTable.unquoted(argument);
    try {
      return name.startsWith("~/")
          ? Path.of(
              System.getenv().getOrDefault("HOME", System.getProperty("user.home")),
              name.substring(2))
          : Path.of(name);
    } catch (InvalidPathException failure) {
      throw new MoteException("'" + name + "' is not a path", null, failure);
    }
  }
}
