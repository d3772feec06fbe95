package dev.mote.app.repl;

import dev.mote.api.MoteException;
import dev.mote.api.Names;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;

/** The colon commands of a session, in the order in which help lists them. */
public final class Commands {
  /**
   * One command.
   *
   * @param name without the colon
   * @param argument as help shows it: empty if there is none, in brackets if it is optional
   * @param action gets the rest of the line, on the thread that reads entries
   */
  public record Command(String name, String argument, String summary, Consumer<String> action) {
    String usage() {
      return (":" + name + " " + argument).strip();
    }
  }

  private final List<Command> commands = new CopyOnWriteArrayList<>();

  static boolean isCommand(String line) {
    return line.stripLeading().startsWith(":");
  }

  public void add(String name, String argument, String summary, Consumer<String> action) {
    if (find(name).isPresent()) {
      throw new MoteException("there is already a command :" + name);
    }
    commands.add(new Command(name, argument, summary, action));
  }

  List<Command> all() {
    return List.copyOf(commands);
  }

  List<String> names() {
    return commands.stream().map(Command::name).toList();
  }

  Optional<Command> find(String name) {
    return commands.stream().filter(command -> command.name().equals(name)).findFirst();
  }

  void execute(String line) {
    String[] words = line.strip().substring(1).split("\\s+", 2);
    String name = words[0].isEmpty() ? "help" : words[0];
    String argument = words.length > 1 ? words[1] : "";
    Command command = find(name).orElseThrow(() -> Names.unknown("command", name, names()));
    if (command.argument().isEmpty() && !argument.isEmpty()) {
      throw new MoteException(":" + name + " takes no argument");
    }
    if (argument.isEmpty() && !command.argument().isEmpty() && !command.argument().endsWith("]")) {
      throw new MoteException(":" + name + " needs more: " + command.usage());
    }
    command.action().accept(argument);
  }
}
