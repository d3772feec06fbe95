package dev.mote.core.step;

import dev.mote.api.Interruption;
import dev.mote.api.Motion;
import dev.mote.api.Rule;
import dev.mote.api.Stage;
import dev.mote.api.StageSpec;
import dev.mote.core.model.WorldState;
import dev.mote.core.parallel.Workers;
import dev.mote.core.stages.DefinedStage;
import dev.mote.core.stages.StageFault;
import dev.mote.core.stages.StageList;
import java.util.List;
import java.util.function.Consumer;

/** Takes a world's steps, each as a whole or not at all. */
public final class Stepper {
  public final StageList stages;
  private final WorldState state;
  private final Forces forces;
  private final Runnable oneStep = this::oneStep;

  /** Takes the check that a stage's handle makes before any use. */
  public Stepper(WorldState state, Runnable requireAlive) {
    this.state = state;
    stages = state.stores.register(new StageList(state, requireAlive));
    forces = state.stores.register(new Forces(state, stages));
  }

  public Stage define(StageSpec spec, Rule rule) {
    return stages.add(StageFactory.create(state, forces, spec, rule, stages.definer()));
  }

  public void step() {
    run(oneStep);
  }

  private void oneStep() {
    stages.review();
    List<DefinedStage> actions = stages.planned().actions();
    begin();
    try (var _ = state.guard.step()) {
      state.clock.beginStep();
      state.solids.beginStep();
      for (int i = 0; i < actions.size(); i++) {
        DefinedStage action = actions.get(i);
        if (state.clock.step() % action.spec.period() == 0) {
          action.prepare();
          action.run();
        }
      }
      state.clock.advance(state.options().dt());
      state.communicator.barrier();
    } catch (RuntimeException | Error failure) {
      throw rollBack(failure, "at step ");
    }
    commit();
  }

  /** Like a step, as a whole or not at all, but with no actions and in no time. */
  public void rearrange(Consumer<Motion> body) {
    run(() -> {
      MoveColumns motion = new MoveColumns(state, forces, null, false);
      begin();
      try (var _ = state.guard.step()) {
        forces.invalidate();
        forces.prepare(false);
        body.accept(motion);
        motion.checkWritten();
        forces.invalidate();
        state.communicator.barrier();
      } catch (RuntimeException | Error failure) {
        throw rollBack(failure, "after step ");
      }
      commit();
    });
  }

  /**
   * An interrupted step will be taken again, so it must leave no trace, also where a failed one
   * does.
   */
  private void run(Runnable transaction) {
    try {
      state.communicator.guard(transaction);
    } catch (RuntimeException | Error failure) {
      if (failure instanceof Interruption || state.engine.interrupted().get()) {
        state.stores.rollBackInterrupted();
      }
      throw failure;
    }
    state.tasks.runAfterwards();
  }

  private void begin() {
    if (state.engine.interrupted().get()) {
      throw new Interruption("interrupted after step " + state.clock.step());
    }
    state.stores.begin();
    state.neighbours.expectLinks(stages.planned().usesLinks());
  }

  private void commit() {
    state.stores.commit();
    state.adoptOptions();
  }

  /**
   * Returns the error for the user. It allocates only after the rollback, since memory may have run
   * out.
   */
  private RuntimeException rollBack(Throwable failure, String when) {
    long step = state.clock.step();
    state.stores.rollBack();
    return failure instanceof StageFault fault
        ? fault.report(when + step)
        : Workers.unchecked(failure);
  }

  /** Makes the ranks alike in what each tracks for itself, so that one can speak for all. */
  public void reconcile() {
    forces.reconcile();
  }

  /** Lets go of the integrator that has run, so that a plugin's classes can unload. */
  public void releaseCode() {
    stages.planned().entries().forEach(entry -> entry.stage().releaseCode());
  }
}
