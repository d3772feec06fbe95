package dev.mote.app.repl;

import static java.util.stream.Collectors.joining;

import dev.mote.api.MoteException;
import dev.mote.api.Names;
import dev.mote.app.live.ScriptEnvironment;
import dev.mote.app.live.Simulation;
import dev.mote.app.plugins.Plugins;
import dev.mote.app.repl.editing.ScriptCompleter;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** The commands that list, install, reload and remove plugins. */
record PluginCommands(Simulation simulation, ReplConsole console) {
  private static final String USAGE = ":plugin install JAR, :plugin reload ID or :plugin remove ID";

  void addTo(CommandTable commands) {
    commands.add("plugins", "", "list the plugins and what each gives", _ -> list());
    commands.add("plugin", "ACTION", "install JAR, reload ID or remove ID", this::change);
  }

  private void list() {
    List<Plugins.Info> all = ask(Plugins::list);
    console
        .out()
        .println(
            all.isEmpty()
                ? "no plugins; :plugin install JAR adds one"
                : all.stream().map(PluginCommands::describe).collect(joining("\n")));
  }

  private void change(String line) {
    String[] words = line.split("\\s+", 2);
    if (!ScriptCompleter.PLUGIN_ACTIONS.contains(words[0])) {
      throw Names.unknown("plugin action", words[0], ScriptCompleter.PLUGIN_ACTIONS);
    }
    if (words.length < 2) {
      throw new MoteException(":plugin " + words[0] + " needs more: " + USAGE);
    }
    String outcome = ask(plugins -> change(plugins, words[0], words[1]));
    console.out().println(outcome);
  }

  private static String change(Plugins plugins, String action, String target) {
    return switch (action) {
      case "install" -> "installed " + describe(plugins.install(FileCommands.path(target)));
      case "reload" -> "reloaded " + describe(plugins.reload(target));
      default -> {
        plugins.remove(target);
        yield "removed " + target;
      }
    };
  }

  private <T> T ask(Function<Plugins, T> work) {
    return simulation.submit(work.compose(ScriptEnvironment::plugins)).join();
  }

  private static String describe(Plugins.Info plugin) {
    List<String> lines = new ArrayList<>();
    lines.add((plugin.id() + " " + plugin.version()).strip() + " (" + plugin.origin() + ")");
    lines.add(plugin.description());
    lines.add(plugin.problem() == null ? plugin.summary() : "not working: " + plugin.problem());
    return lines.stream().filter(line -> !line.isBlank()).collect(joining("\n  "));
  }
}
