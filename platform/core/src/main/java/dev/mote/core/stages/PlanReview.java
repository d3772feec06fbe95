package dev.mote.core.stages;

import dev.mote.api.Names;
import dev.mote.api.StageKind;
import dev.mote.core.stages.StageList.Entry;
import dev.mote.core.stages.StageList.Plan;

/** Looks over a new list of stages before its first step, for what is wrong or probably so. */
final class PlanReview {
  private final Scene scene;
  private boolean warnedOfNoMove;

  PlanReview(Scene scene) {
    this.scene = scene;
  }

  void of(Plan plan) {
    for (Entry entry : plan.entries()) {
      if (scene.crew.isSplit() && entry.enabled()) {
        refuseIfItCannotSplit(entry.stage());
      }
      warnOfUnknownLinks(entry.stage());
    }
    warnOfNoMove(plan);
  }

  /** Compiling finds that out, however late the stage would first have a particle. */
  private void refuseIfItCannotSplit(DefinedStage stage) {
    stage.compilation.refresh(scene);
    if (stage.candidates != null) {
      stage.candidates.compilation.refresh(scene);
    }
  }

  private void warnOfUnknownLinks(DefinedStage stage) {
    String set = stage.spec.links();
    String hint =
        set == null || scene.links.names().contains(set)
            ? ""
            : Names.suggestion(set, scene.links.names());
    if (!hint.isEmpty()) {
      scene.warnOnce(stage.spec.place(), "nothing is linked in the set '" + set + "'" + hint);
    }
  }

  private void warnOfNoMove(Plan plan) {
    boolean noMove =
        plan.entries().stream().noneMatch(entry -> entry.stage().kind() == StageKind.MOVE);
    if (noMove && !plan.forces().isEmpty() && !warnedOfNoMove) {
      warnedOfNoMove = true;
      DefinedStage force = plan.forces().getFirst();
      scene.warn(
          force.spec.place(),
          "the force '" + force.name() + "' never runs, as there is no move stage; add move()");
    }
  }
}
