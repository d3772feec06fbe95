package dev.mote.app;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.mote.api.Checkpoint;
import dev.mote.api.Engine;
import dev.mote.api.MoteException;
import dev.mote.api.Team;
import dev.mote.api.World;
import dev.mote.io.FileStorage;
import dev.mote.io.Recording;
import dev.mote.io.Resumable;
import dev.mote.io.SeriesLog;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Writes the files of {@code --out}, {@code --log} and {@code --checkpoint}, and keeps them in step
 * across {@code --resume}. Closing completes them, so a failed run keeps its frames. Of MPI ranks,
 * only the first touches a file or knows its state.
 */
final class OutputFiles implements RunObserver, AutoCloseable {
  /** Without {@code --every}. A measurement costs about as much as a step. */
  private static final long STEPS_BETWEEN_MEASUREMENTS = 100;

  /** What the command line asks for. An interval of 0 means never. */
  record Plan(
      List<Recording> recordings,
      long every,
      @Nullable SeriesLog log,
      @Nullable Path checkpoint,
      long checkpointEvery,
      @Nullable Path resume) {}

  private final Plan plan;
  private final Team team;
  private final FileStorage storage;
  private final Marks marks = new Marks();
  private @Nullable World running;
  private long checkpointed = -1;
  private boolean failed;

  OutputFiles(Engine engine, Plan plan) {
    this.plan = plan;
    team = engine.team();
    storage = new FileStorage(engine);
    engine.carry("files", marks);
    if (plan.resume() == null && team.leads()) {
      beginWriting();
    }
  }

  /** A resumed run waits: what its script records as it is evaluated is in the log already. */
  private void beginWriting() {
    marks.files = growing();
    withLog(SeriesLog::listen);
  }

  private List<Resumable> growing() {
    List<Resumable> files = new ArrayList<>(plan.every() > 0 ? plan.recordings() : List.of());
    withLog(files::add);
    return files;
  }

  @Override
  public void evaluated() {
    if (plan.resume() != null) {
      marks.loaded.clear();
      storage.resume(plan.resume());
      team.lead(this::continueFiles);
    }
  }

  private void continueFiles() {
    for (Recording recording : plan.recordings()) {
      if (plan.every() == 0
          && marks.loaded.containsKey(key(recording))
          && Files.exists(recording.file())) {
        throw new MoteException(
            "the checkpoint's run wrote many frames to '%s': give --every, or another name"
                .formatted(recording.file()));
      }
    }
    // No file is cut until all have been checked.
    List<Runnable> cuts =
        growing().stream().map(file -> file.resume(marks.loaded.get(key(file)))).toList();
    cuts.forEach(Runnable::run);
    beginWriting();
  }

  @Override
  public void started(World world) {
    running = world;
    team.lead(() -> writeFirst(world));
  }

  private void writeFirst(World world) {
    if (plan.every() > 0) {
      List<Recording> fresh = plan.recordings().stream().filter(Recording::isEmpty).toList();
      forAll(fresh, recording -> recording.write(world));
    }
    withLog(log -> log.update(world, log.isEmpty()));
    writeWhatIsDue(world);
  }

  @Override
  public boolean isDue(World world) {
    // Any step may record a point for the log.
    return plan.log() != null
        || divides(plan.every(), world)
        || divides(plan.checkpointEvery(), world);
  }

  @Override
  public void stepped(World world) {
    failed = false;
    if ((divides(plan.every(), world) && !plan.recordings().isEmpty())
        || (plan.log() != null && measurementDue(world))) {
      team.lead(() -> writeWhatIsDue(world));
    } else if (team.leads()) {
      // Recorded points need nothing from the other ranks.
      withLog(log -> log.update(world, false));
    }
    if (divides(plan.checkpointEvery(), world)) {
      team.lead(() -> checkpoint(world));
    }
  }

  /** The step has failed, but the run stays open in the viewer. */
  void failed() {
    failed = true;
  }

  /** It writes nothing twice, so it can make up for a step that Ctrl-C cut short of its files. */
  private void writeWhatIsDue(World world) {
    if (divides(plan.every(), world)) {
      forAll(
          plan.recordings(),
          recording -> {
            if (!recording.endsAt(world.stepNumber())) {
              recording.write(world);
            }
          });
    }
    withLog(log -> log.update(world, measurementDue(world)));
  }

  private boolean measurementDue(World world) {
    return divides(plan.every() > 0 ? plan.every() : STEPS_BETWEEN_MEASUREMENTS, world);
  }

  private static boolean divides(long interval, World world) {
    return interval > 0 && world.stepNumber() % interval == 0;
  }

  private void checkpoint(World world) {
    if (plan.checkpoint() != null && !failed && checkpointed != world.stepNumber()) {
      forAll(plan.recordings(), Recording::endPart);
      storage.saveCheckpoint(plan.checkpoint());
      checkpointed = world.stepNumber();
    }
  }

  @Override
  public void finished(Outcome outcome) {
    World world = running;
    if (world == null) {
      if (!outcome.interrupted() && (plan.checkpoint() != null || !plan.recordings().isEmpty())) {
        String option = plan.recordings().isEmpty() ? "--checkpoint" : "--out";
        throw new MoteException(option + " has nothing to save: the script made no world");
      }
      return;
    }
    team.lead(() -> writeLast(world));
  }

  private void writeLast(World world) {
    writeWhatIsDue(world);
    List<Runnable> last = new ArrayList<>(List.of(() -> checkpoint(world)));
    if (plan.every() == 0) {
      plan.recordings().forEach(recording -> last.add(() -> recording.write(world)));
      // After the checkpoint, so that a resumed run takes this row off again.
      last.add(() -> withLog(log -> log.update(world, !failed)));
    }
    forAll(last, Runnable::run);
  }

  @Override
  public void close() {
    List<Runnable> closings = new ArrayList<>();
    plan.recordings().forEach(recording -> closings.add(recording::close));
    withLog(log -> closings.add(log::close));
    forAll(closings, Runnable::run);
  }

  private void withLog(Consumer<SeriesLog> action) {
    if (plan.log() != null) {
      action.accept(plan.log());
    }
  }

  /** One file's failure does not cost the others. */
  private static <T> void forAll(List<T> files, Consumer<T> action) {
    MoteException first = null;
    for (T file : files) {
      try {
        action.accept(file);
      } catch (MoteException failure) {
        first = first == null ? failure : first;
      }
    }
    if (first != null) {
      throw first;
    }
  }

  /** Without the folder, so that a run's files can be moved. */
  private static String key(Resumable file) {
    return URLEncoder.encode(String.valueOf(file.file().getFileName()), UTF_8);
  }

  /** What each checkpoint knows of the growing files: a line of name and mark for each. */
  private static final class Marks implements Checkpoint.Cargo {
    final Map<String, String> loaded = new HashMap<>();
    List<Resumable> files = List.of();

    @Override
    public String pack() {
      StringBuilder text = new StringBuilder();
      files.forEach(file -> text.append(key(file)).append(' ').append(file.mark()).append('\n'));
      return text.toString();
    }

    @Override
    public Runnable unpack(String text) {
      return () ->
          text.lines()
              .map(line -> line.split(" ", 2))
              .filter(parts -> parts.length == 2)
              .forEach(parts -> loaded.put(parts[0], parts[1]));
    }
  }
}
