package dev.mote.script;

import dev.mote.api.MoteException;
import dev.mote.api.Require;
import dev.mote.api.Storage;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The globals that save and load particles. With no storage they refuse. */
record FileGlobals(Session session, @Nullable Storage storage) {
  void register(Globals globals) {
    globals.procedure(new Signature("save(path, { format })", 1, 2, List.of("format")), this::save);
    globals.function(
        new Signature("load(path, { frame, format })", 1, 2, List.of("frame", "format")),
        this::load);
  }

  private void save(Call call) {
    Path file = path(call);
    Optional<String> format = format(call.options(1));
    if (!session.revisions().skipping()) {
      format.ifPresentOrElse(named -> files().save(file, named), () -> files().save(file));
    }
  }

  private Object load(Call call) {
    Path file = path(call);
    Options options = call.options(1);
    String format = format(options).orElse(null);
    double frame = options.number("frame").orElse(0);
    if (Require.finite("frame", frame) != Math.rint(frame)) {
      throw Require.refusal("frame", "a whole number", frame);
    }
    long index = (long) frame;
    return session
        .revisions()
        .add(
            false,
            () ->
                (double)
                    (format == null
                        ? files().load(file, index)
                        : files().load(file, index, format)),
            () -> 0.0);
  }

  private static Optional<String> format(Options options) {
    return options.find("format").map(value -> Values.text("format", value));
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
