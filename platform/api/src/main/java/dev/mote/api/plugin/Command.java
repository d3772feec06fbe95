package dev.mote.api.plugin;

import dev.mote.api.Engine;
import java.util.function.Consumer;

/**
 * A colon command of the REPL. Its name has no colon and no spaces; a built-in command of the same
 * name wins.
 */
public interface Command extends Extension {
  /**
   * Its argument as help shows it: empty if it takes none, such as {@code FIELD} if it needs one,
   * and such as {@code [FIELD]} if that is optional. The REPL refuses a line that does not fit.
   */
  default String argument() {
    return "";
  }

  /**
   * Runs on the simulation's thread, between steps. Throw a {@link dev.mote.api.MoteException} to
   * refuse.
   *
   * @param argument the rest of the line, without the space around it
   * @param print shows one line to the user
   */
  void run(Engine engine, String argument, Consumer<String> print);
}
