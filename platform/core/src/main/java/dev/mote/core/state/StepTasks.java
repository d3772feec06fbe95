package dev.mote.core.state;

import dev.mote.api.Checkpoint;
import dev.mote.core.parallel.ContextLoader;
import dev.mote.core.parallel.Workers;
import java.util.ArrayList;
import java.util.List;

/** The code that plugins and scripts have asked to run if the step fails, or once it has ended. */
public final class StepTasks implements Store {
  private final Guard guard;
  private final List<Runnable> undos = new ArrayList<>();
  private final List<Runnable> afterwards = new ArrayList<>();

  public StepTasks(Guard guard) {
    this.guard = guard;
  }

  public void onFailure(Runnable undo) {
    if (guard.stepping()) {
      undos.add(ContextLoader.bind(undo));
    }
  }

  public void afterStep(Runnable task) {
    if (guard.stepping()) {
      afterwards.add(ContextLoader.bind(task));
    } else {
      task.run();
    }
  }

  /** Runs what waited for the step's end. Their failure does not undo it. */
  public void runAfterwards() {
    try {
      while (!afterwards.isEmpty()) {
        afterwards.removeFirst().run();
      }
    } finally {
      afterwards.clear();
    }
  }

  @Override
  public void begin() {}

  @Override
  public void commit() {
    undos.clear();
  }

  /** An interrupt can break into one, and that must not keep the rest from running. */
  @Override
  public void rollBack() {
    afterwards.clear();
    Throwable first = null;
    while (!undos.isEmpty()) {
      try {
        undos.removeLast().run();
      } catch (RuntimeException | Error thrown) {
        first = first == null ? thrown : first;
      }
    }
    if (first != null) {
      throw Workers.unchecked(first);
    }
  }

  @Override
  public void save(Checkpoint checkpoint) {}

  @Override
  public Runnable restoring(Checkpoint checkpoint, Differences differences) {
    return () -> {};
  }
}
