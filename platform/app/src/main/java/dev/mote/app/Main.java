package dev.mote.app;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.util.Objects;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.IVersionProvider;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.UnmatchedArgumentException;

/** The {@code mote} command. */
@Command(
    name = "mote",
    description = "Simulates particles whose behaviour is written in JavaScript.",
    mixinStandardHelpOptions = true,
    versionProvider = Main.Version.class,
    scope = ScopeType.INHERIT)
public final class Main {
  @Option(
      names = "--debug",
      scope = ScopeType.INHERIT,
      description = "Show the Java stack trace of an error.")
  private boolean debug;

  private Main() {}

  public static void main(String[] arguments) {
    VectorModule.load();
    Terminal terminal = Terminal.ofProcess();
    StopRequest stop = new StopRequest();
    int status;
    try (var _ = new ShutdownDelay(stop)) {
      status = execute(terminal, stop, arguments);
    }
    System.exit(status);
  }

  /** Runs a command line, and returns its exit status. */
  static int execute(Terminal terminal, StopRequest stop, String... arguments) {
    Main main = new Main();
    CommandLine commands =
        new CommandLine(main)
            .addSubcommand(new RunCommand(terminal, stop))
            .setExpandAtFiles(false)
            .setOverwrittenOptionsAllowed(true)
            .setOut(new PrintWriter(terminal.out(), true, UTF_8))
            .setErr(new PrintWriter(terminal.err(), true, UTF_8))
            .setParameterExceptionHandler((wrong, _) -> refuse(wrong))
            .setExecutionExceptionHandler((failure, _, _) -> main.report(failure, terminal));
    try {
      return commands.execute(arguments);
    } catch (VirtualMachineError | LinkageError | AssertionError failure) {
      return main.report(failure, terminal);
    }
  }

  private static int refuse(ParameterException wrong) {
    CommandLine command = wrong.getCommandLine();
    PrintWriter err = command.getErr();
    err.println("error: " + wrong.getMessage());
    UnmatchedArgumentException.printSuggestions(wrong, err);
    err.println("Try '" + command.getCommandSpec().qualifiedName() + " --help'.");
    return ExitStatus.WRONG_COMMAND_LINE;
  }

  private int report(Throwable failure, Terminal terminal) {
    terminal.error(failure);
    if (debug) {
      failure.printStackTrace(terminal.err());
    }
    return ExitStatus.FAILED;
  }

  /** The version that the build wrote into a resource. */
  static final class Version implements IVersionProvider {
    @Override
    public String[] getVersion() throws IOException {
      try (InputStream text =
          Objects.requireNonNull(Main.class.getResourceAsStream("version.txt"))) {
        return new String[] {"mote " + new String(text.readAllBytes(), UTF_8).strip()};
      }
    }
  }
}
