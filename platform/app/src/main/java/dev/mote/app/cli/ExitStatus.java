package dev.mote.app.cli;

/** What the process tells its caller. */
public final class ExitStatus {
  static final int OK = 0;
  static final int FAILED = 1;
  static final int WRONG_COMMAND_LINE = 2;

  /** By the shells' convention: 128 plus the number of SIGINT. */
  public static final int INTERRUPTED = 130;

  private ExitStatus() {}
}
