package dev.mote.core.stages;

import dev.mote.api.Checkpoint;
import dev.mote.api.Interruption;
import dev.mote.api.Motion;
import dev.mote.api.Rule;
import dev.mote.api.WorldOptions;
import dev.mote.api.plugin.Extensions;
import dev.mote.core.parallel.ContextLoader;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.LongSupplier;

/** Takes a world's steps, each as a whole or not at all. */
public final class Stepper {
  private final Scene scene;
  private final StageList stages;
  private final LongSupplier parameterEdits;
  private final Extensions extensions;
  private final PlanReview review;
  private ParticleStages particleStages;
  private Move move;
  private final List<Runnable> undos = new ArrayList<>();
  private final List<Runnable> afterwards = new ArrayList<>();
  private final Runnable oneStep = this::stepOrRollBack;
  private StageList.Plan running;
  private boolean stepping;
  private boolean moved;

  /** The options as they will be when the step ends. */
  private WorldOptions planned;

  private final Clock savedClock = new Clock();
  private boolean savedForcesStale;
  private long savedParametersSeen;
  private double savedChecks;

  /** Takes a counter that changes whenever a parameter does. */
  public Stepper(
      Scene scene, StageList stages, LongSupplier parameterEdits, Extensions extensions) {
    this.parameterEdits = parameterEdits;
    this.extensions = extensions;
    this.scene = scene;
    this.stages = stages;
    review = new PlanReview(scene);
    particleStages = new ParticleStages(scene, false);
    move = new Move(scene, particleStages, parameterEdits, extensions);
    running = stages.plan;
    planned = scene.options;
  }

  public void step() {
    scene.crew.guard(oneStep);
  }

  @SuppressWarnings("ReferenceEquality") // Every change makes a new plan.
  private void stepOrRollBack() {
    if (running != stages.plan) {
      adoptPlan();
    }
    begin();
    try {
      for (int i = 0; i < running.actions().size(); i++) {
        run(running.actions().get(i));
      }
      scene.crew.agree();
    } catch (StageFault fault) {
      long step = scene.clock.step();
      rollBack();
      throw fault.report("at step " + step);
    } catch (RuntimeException | Error thrown) {
      rollBack();
      throw thrown;
    }
    commit();
  }

  /** Like a step, as a whole or not at all, but with no actions and in no time. */
  public void rearrange(Consumer<Motion> body) {
    scene.crew.guard(() -> rearrangeOrRollBack(body));
  }

  private void rearrangeOrRollBack(Consumer<Motion> body) {
    // The plan is not adopted: a script may have yet to define its move stage.
    StageList.Plan plan = stages.plan;
    begin();
    scene.clock.copyFrom(savedClock);
    try {
      move.lend(body, plan.forces());
      scene.crew.agree();
    } catch (RuntimeException | Error thrown) {
      rollBack();
      stages.plan = plan;
      if (thrown instanceof StageFault fault) {
        throw fault.report("after step " + scene.clock.step());
      }
      throw thrown;
    }
    moved = true;
    scene.forcesStale = true;
    commit();
  }

  private void run(DefinedStage stage) {
    long start = System.nanoTime();
    ClassLoader outer = ContextLoader.swap(stage.loader);
    try {
      switch (stage.kind()) {
        case SPAWN -> particleStages.spawn(stage);
        case MOVE -> {
          move.run(stage, running.forces());
          scene.clock.advance(scene.options.dt());
          moved = true;
        }
        case EVERY -> {
          if (scene.clock.step() % stage.spec.period() == 0) {
            ((Rule.Task) stage.rule).body().run();
          }
        }
        case EACH_PAIR, MATCH -> {
          particleStages.readRange(stage);
          particleStages.run(stage);
        }
        default -> particleStages.run(stage);
      }
    } catch (RuntimeException | Error thrown) {
      throw StageFault.of(stage, thrown);
    } finally {
      ContextLoader.swap(outer);
      stage.nanos += System.nanoTime() - start;
    }
  }

  /**
   * Lets go of every callback and integrator that has run, so that a plugin's classes can unload.
   */
  public void releaseCode() {
    long parametersSeen = move.parametersSeen;
    particleStages = new ParticleStages(scene, false);
    move = new Move(scene, particleStages, parameterEdits, extensions);
    move.parametersSeen = parametersSeen;
    scene.forcesStale |= !running.forces().equals(stages.plan.forces());
    running = new StageList.Plan(List.of(), List.of(), stages.plan.forces());
  }

  public boolean stepping() {
    return stepping;
  }

  public void onFailure(Runnable undo) {
    if (stepping) {
      undos.add(ContextLoader.bind(undo));
    }
  }

  public void afterStep(Runnable task) {
    if (stepping) {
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

  public void save(Checkpoint checkpoint) {
    boolean stale =
        scene.forcesStale
            || move.parametersSeen != parameterEdits.getAsLong()
            || !running.forces().equals(stages.plan.forces());
    checkpoint.putWholes("forces.stale", stale ? 1 : 0);
    checkpoint.putNumbers("checks", scene.checks);
    SavedStages.save(stages.plan, checkpoint);
  }

  /** Run what it gives after the parameters are restored. */
  public Runnable restoring(
      Checkpoint checkpoint, WorldOptions options, boolean overridden, Consumer<String> differs) {
    boolean stale = checkpoint.wholes("forces.stale", 1)[0] != 0;
    double checks = checkpoint.numbers("checks", 1)[0];
    SavedStages saved = SavedStages.read(checkpoint);
    boolean alike = saved.compare(stages.plan, differs);
    return () -> {
      scene.options = options;
      planned = options;
      scene.checks = checks;
      stages.restore(saved);
      scene.forcesStale = stale || overridden || !alike;
      move.parametersSeen = parameterEdits.getAsLong();
      running = new StageList.Plan(List.of(), List.of(), stages.plan.forces());
    };
  }

  public WorldOptions planned() {
    return planned;
  }

  /** Changes the options: now, or when the step ends. */
  public void configure(WorldOptions options) {
    planned = options;
    if (!stepping) {
      adoptOptions();
    }
  }

  private void adoptOptions() {
    WorldOptions old = scene.options;
    scene.options = planned;
    if (!old.box().equals(planned.box())) {
      scene.edges.refit(planned.box());
      scene.forcesStale = true;
      scene.neighbours.forget();
    } else if (!old.cell().equals(planned.cell())) {
      scene.neighbours.forget();
    }
  }

  private void adoptPlan() {
    review.of(stages.plan);
    scene.forcesStale |= !running.forces().equals(stages.plan.forces());
    running = stages.plan;
  }

  private void begin() {
    if (scene.interrupted.get()) {
      throw new Interruption("interrupted after step " + scene.clock.step());
    }
    savedClock.copyFrom(scene.clock);
    savedForcesStale = scene.forcesStale;
    savedParametersSeen = move.parametersSeen;
    savedChecks = scene.checks;
    for (int i = 0; i < running.actions().size(); i++) {
      running.actions().get(i).savedOwed = running.actions().get(i).owed;
    }
    scene.particles.begin();
    scene.neighbours.begin();
    scene.links.begin();
    scene.solids.begin();
    scene.memories.begin();
    scene.clock.beginStep();
    stepping = true;
    moved = false;
  }

  private void commit() {
    if (!moved) {
      scene.clock.advance(scene.options.dt());
    }
    stepping = false;
    undos.clear();
    scene.particles.commit();
    scene.neighbours.commit();
    scene.links.commit();
    adoptOptions();
  }

  private void rollBack() {
    stepping = false;
    afterwards.clear();
    scene.frozen = false;
    scene.neighbours.rollBack();
    try {
      runUndos();
    } finally {
      restore();
    }
  }

  /** An interrupt can break into one, and that must not keep the rest from running. */
  private void runUndos() {
    Throwable first = null;
    while (!undos.isEmpty()) {
      try {
        undos.removeLast().run();
      } catch (RuntimeException | Error thrown) {
        first = first == null ? thrown : first;
      }
    }
    if (first instanceof Error error) {
      throw error;
    }
    if (first instanceof RuntimeException failure) {
      throw failure;
    }
  }

  private void restore() {
    scene.particles.rollBack();
    scene.links.rollBack();
    scene.solids.rollBack();
    scene.memories.rollBack();
    scene.clock.copyFrom(savedClock);
    scene.forcesStale = savedForcesStale;
    move.parametersSeen = savedParametersSeen;
    scene.checks = savedChecks;
    for (int i = 0; i < running.actions().size(); i++) {
      running.actions().get(i).owed = running.actions().get(i).savedOwed;
    }
    stages.plan = running;
    planned = scene.options;
  }
}
