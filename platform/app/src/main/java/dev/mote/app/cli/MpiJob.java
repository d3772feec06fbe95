package dev.mote.app.cli;

import dev.mote.api.MoteException;
import dev.mote.app.process.Terminal;
import dev.mote.cluster.Launch;
import dev.mote.cluster.Mpi;
import org.jspecify.annotations.Nullable;

/**
 * This process's part in an MPI job, if it takes one. It lasts until the command's error has been
 * printed, since a launcher ends all ranks as soon as one exits with a failure.
 */
final class MpiJob {
  private final Terminal terminal;
  private @Nullable Mpi mpi;

  MpiJob(Terminal terminal) {
    this.terminal = terminal;
  }

  /** From now on only the first rank prints. */
  Mpi join() {
    if (mpi == null) {
      mpi = Mpi.start();
      terminal.setMuted(mpi.rank() > 0);
    }
    return mpi;
  }

  /** For a wrong command line, which all ranks meet alike. */
  void joinToPrintOnce() {
    if (Launch.ofProcess().size() > 1) {
      try {
        join();
      } catch (MoteException _) {
        // Then each rank prints the error.
      }
    }
  }

  /** For a command that joins no job, though it may have been started in one. */
  void warnOfCopies() {
    Launch launch = Launch.ofProcess();
    if (launch.size() > 1 && launch.rank() == 0) {
      terminal.warn(
          ("%d processes were started without --mpi, so each simulates a whole world of its own,"
                  + " and they overwrite each other's files")
              .formatted(launch.size()));
    }
  }

  /** Ranks share each failure as a {@link MoteException}. After any other the rest would wait. */
  void report(Throwable failure, String message) {
    if (mpi == null || failure instanceof MoteException) {
      terminal.err().println(message);
    } else {
      terminal.setMuted(false);
      terminal.err().println(message);
      mpi.abort(ExitStatus.FAILED);
    }
  }

  void leave() {
    if (mpi != null) {
      mpi.close();
    }
  }
}
