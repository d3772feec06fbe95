package dev.mote.io;

import dev.mote.api.Engine;
import dev.mote.api.MoteException;
import dev.mote.api.World;
import dev.mote.api.plugin.Format;
import java.io.IOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * Frames on their way to a movie or a trajectory, which takes its name on {@link #close} or at its
 * first {@link #mark}. In a format of one frame, each goes at once to a file of its own. After a
 * failed write the file keeps its whole frames, if its format allows that, and takes no more.
 */
public final class Recording implements Resumable, AutoCloseable {
  private static final long NO_FRAME = -1;

  private record Open(Errand errand, Draft draft, Format.Writer writer) {}

  private final Engine engine;
  private final Path file;
  private final Choice<Format.Writing> choice;
  private final boolean numbered;
  private final boolean appendable;
  private final String ending;
  private @Nullable Open open;
  private boolean broken;
  private long lastStep = NO_FRAME;
  private boolean inParts;
  private boolean toldOfParts;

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
    appendable = !numbered && errand.by(choice.plugin()).get(choice.format()::canAppend);
    ending = numbered ? "" : errand.by(choice.plugin()).get(choice.format()::ending);
    errand.run(() -> Draft.writableTarget(pathAt(0)));
  }

  private Path pathAt(long step) {
    return numbered || inParts ? file.resolveSibling(FileName.of(file).numbered(step)) : file;
  }

  @Override
  public Path file() {
    return file;
  }

  /** Whether another file's name is one that a frame or a part of this one could get. */
  public boolean mayNumber(Path other) {
    String digits = FileName.of(other).stem().replaceFirst(".*-", "");
    return !appendable
        && digits.matches("\\d{6,18}")
        && FileName.of(file).numbered(Long.parseLong(digits)).equals(FileName.of(other).whole());
  }

  /** Whether it has no frame yet, from this run or an earlier one. */
  public boolean isEmpty() {
    return lastStep == NO_FRAME;
  }

  /** Whether its last frame is of this step. */
  public boolean endsAt(long step) {
    return lastStep == step;
  }

  /** Adds the world as the next frame. */
  public void write(World world) {
    requireUnbroken();
    broken = true;
    Open current = open == null ? begin(pathAt(world.stepNumber())) : open;
    open = null;
    inFormat(
        current.errand(),
        current.draft(),
        () -> {
          try {
            current.writer().write(world);
            if (appendable || !ending.isEmpty()) {
              current.draft().frameEnded();
            }
            lastStep = world.stepNumber();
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
    broken = false;
  }

  /** A script may catch the failure and step on, which must not begin the file again. */
  private void requireUnbroken() {
    if (broken) {
      throw new MoteException("cannot save '" + file + "': an earlier frame was not written");
    }
  }

  private Open begin(Path path) {
    Errand errand = new Errand("save", path);
    if (inParts && !toldOfParts) {
      toldOfParts = true;
      String warning =
          "'" + file + "' cannot be added to, so after a checkpoint it goes on in '" + path + "'";
      engine.settings().warnings().accept(warning);
    }
    return begin(errand, errand.get(() -> new Draft(engine, path)));
  }

  private Open begin(Errand errand, Draft draft) {
    return inFormat(
        errand,
        draft,
        () -> {
          draft.endWith(ending);
          return new Open(errand, draft, choice.format().writer(draft));
        });
  }

  /**
   * Completes a file that cannot be added to, such as a movie, so that no crash costs its frames.
   * Later ones go to a file numbered by the first of them.
   */
  public void endPart() {
    if (open != null && !appendable) {
      inParts = true;
      close();
    }
  }

  @Override
  public String mark() {
    requireUnbroken();
    Open current = open;
    if (current == null || !appendable) {
      return Long.toString(lastStep);
    }
    return lastStep + " " + inFormat(current.errand(), current.draft(), current.draft()::keep);
  }

  @Override
  public Runnable resume(@Nullable String mark) {
    return new Errand("continue", file).get(() -> plan(mark));
  }

  private Runnable plan(@Nullable String mark) throws IOException {
    if (mark == null) {
      if (!numbered) {
        Earlier.requireNone(file);
      }
      return () -> {};
    }
    String[] words = mark.split(" ", -1);
    long step = Long.parseLong(words[0]);
    if (words.length == 1 || !appendable) {
      return () -> {
        lastStep = step;
        inParts = !numbered && step != NO_FRAME;
      };
    } else if (Earlier.gone(engine, file)) {
      return () -> {};
    }
    var kept = Tally.Prefix.verified(file, Long.parseLong(words[1]), Long.parseLong(words[2]));
    return () -> {
      Errand errand = new Errand("save", file);
      open = begin(errand, errand.get(() -> new Draft(engine, file, kept)));
      lastStep = step;
    };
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
