package dev.mote.app.cli;

import dev.mote.api.MoteException;
import dev.mote.app.plugins.PluginSources;
import dev.mote.app.process.HomeFolder;
import dev.mote.app.process.StopRequest;
import dev.mote.app.process.Terminal;
import dev.mote.app.repl.PipeConsole;
import dev.mote.app.repl.PromptConsole;
import dev.mote.app.repl.Repl;
import dev.mote.app.repl.ReplConsole;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code mote} with no command: turns its options into a {@link Repl}. */
final class ReplCommand {
  @Parameters(
      paramLabel = "SCRIPT",
      arity = "0..1",
      description = "A JavaScript file to evaluate before the first prompt.")
  private @Nullable Path script;

  @Mixin private EngineOptions engineOptions = new EngineOptions();

  @Option(names = "--mpi", hidden = true)
  private boolean mpi;

  boolean asksForMpi() {
    return mpi;
  }

  int execute(Terminal terminal, StopRequest stop, Function<Throwable, String> wording) {
    if (script != null && !Files.exists(script)) {
      throw new MoteException(
          "cannot read " + script + ": there is no such file or command; try 'mote --help'");
    }
    PluginSources plugins = engineOptions.plugins();
    try (ReplConsole console = console(terminal);
        Repl repl =
            new Repl(
                console,
                () -> engineOptions.start(console::warn),
                plugins,
                wording,
                terminal::browse)) {
      stop.attach(repl::stop);
      try {
        boolean succeeded = stop.made() || repl.converse(Optional.ofNullable(script));
        terminal.requireOutputWritten();
        return stop.made() ? ExitStatus.INTERRUPTED : succeeded ? ExitStatus.OK : ExitStatus.FAILED;
      } finally {
        stop.detach();
      }
    }
  }

  private static ReplConsole console(Terminal terminal) {
    return terminal.hasKeyboard()
        ? PromptConsole.open(HomeFolder.ofProcess())
        : new PipeConsole(terminal.in(), terminal.out(), terminal.err());
  }
}
