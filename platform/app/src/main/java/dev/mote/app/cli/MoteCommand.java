package dev.mote.app.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.mote.app.plugins.PluginSources;
import dev.mote.app.process.HomeFolder;
import dev.mote.app.process.StopRequest;
import dev.mote.app.process.Terminal;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.IVersionProvider;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.RunLast;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.Spec;
import picocli.CommandLine.UnmatchedArgumentException;

/** The {@code mote} command. */
@Command(
    name = "mote",
    description = {
      "Simulates particles whose behaviour is written in JavaScript.",
      "With no command it gives a prompt, or evaluates piped input line by line."
    },
    mixinStandardHelpOptions = true,
    versionProvider = MoteCommand.Version.class,
    scope = ScopeType.INHERIT)
public final class MoteCommand implements Callable<Integer> {
  @Option(
      names = "--debug",
      scope = ScopeType.INHERIT,
      description = "Show the Java stack trace of an error.")
  private boolean debug;

  @Mixin private ReplCommand repl = new ReplCommand();

  @Spec private @Nullable CommandSpec command;

  private final Terminal terminal;
  private final StopRequest stop;
  private final MpiJob job;

  private MoteCommand(Terminal terminal, StopRequest stop) {
    this.terminal = terminal;
    this.stop = stop;
    job = new MpiJob(terminal);
  }

  /** Runs a command line, and returns its exit status. */
  public static int execute(Terminal terminal, StopRequest stop, String... arguments) {
    terminal.whenOutputFails(stop::make);
    MoteCommand main = new MoteCommand(terminal, stop);
    CommandLine commands =
        new CommandLine(main)
            .addSubcommand(new RunCommand(terminal, stop, main.job, main::describe))
            .addSubcommand(new SweepCommand(terminal, stop, main::describe))
            .addSubcommand(new PluginCommand(PluginSources.of(HomeFolder.ofProcess(), List.of())))
            .addSubcommand(new CompletionCommand())
            .setExpandAtFiles(false)
            .setOverwrittenOptionsAllowed(true)
            .setOut(new PrintWriter(terminal.out(), true, UTF_8))
            .setErr(new PrintWriter(terminal.err(), true, UTF_8))
            .setExecutionStrategy(MoteCommand::dispatch)
            .setParameterExceptionHandler(main::refuse)
            .setExecutionExceptionHandler((failure, _, _) -> main.report(failure));
    try {
      return commands.execute(arguments);
    } catch (VirtualMachineError | LinkageError | AssertionError failure) {
      return main.report(failure);
    } finally {
      main.job.leave();
    }
  }

  @Override
  public Integer call() {
    if (repl.asksForMpi()) {
      throw new ParameterException(
          Objects.requireNonNull(command).commandLine(),
          "the prompt cannot be split among MPI ranks: use 'mote run SCRIPT --mpi'");
    }
    job.warnOfCopies();
    return repl.execute(terminal, stop, this::describe);
  }

  /** The prompt's arguments would be lost on a command that follows them. */
  private static int dispatch(ParseResult parsed) {
    ParseResult command = parsed.subcommand();
    if (command != null) {
      for (ArgSpec argument : parsed.matchedArgs()) {
        if (argument.scopeType() == ScopeType.LOCAL
            && !(argument instanceof OptionSpec help && (help.usageHelp() || help.versionHelp()))) {
          String name = argument instanceof OptionSpec option ? option.longestName() : "SCRIPT";
          throw new ParameterException(
              parsed.commandSpec().commandLine(),
              name + " belongs after '" + command.commandSpec().name() + "'");
        }
      }
    }
    return new RunLast().execute(parsed);
  }

  private int refuse(ParameterException wrong, String[] arguments) {
    if (List.of(arguments).contains("--mpi")) {
      job.joinToSpeakOnce();
    }
    CommandLine command = wrong.getCommandLine();
    PrintWriter err = command.getErr();
    err.println("error: " + wrong.getMessage());
    UnmatchedArgumentException.printSuggestions(wrong, err);
    err.println("Try '" + command.getCommandSpec().qualifiedName() + " --help'.");
    return ExitStatus.WRONG_COMMAND_LINE;
  }

  private int report(Throwable failure) {
    job.report(failure, "error: " + describe(failure));
    return ExitStatus.FAILED;
  }

  private String describe(Throwable failure) {
    if (!debug) {
      return Terminal.describe(failure);
    }
    StringWriter trace = new StringWriter();
    failure.printStackTrace(new PrintWriter(trace));
    return Terminal.describe(failure) + "\n" + trace.toString().stripTrailing();
  }

  /** The version that the build wrote into a resource. */
  static final class Version implements IVersionProvider {
    @Override
    public String[] getVersion() throws IOException {
      try (InputStream text =
          Objects.requireNonNull(
              MoteCommand.class.getResourceAsStream("/dev/mote/app/version.txt"))) {
        return new String[] {"mote " + new String(text.readAllBytes(), UTF_8).strip()};
      }
    }
  }
}
