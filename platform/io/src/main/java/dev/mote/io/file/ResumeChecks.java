package dev.mote.io.file;

import dev.mote.api.Engine;
import dev.mote.api.MoteException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Checks and errors for the existing files that a resumed run is to continue. */
public final class ResumeChecks {
  private static final String ADVICE = "; move it away, or choose another name";

  private ResumeChecks() {}

  /** For a file of which the checkpoint knows nothing. */
  public static void requireNone(Path file) throws IOException {
    if (Files.exists(file) && Files.size(file) > 0) {
      throw new MoteException("it exists, but the checkpoint's run was not writing it" + ADVICE);
    }
  }

  /** Whether a marked file is gone. A new one then loses nothing, but has a part missing. */
  public static boolean gone(Engine engine, Path file) {
    boolean gone = !Files.exists(file);
    if (gone) {
      String warning = "'" + file + "' is gone, so it begins anew at the checkpoint's step";
      engine.settings().warnings().accept(warning);
    }
    return gone;
  }

  public static MoteException shorter() {
    return new MoteException("it is shorter than it was at the checkpoint" + ADVICE);
  }

  public static MoteException different() {
    return new MoteException("it does not begin with what the checkpoint's run wrote" + ADVICE);
  }
}
