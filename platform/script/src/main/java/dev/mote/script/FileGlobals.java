package dev.mote.script;

import dev.mote.api.MoteException;
import dev.mote.api.Require;
import dev.mote.api.Storage;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The globals that save and load particles. With no storage they refuse. */
record FileGlobals(Session session, @Nullable Storage storage) {
  void register(Globals globals) {
    globals.procedure(new Signature("save(path)", 1, 1), this::save);
    globals.function(new Signature("load(path, { frame })", 1, 2, List.of("frame")), this::load);
  }

  private void save(Call call) {
    Path file = path(call);
    if (!session.revisions().skipping()) {
      files().save(file);
    }
  }

  private Object load(Call call) {
    Path file = path(call);
    double frame = call.options(1).number("frame").orElse(0);
    if (Require.finite("frame", frame) != Math.rint(frame)) {
      throw Require.refusal("frame", "a whole number", frame);
    }
    return session
        .revisions()
        .add(false, () -> (double) files().load(file, (long) frame), () -> 0.0);
  }

  private Storage files() {
    if (storage == null) {
      throw new MoteException("this program does not let scripts save or load files");
    }
    return storage;
  }

  private static Path path(Call call) {
    try {
      return Path.of(Values.text("the path", call.get(0)));
    } catch (InvalidPathException invalid) {
      throw new MoteException("that is not a path: " + invalid.getReason(), null, invalid);
    }
  }
}
