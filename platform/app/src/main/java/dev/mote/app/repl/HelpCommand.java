package dev.mote.app.repl;

import dev.mote.api.Names;
import dev.mote.api.plugin.Behaviour;
import dev.mote.api.plugin.Extensions;
import dev.mote.app.live.Simulation;
import dev.mote.app.repl.CommandTable.Command;
import dev.mote.app.repl.editing.BehaviourHelp;
import dev.mote.app.repl.editing.ReferenceHelp;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** {@code :help}, for the commands, the script reference and behaviours. */
record HelpCommand(Simulation simulation, ReplConsole console, CommandTable commands) {

  void register() {
    commands.add(
        "help",
        "[NAME]",
        "this list, or help on a global or a behaviour",
        name -> console.out().println((name.isEmpty() ? overview() : entry(name)).stripTrailing()));
  }

  private String overview() {
    List<Command> all = commands.all();
    int width = all.stream().mapToInt(each -> each.usage().length()).max().orElse(0);
    StringBuilder text = new StringBuilder();
    all.forEach(command -> text.append(row(command, width)).append('\n'));
    List<String> behaviours = List.copyOf(behaviours().keySet());
    return text
        + "\n"
        + ReferenceHelp.load().overview()
        + "\n\n"
        + BehaviourHelp.overview(behaviours);
  }

  /**
   * A global or a behaviour wins over the command of the same name, which {@code :help :step} still
   * reaches.
   */
  private String entry(String topic) {
    ReferenceHelp reference = ReferenceHelp.load();
    Map<String, String> behaviours = behaviours();
    String name = topic.replaceFirst("^:|\\(\\)$", "");
    List<String> entries =
        Stream.concat(reference.entry(name).stream(), Stream.ofNullable(behaviours.get(name)))
            .toList();
    if (!topic.startsWith(":") && !entries.isEmpty()) {
      return String.join("\n\n", entries);
    }
    return commands
        .find(name)
        .map(command -> row(command, command.usage().length()))
        .orElseThrow(() ->
            Names.unknown(
                "help topic",
                name,
                Stream.of(reference.names(), behaviours.keySet(), commands.names())
                    .flatMap(Collection::stream)
                    .toList()));
  }

  /** The help of each behaviour, by name. */
  private Map<String, String> behaviours() {
    return simulation
        .submit(env -> {
          Extensions extensions = env.engine().extensions();
          Map<String, String> entries = new TreeMap<>();
          for (Behaviour behaviour : extensions.list(Behaviour.class)) {
            String plugin = extensions.pluginOf(behaviour).orElseThrow();
            entries.put(behaviour.name(), BehaviourHelp.entry(behaviour, plugin));
          }
          return entries;
        })
        .join();
  }

  private static String row(Command command, int width) {
    return command.usage() + " ".repeat(width - command.usage().length() + 2) + command.summary();
  }
}
