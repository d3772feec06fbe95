package dev.mote.io;

import dev.mote.api.Engine;
import dev.mote.api.World;
import dev.mote.api.plugin.Format;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * Frames on their way to a movie or a trajectory, which takes its name on {@link #close}. In a
 * format of one frame, each goes at once to a file of its own. A failed write discards its file.
 */
public final class Recording implements AutoCloseable {
  private record Open(Errand errand, Draft draft, Format.Writer writer) {}

  private final Engine engine;
  private final Path file;
  private final Choice<Format.Writing> choice;
  private final boolean numbered;
  private @Nullable Open open;

  /** Refuses at once a file that has no format or cannot be written, and writes nothing yet. */
  Recording(Engine engine, Path file, boolean manyFrames) {
    this(
        engine,
        file,
        Choice.of(engine, Format.Writing.class, new Errand("save", file)),
        manyFrames);
  }

  Recording(Engine engine, Path file, Choice<Format.Writing> choice, boolean manyFrames) {
    this.engine = engine;
    this.file = file;
    Errand errand = new Errand("save", file);
    this.choice = choice;
    numbered = manyFrames && !errand.by(choice.plugin()).get(choice.format()::holdsManyFrames);
    errand.run(() -> Draft.writableTarget(pathAt(0)));
  }

  private Path pathAt(long step) {
    return numbered ? file.resolveSibling(FileName.of(file).numbered(step)) : file;
  }

  /** Adds the world as the next frame. */
  public void write(World world) {
    Open current = open == null ? begin(pathAt(world.stepNumber())) : open;
    open = null;
    inFormat(
        current.errand(),
        current.draft(),
        () -> {
          try {
            current.writer().write(world);
            open = current;
            return current;
          } finally {
            if (open == null) {
              current.writer().close();
            }
          }
        });
    if (numbered) {
      close();
    }
  }

  private Open begin(Path path) {
    Errand errand = new Errand("save", path);
    Draft draft = errand.get(() -> new Draft(engine, path));
    return new Open(errand, draft, inFormat(errand, draft, () -> choice.format().writer(draft)));
  }

  private <T> T inFormat(Errand errand, Draft draft, Errand.Work<T> work) {
    try {
      return errand.by(choice.plugin()).get(work);
    } catch (RuntimeException | Error failure) {
      errand.run(draft::close);
      throw failure;
    }
  }

  /** Completes the file with the frames so far. With none, there is no file. */
  @Override
  public void close() {
    Open current = open;
    open = null;
    if (current == null) {
      return;
    }
    inFormat(
        current.errand(),
        current.draft(),
        () -> {
          try (Format.Writer writer = current.writer()) {
            writer.finish();
            return writer;
          }
        });
    current
        .errand()
        .run(() -> {
          try (Draft draft = current.draft()) {
            draft.publish();
          }
        });
  }
}
