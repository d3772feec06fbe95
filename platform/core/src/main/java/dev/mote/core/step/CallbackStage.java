package dev.mote.core.step;

import dev.mote.api.Field;
import dev.mote.api.Stage;
import dev.mote.core.model.WorldState;
import dev.mote.core.pass.Pass;
import dev.mote.core.stages.DefinedStage;
import dev.mote.kernel.call.Purpose;
import java.util.function.BiConsumer;

/** A stage that calls back for each particle or pair, and then applies what the callback did. */
final class CallbackStage extends DefinedStage {
  final Pass pass;
  private final WorldState state;
  private final ParticleChanges changes;
  private final BiConsumer<Field, Double> reset;

  CallbackStage(Definition definition, WorldState state, Pass pass) {
    super(definition);
    this.state = state;
    this.pass = pass;
    changes = new ParticleChanges(state, pass, spec.links());
    reset = state.particles::fill;
  }

  @Override
  protected void doPrepare() {
    pass.selection.prepare();
  }

  @Override
  protected void doRun() {
    if (state.particles.rows.total() == 0) {
      return;
    }
    if (!spec.reset().isEmpty()) {
      spec.reset().forEach(reset);
    }
    if (pass.run()) {
      changes.apply(true);
    }
  }

  @Override
  protected Stage.Runs doCompile() {
    return pass.runs();
  }

  @Override
  public DefinedStage on(WorldState snapshot) {
    return new CallbackStage(definition, snapshot, pass.on(snapshot, Purpose.ACT));
  }
}
