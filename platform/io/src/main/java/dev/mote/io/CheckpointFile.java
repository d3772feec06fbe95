package dev.mote.io;

import dev.mote.api.Checkpoint;
import dev.mote.api.Engine;
import dev.mote.io.checkpoint.CheckpointFormat;
import dev.mote.io.file.FileTask;
import dev.mote.io.file.InputFile;
import java.nio.file.Path;

/** A checkpoint that has been read, so that it can be looked at before it is restored. */
public record CheckpointFile(Path file, Checkpoint checkpoint) {
  /** Reads a checkpoint, whatever the file's extension. */
  public static CheckpointFile read(Path file) {
    return new FileTask("load", file)
        .get(() -> {
          try (InputFile source = new InputFile(file, _ -> {})) {
            return new CheckpointFile(file, CheckpointFormat.read(source.bytes()));
          }
        });
  }

  public void restore(Engine engine) {
    new FileTask("load", file).run(() -> engine.restore(checkpoint));
  }
}
