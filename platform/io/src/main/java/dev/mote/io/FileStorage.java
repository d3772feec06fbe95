package dev.mote.io;

import dev.mote.api.Box;
import dev.mote.api.Engine;
import dev.mote.api.Field;
import dev.mote.api.Frame;
import dev.mote.api.MoteException;
import dev.mote.api.Storage;
import dev.mote.api.World;
import dev.mote.api.WorldOptions;
import dev.mote.api.plugin.Format;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.Optional;

/** Saves and loads files through an engine's formats. See also {@link BuiltInFormats}. */
public final class FileStorage implements Storage {
  /** Between the outermost particles and a box made around them: the default radius. */
  private static final double MARGIN = 0.5;

  private final Engine engine;

  public FileStorage(Engine engine) {
    this.engine = engine;
  }

  @Override
  public void save(Path file) {
    try (Recording recording = single(file)) {
      World world =
          new Errand("save", file)
              .get(() -> engine.world().orElseThrow(() -> new MoteException("there is no world")));
      recording.write(world);
    }
  }

  /** Prepares a file for one frame, so that a bad name is refused before any work is done. */
  public Recording single(Path file) {
    return new Recording(engine, file, false);
  }

  /**
   * Prepares a file for many frames. If its format holds only one, {@code a.csv} stands for {@code
   * a-000000.csv} and so on, numbered by step.
   */
  public Recording series(Path file) {
    return new Recording(engine, file, true);
  }

  @Override
  public long load(Path file, long frame) {
    Errand errand = new Errand("load", file);
    Choice<Format.Reading> choice = Choice.of(engine, Format.Reading.class, errand);
    OpenFile source = errand.get(() -> new OpenFile(file, engine.settings().warnings()));
    Search search = new Search(frame);
    errand
        .by(choice.plugin())
        .run(() -> {
          try (source;
              Format.Reader reader = choice.format().reader(source)) {
            search.through(reader);
          }
        });
    return errand.get(() -> add(search.found()));
  }

  private long add(Frame frame) {
    for (Field needed : new Field[] {Field.X, Field.Y}) {
      if (frame.count() > 0 && !frame.columns().containsKey(needed.name())) {
        throw new MoteException("it has no column '" + needed.name() + "'");
      }
    }
    Optional<World> world = engine.world();
    if (world.isPresent()) {
      world.get().add(frame);
    } else {
      engine.newWorld(WorldOptions.of(frame.box().orElseGet(() -> around(frame))), frame);
    }
    return frame.count();
  }

  private static Box around(Frame frame) {
    double[] origin = new double[frame.columns().containsKey(Field.Z.name()) ? 3 : 2];
    double[] size = new double[origin.length];
    for (int axis = 0; axis < origin.length; axis++) {
      double[] all = frame.columns().getOrDefault(Field.position(axis).name(), new double[0]);
      double least = Arrays.stream(all).filter(Double::isFinite).min().orElse(0);
      double most = Arrays.stream(all).filter(Double::isFinite).max().orElse(0);
      double margin = Math.max(MARGIN, 4 * Math.ulp(Math.max(-least, most)));
      origin[axis] = least - margin;
      size[axis] = most + margin - origin[axis];
    }
    return Box.of(size).withOrigin(origin);
  }

  /** Finds one frame, and keeps only those that may turn out to be it. */
  private static final class Search {
    private final long wanted;
    private final Deque<Frame> latest = new ArrayDeque<>();
    private long seen;

    Search(long wanted) {
      this.wanted = wanted;
    }

    void through(Format.Reader reader) throws IOException {
      while (wanted < 0 || seen <= wanted) {
        Optional<Frame> next = reader.next();
        if (next.isEmpty()) {
          return;
        }
        seen++;
        latest.addLast(next.get());
        if (latest.size() > Math.max(1, -wanted)) {
          latest.removeFirst();
        }
      }
    }

    Frame found() {
      if (wanted >= seen || wanted < -seen) {
        throw new MoteException(
            seen == 0
                ? "it holds no frame"
                : "there is no frame " + wanted + ": its frames are 0 to " + (seen - 1));
      }
      return latest.getFirst();
    }
  }
}
