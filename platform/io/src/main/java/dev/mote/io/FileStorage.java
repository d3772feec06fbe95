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
import dev.mote.io.lammps.DataFormat;
import dev.mote.io.lammps.DumpFormat;
import dev.mote.io.lammps.Flatness;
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

  /** During a step, a checkpoint waits for the step's end. */
  @Override
  public void save(Path file) {
    save(file, Choice.of(engine, Format.Writing.class, new Errand("save", file)));
  }

  @Override
  public void save(Path file, String format) {
    save(file, Choice.of(engine, Format.Writing.class, new Errand("save", file), format));
  }

  /** Saves a checkpoint, whatever the file's extension. */
  public void saveCheckpoint(Path file) {
    save(file, Choice.checkpoint(Format.Writing.class));
  }

  private void save(Path file, Choice<Format.Writing> choice) {
    World world =
        new Errand("save", file)
            .get(() -> engine.world().orElseThrow(() -> new MoteException("there is no world")));
    Runnable write =
        () ->
            engine
                .team()
                .lead(() -> {
                  try (Recording recording = new Recording(engine, file, choice, false)) {
                    recording.write(world);
                  }
                });
    if (choice.format() instanceof CheckpointFormat) {
      world.afterStep(write);
    } else {
      write.run();
    }
  }

  /** Refuses a name under which no file could be saved. */
  public static void requireWritable(Path file) {
    new Errand("save", file).run(() -> Draft.writableTarget(file));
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
    return load(file, frame, Choice.of(engine, Format.Reading.class, new Errand("load", file)));
  }

  @Override
  public long load(Path file, long frame, String format) {
    Errand errand = new Errand("load", file);
    return load(file, frame, Choice.of(engine, Format.Reading.class, errand, format));
  }

  private long load(Path file, long frame, Choice<Format.Reading> choice) {
    Errand errand = new Errand("load", file);
    OpenFile source = errand.get(() -> new OpenFile(file, engine.settings().warnings()));
    Search search = new Search(frame);
    errand
        .by(choice.plugin())
        .run(() -> {
          try (source;
              Format.Reader reader = choice.format().reader(source)) {
            search.through(reader);
            source.verifyRest();
          }
        });
    Frame found = errand.get(search::found);
    boolean startsWorld = engine.world().isEmpty();
    long count = errand.get(() -> add(found));
    if (startsWorld
        && (choice.format() instanceof DataFormat || choice.format() instanceof DumpFormat)) {
      Flatness.doubt(found).ifPresent(source::warn);
    }
    return count;
  }

  private long add(Frame frame) {
    if (frame.checkpoint().isPresent()) {
      return engine.restore(frame.checkpoint().get()).count();
    }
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
