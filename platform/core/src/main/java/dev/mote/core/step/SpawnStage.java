package dev.mote.core.step;

import dev.mote.api.Field;
import dev.mote.api.MoteException;
import dev.mote.api.Require;
import dev.mote.api.Rule;
import dev.mote.api.Stage;
import dev.mote.core.model.WorldState;
import dev.mote.core.particles.ParticleFault;
import dev.mote.core.particles.Particles;
import dev.mote.core.pass.Pass;
import dev.mote.core.selection.NewParticles;
import dev.mote.core.stages.DefinedStage;
import dev.mote.kernel.call.Slots;
import java.util.Objects;

/** The stage {@code spawn}. */
final class SpawnStage extends DefinedStage {
  /** Ten spawns of 0.1 make one particle, though their sum falls just short of 1. */
  private static final double ROUNDING = 1e-9;

  private final WorldState state;
  private final Particles particles;
  private final NewParticles selection;
  private final Pass pass;

  SpawnStage(Definition definition, WorldState state, Rule rule) {
    super(definition);
    this.state = state;
    particles = state.particles;
    selection = new NewParticles(state);
    pass = new Pass(selection, spec, rule);
  }

  @Override
  protected void doRun() {
    double due;
    try (var _ = state.guard.freeze()) {
      due =
          owed
              + Require.notNegative(
                  "perStep", Objects.requireNonNull(spec.perStep()).getAsDouble());
    }
    double whole = Math.floor(due + ROUNDING);
    particles.rows.requireRoomFor(whole);
    owed = due - whole;
    if (whole > 0) {
      add((long) whole);
    }
  }

  private void add(long count) {
    int first = particles.count();
    long total = particles.rows.total() + count;
    int own = selection.reserve(count);
    pass.run();
    state.setter.admit(own);
    particles.rows.setTotal(total);
    for (int index = 0; index < particles.fields.count(); index++) {
      Field field = particles.fields.get(index);
      if (pass.outputs.has(Slots.of(field))) {
        setUp(field, pass.outputs.get(Slots.of(field)), first);
      }
    }
    for (int row = first; row < particles.count(); row++) {
      state.setter.place(row);
    }
    pass.outputs.discard();
    pass.reports.deliver();
  }

  private void setUp(Field field, double[] values, int first) {
    for (int row = first; row < particles.count(); row++) {
      try {
        state.setter.setUp(field, row, values[row]);
      } catch (MoteException refused) {
        throw new ParticleFault(particles.id(row), refused);
      }
    }
  }

  @Override
  protected Stage.Runs doCompile() {
    return pass.runs();
  }
}
