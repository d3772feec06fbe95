package dev.mote.core.step;

import dev.mote.api.Rule;
import dev.mote.api.Stage;
import dev.mote.core.model.WorldState;
import dev.mote.core.stages.DefinedStage;
import dev.mote.core.turns.TurnPass;

/** The stage {@code each} with an {@code order}, in which particles take turns. */
final class TurnStage extends DefinedStage {
  private final TurnPass pass;

  TurnStage(Definition definition, WorldState state, Rule rule) {
    super(definition);
    pass = new TurnPass(state, spec, rule);
  }

  @Override
  protected void doRun() {
    pass.run();
  }

  @Override
  protected Stage.Runs doCompile() {
    return pass.runs();
  }
}
