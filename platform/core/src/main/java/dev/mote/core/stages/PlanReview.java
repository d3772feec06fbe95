package dev.mote.core.stages;

import dev.mote.api.Names;
import dev.mote.api.StageSpec;
import dev.mote.core.model.WorldState;
import dev.mote.core.stages.Plan.Entry;
import org.jspecify.annotations.Nullable;

/** Looks over a new list of stages before its first step, for what is wrong or probably so. */
final class PlanReview {
  private final WorldState state;
  private boolean warnedOfNoMove;

  PlanReview(WorldState state) {
    this.state = state;
  }

  void of(Plan plan) {
    for (Entry entry : plan.entries()) {
      if (entry.enabled()) {
        // Compiling finds what ranks must refuse, however late the stage would first have a
        // particle.
        state.communicator.checkIfSeveral(entry.stage()::compile);
      }
      StageSpec spec = entry.stage().spec;
      warnOfUnknownLinks(entry.stage(), spec.links());
      warnOfUnknownLinks(entry.stage(), spec.exclude() == null ? null : spec.exclude().links());
    }
    warnOfNoMove(plan);
  }

  private void warnOfUnknownLinks(DefinedStage stage, @Nullable String set) {
    String hint =
        set == null || state.links.names().contains(set)
            ? ""
            : Names.suggestion(set, state.links.names());
    if (!hint.isEmpty()) {
      state.warnings.warnOnce(
          stage.spec.place(), "nothing is linked in the set '" + set + "'" + hint);
    }
  }

  private void warnOfNoMove(Plan plan) {
    boolean noMove = !plan.names().contains("move");
    if (noMove && !plan.forces().isEmpty() && !warnedOfNoMove) {
      warnedOfNoMove = true;
      DefinedStage force = plan.forces().getFirst();
      state.warnings.warn(
          force.spec.place(),
          "the force '" + force.name() + "' never runs, as there is no move stage; add move()");
    }
  }
}
