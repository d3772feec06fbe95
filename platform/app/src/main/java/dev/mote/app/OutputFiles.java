package dev.mote.app;

import dev.mote.api.MoteException;
import dev.mote.api.World;
import dev.mote.io.Recording;
import java.util.List;
import java.util.OptionalLong;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Writes the files of {@code --out}. Closing completes them, so a failed run keeps its frames. */
final class OutputFiles implements RunObserver, AutoCloseable {
  private final List<Recording> recordings;
  private final OptionalLong every;
  private @Nullable World running;

  OutputFiles(List<Recording> recordings, OptionalLong every) {
    this.recordings = recordings;
    this.every = every;
  }

  @Override
  public void started(World world) {
    running = world;
    if (every.isPresent()) {
      write(world);
    }
  }

  @Override
  public void stepped(World world) {
    if (every.isPresent() && world.stepNumber() % every.getAsLong() == 0) {
      write(world);
    }
  }

  @Override
  public void finished(Outcome outcome) {
    if (running != null && every.isEmpty()) {
      write(running);
    } else if (running == null && !outcome.interrupted() && !recordings.isEmpty()) {
      throw new MoteException("--out has nothing to save: the script made no world");
    }
  }

  private void write(World world) {
    forAll(recording -> recording.write(world));
  }

  @Override
  public void close() {
    forAll(Recording::close);
  }

  /** One file's failure does not cost the others. */
  private void forAll(Consumer<Recording> action) {
    MoteException first = null;
    for (Recording recording : recordings) {
      try {
        action.accept(recording);
      } catch (MoteException failure) {
        first = first == null ? failure : first;
      }
    }
    if (first != null) {
      throw first;
    }
  }
}
