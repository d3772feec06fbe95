package dev.mote.app.repl;

import dev.mote.api.Names;
import dev.mote.app.repl.Commands.Command;
import dev.mote.app.repl.editing.Reference;
import java.util.Optional;
import java.util.stream.Stream;

/** {@code :help}, for the commands and for the script reference. */
final class HelpCommand {
  private final Console console;
  private final Commands commands;

  HelpCommand(Console console, Commands commands) {
    this.console = console;
    this.commands = commands;
  }

  void register() {
    commands.add(
        "help",
        "[NAME]",
        "this list, or a global's signature and an example",
        name -> console.out().println((name.isEmpty() ? overview() : entry(name)).stripTrailing()));
  }

  private String overview() {
    int width = commands.all().stream().mapToInt(each -> each.usage().length()).max().orElse(0);
    StringBuilder text = new StringBuilder();
    commands.all().forEach(command -> text.append(row(command, width)).append('\n'));
    return text + "\n" + Reference.load().overview();
  }

  /** A global wins over the command of the same name, which {@code :help :step} still reaches. */
  private String entry(String topic) {
    Reference reference = Reference.load();
    String name = topic.replaceFirst("^:|\\(\\)$", "");
    Optional<String> global = topic.startsWith(":") ? Optional.empty() : reference.entry(name);
    return global
        .or(() -> commands.find(name).map(command -> row(command, command.usage().length())))
        .orElseThrow(() ->
            Names.unknown(
                "help topic",
                name,
                Stream.concat(reference.names().stream(), commands.names().stream()).toList()));
  }

  private static String row(Command command, int width) {
    return command.usage() + " ".repeat(width - command.usage().length() + 2) + command.summary();
  }
}
