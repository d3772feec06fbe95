package dev.mote.script.globals;

import dev.mote.api.MoteException;
import dev.mote.api.Require;
import dev.mote.api.Storage;
import dev.mote.script.interop.Arguments;
import dev.mote.script.interop.CallOptions;
import dev.mote.script.interop.JsValues;
import dev.mote.script.interop.Signature;
import dev.mote.script.session.ScriptSession;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.LongSupplier;
import org.graalvm.polyglot.Value;
import org.jspecify.annotations.Nullable;

/** The globals that save and load particles. With no storage they refuse. */
record FileGlobals(ScriptSession session, @Nullable Storage storage) {
  void register(Globals globals) {
    globals.procedure(new Signature("save(path, { format })", 1, 2, "format"), this::save);
    globals.function(
        new Signature("load(path, { frame, format })", 1, 2, "frame", "format"), this::load);
  }

  private void save(Arguments call) {
    Path file = path(call.get(0));
    Optional<String> format = call.options(1).find("format", JsValues::text);
    if (!session.revisions.skipping()) {
      format.ifPresentOrElse(named -> files().save(file, named), () -> files().save(file));
    }
  }

  private Object load(Arguments call) {
    Path file = path(call.get(0));
    CallOptions options = call.options(1);
    String format = options.find("format", JsValues::text).orElse(null);
    double frame = options.number("frame").orElse(0);
    if (Require.finite("frame", frame) != Math.rint(frame)) {
      throw Require.refusal("frame", "a whole number", frame);
    }
    long index = (long) frame;
    LongSupplier load =
        () -> format == null ? files().load(file, index) : files().load(file, index, format);
    return session.revisions.add(false, () -> (double) load.getAsLong(), () -> 0.0);
  }

  private Storage files() {
    if (storage == null) {
      throw new MoteException("this program does not let scripts save or load files");
    }
    return storage;
  }

  /** The path of a file that a script wants read, if scripts may do that. */
  Path readable(Value path) {
    var _ = files();
    return path(path);
  }

  private static Path path(Value path) {
    try {
      return Path.of(JsValues.text("the path", path));
    } catch (InvalidPathException invalid) {
      throw new MoteException("that is not a path: " + invalid.getReason(), null, invalid);
    }
  }
}
