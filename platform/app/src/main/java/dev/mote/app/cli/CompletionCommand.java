package dev.mote.app.cli;

import java.io.PrintWriter;
import picocli.AutoComplete;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

/** {@code mote completion}. */
@Command(
    name = "completion",
    description = {
      "Prints the script that completes mote's commands in bash and zsh.",
      "To use it: source <(mote completion)"
    })
@SuppressWarnings("NullAway.Init") // Picocli fills the field.
final class CompletionCommand implements Runnable {
  @Spec private CommandSpec command;

  @Override
  public void run() {
    CommandSpec mote = command.root();
    PrintWriter out = command.commandLine().getOut();
    out.print(AutoComplete.bash(mote.name(), mote.commandLine()));
    out.flush();
  }
}
