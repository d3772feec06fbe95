package dev.mote.io;

import dev.mote.api.Checkpoint;
import dev.mote.api.Engine;
import java.nio.file.Path;

/** A checkpoint that has been read, so that it can be looked at before it is restored. */
public record CheckpointFile(Path file, Checkpoint checkpoint) {
  /** Reads a checkpoint, whatever the file's extension. */
  public static CheckpointFile read(Path file) {
    return new Errand("load", file)
        .get(() -> {
          try (OpenFile source = new OpenFile(file, _ -> {})) {
            return new CheckpointFile(file, CheckpointFormat.read(source.bytes()));
          }
        });
  }

  public void restore(Engine engine) {
    new Errand("load", file).run(() -> engine.restore(checkpoint));
  }
}
