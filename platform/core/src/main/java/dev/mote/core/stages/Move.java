package dev.mote.core.stages;

import dev.mote.api.Field;
import dev.mote.api.Integrator;
import dev.mote.api.MoteException;
import dev.mote.api.Motion;
import dev.mote.api.Rule;
import dev.mote.api.plugin.Extensions;
import dev.mote.core.integrators.FusedMotion;
import dev.mote.core.integrators.Integrators;
import dev.mote.core.parallel.ContextLoader;
import dev.mote.core.particles.IntList;
import dev.mote.core.particles.ParticleFault;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * The stage {@code move}: it runs the force stages for an integrator, or for the user's own rule.
 */
final class Move extends ColumnAccess implements FusedMotion {
  private final ParticleStages stages;
  private final FusedPass fused;
  private final LongSupplier parameterEdits;
  private final Extensions extensions;
  private @Nullable Integrator integrator;
  private List<DefinedStage> forces = List.of();
  private long forceNanos;
  private boolean lent;

  /** Whether the stored forces are from this step, and so used its random numbers. */
  private boolean evaluated;

  /** The state of the parameters when the forces were stored. */
  long parametersSeen;

  Move(Scene scene, ParticleStages stages, LongSupplier parameterEdits, Extensions extensions) {
    super(scene);
    this.extensions = extensions;
    this.stages = stages;
    this.fused = new FusedPass(scene);
    this.parameterEdits = parameterEdits;
  }

  void run(DefinedStage move, List<DefinedStage> forces) {
    this.forces = forces;
    forceNanos = 0;
    evaluated = false;
    lendTo(move);
    for (int i = 0; i < forces.size(); i++) {
      prepare(forces.get(i));
    }
    scene.solids.beginMove(scene.box());
    try {
      if (move.rule instanceof Rule.Integrate) {
        integrate();
      } else if (move.rule instanceof Rule.IntegrateWith(Integrator own)) {
        own.advance(this);
        checkWritten();
      } else {
        forces();
        stages.run(move);
        edges();
      }
      scene.solids.endMove(dt());
    } catch (ParticleFault fault) {
      throw blameForce(fault);
    } finally {
      move.nanos -= forceNanos;
    }
  }

  /** Runs code that moves particles between steps. */
  void lend(Consumer<Motion> body, List<DefinedStage> forces) {
    this.forces = forces;
    forces.forEach(this::prepare);
    scene.forcesStale = true;
    lent = true;
    evaluated = true;
    lendTo(null);
    try {
      body.accept(this);
      checkWritten();
    } finally {
      lent = false;
    }
  }

  private void integrate() {
    if (integrator == null || !integrator.name().equals(scene.options.integrator())) {
      integrator = Integrators.named(scene.options.integrator(), extensions);
    }
    ClassLoader outer = ContextLoader.swap(integrator.getClass().getClassLoader());
    try {
      integrator.advance(this);
    } catch (StageFault | ParticleFault | MoteException known) {
      throw known;
    } catch (RuntimeException | LinkageError fault) {
      String plugin =
          extensions.pluginOf(integrator).map(id -> " of the plugin '" + id + "'").orElse("");
      throw new MoteException(
          "the integrator '" + integrator.name() + "'" + plugin + " threw " + fault, null, fault);
    } finally {
      ContextLoader.swap(outer);
    }
    checkWritten();
  }

  private void prepare(DefinedStage force) {
    force.firstBrokenForce = 0;
    try {
      if (force.kind().isPair()) {
        stages.readRange(force);
      }
    } catch (RuntimeException | Error thrown) {
      throw StageFault.of(force, thrown);
    }
  }

  @Override
  public void forces() {
    evaluated = true;
    evaluate(0);
  }

  private void evaluate(int stepsBack) {
    scene.edges.wrap(scene.box());
    parametersSeen = parameterEdits.getAsLong();
    for (int axis = 0; axis < dimensions(); axis++) {
      particles.fill(Field.force(axis), 0);
    }
    for (int i = 0; i < forces.size(); i++) {
      DefinedStage force = forces.get(i);
      long start = System.nanoTime();
      stages.pass.stepsBack = stepsBack;
      try {
        stages.run(force);
      } catch (RuntimeException | Error thrown) {
        throw StageFault.of(force, thrown);
      } finally {
        stages.pass.stepsBack = 0;
      }
      // The last one is looked at only after a failure.
      if (i < forces.size() - 1) {
        noteBrokenForce(force);
      }
      long nanos = System.nanoTime() - start;
      force.nanos += nanos;
      forceNanos += nanos;
    }
    scene.edges.noneMoved();
    scene.forcesStale = false;
  }

  private void noteBrokenForce(DefinedStage force) {
    for (int axis = 0; axis < dimensions(); axis++) {
      IntList rows = scene.strays.notFinite(Field.force(axis));
      for (int i = 0; i < rows.size(); i++) {
        long id = particles.id(rows.get(i));
        boolean lower = force.firstBrokenForce == 0 || id < force.firstBrokenForce;
        if (lower && Double.isFinite(particles.get(Field.MASS, rows.get(i)))) {
          force.firstBrokenForce = id;
        }
      }
    }
  }

  /** A position or velocity that stops being finite is usually the doing of a force stage. */
  private RuntimeException blameForce(ParticleFault fault) {
    if (!forces.isEmpty()) {
      noteBrokenForce(forces.getLast());
    }
    for (DefinedStage force : forces) {
      if (force.firstBrokenForce == fault.id()) {
        String cause =
            "it gave a force that is not finite, and so in move " + fault.reason().getMessage();
        return StageFault.of(force, new ParticleFault(fault.id(), cause));
      }
    }
    return fault;
  }

  @Override
  public void update(RowTask task, boolean last) {
    if (fused.run(task, last)) {
      setVelocitiesUnchecked(false);
    }
  }

  @Override
  public double constant(Field field) {
    return particles.get(field, 0);
  }

  @Override
  public void forcesIfStale() {
    if (scene.crew.any(scene.forcesStale) || parametersSeen != parameterEdits.getAsLong()) {
      // The two half kicks of a random force add up to its strength only if they are equal.
      evaluate(evaluated ? 0 : 1);
    }
  }

  @Override
  public void edges() {
    if (scene.options.bounce() > 1) {
      setVelocitiesUnchecked(true); // A wall could make one overflow.
    }
    scene.edges.apply(scene.box(), scene.options.bounce());
    if (!lent && scene.solids.deflect(scene.box(), dt())) {
      setVelocitiesUnchecked(true);
      scene.edges.apply(scene.box(), scene.options.bounce());
    }
  }

  @Override
  public void checkInterrupt() {
    scene.checkInterrupt();
  }

  @Override
  public int dimensions() {
    return scene.box().dimensions();
  }

  @Override
  public double dt() {
    return scene.options.dt();
  }
}
