package dev.mote.app.repl;

import dev.mote.app.live.Simulation;
import java.io.PrintStream;
import java.util.Optional;

/** Where a session's entries come from and its text goes. Any thread may write. */
public sealed interface ReplConsole extends AutoCloseable permits PipeConsole, PromptConsole {
  /** Called once, before the first read. */
  void begin(Simulation simulation, CommandTable commands);

  /** The next whole entry; empty at the end of input, or if this thread is interrupted. */
  Optional<String> read();

  /** For results, and what scripts print. */
  PrintStream out();

  /** A remark that only a person needs. */
  void note(String text);

  void warn(String text);

  void error(String text);

  /** Whether a person is typing. */
  boolean interactive();

  boolean colour();

  int columns();

  int rows();

  @Override
  void close();
}
