package dev.mote.core.stages;

import dev.mote.api.Contribution;
import dev.mote.api.Field;
import dev.mote.api.StageKind;
import dev.mote.core.parallel.ExactSum;
import dev.mote.kernel.call.Purpose;
import dev.mote.kernel.call.Slots;
import java.util.List;
import java.util.function.Supplier;

/**
 * The energy and virial of all pairs, from the force stages run on a copy of the scene.
 *
 * @param checks the distances that the last of those stages computed for each particle
 */
public record PairTotals(double potential, double virial, double checks) {
  /** With what the stages contribute besides. */
  public static PairTotals of(Scene scene, StageList stages) {
    PairTotals totals = ofPairs(scene, stages);
    for (StageList.Entry entry : stages.plan.entries()) {
      Supplier<Contribution> source = entry.stage().spec.contribution();
      if (entry.enabled() && source != null) {
        Contribution more = source.get();
        totals =
            new PairTotals(
                totals.potential + more.potential(), totals.virial + more.virial(), totals.checks);
      }
    }
    return totals;
  }

  private static PairTotals ofPairs(Scene scene, StageList stages) {
    List<DefinedStage> forces = stages.plan.forces();
    if (forces.stream().noneMatch(PairTotals::counts) || scene.particles.total() == 0) {
      return new PairTotals(0, 0, 0);
    }
    boolean frozen = scene.frozen;
    scene.frozen = true;
    try {
      return measure(scene.scratch(), forces);
    } catch (StageFault fault) {
      throw fault.report("in measure()");
    } finally {
      scene.frozen = frozen;
    }
  }

  private static boolean counts(DefinedStage stage) {
    return stage.kind().isLaw() || stage.spec.virial();
  }

  /** How many stages must act on the copy, to fill the fields that a counted stage may read. */
  private static int acting(Scene scratch, List<DefinedStage> stages) {
    for (int i = stages.size() - 1; i > 0; i--) {
      try {
        if (counts(stages.get(i)) && stages.get(i).compilation.mayReadAddedFields(scratch)) {
          return stages.stream().limit(i).allMatch(stage -> stage.kind().isLaw()) ? 0 : i;
        }
      } catch (RuntimeException | Error thrown) {
        throw StageFault.of(stages.get(i), thrown);
      }
    }
    return 0;
  }

  private static PairTotals measure(Scene scratch, List<DefinedStage> stages) {
    ParticleStages actions = new ParticleStages(scratch, true);
    int acting = acting(scratch, stages);
    for (int axis = 0; axis < scratch.box().dimensions(); axis++) {
      scratch.particles.fill(Field.force(axis), 0);
    }
    Pass pass = new Pass(scratch, Purpose.MEASURE);
    ExactSum energy = new ExactSum();
    ExactSum virial = new ExactSum();
    for (int i = 0; i < stages.size(); i++) {
      DefinedStage stage = stages.get(i);
      try {
        if (counts(stage)) {
          add(stage, pass, energy, virial);
        }
        if (i < acting) {
          stage.range = stage.readRange(scratch.box());
          actions.run(stage);
          scratch.frozen = true;
        }
      } catch (RuntimeException | Error thrown) {
        throw StageFault.of(stage, thrown);
      }
    }
    scratch.domain.reduceSum(energy.digits());
    scratch.domain.reduceSum(virial.digits());
    // Each pair was met from both sides.
    return new PairTotals(energy.value() / 2, virial.value() / 2, scratch.checks);
  }

  private static void add(DefinedStage stage, Pass pass, ExactSum energy, ExactSum virial) {
    Scene scratch = pass.scene;
    stage.spec.reset().forEach(scratch.particles::fill);
    if (pass.overPairs(stage, stage.readRange(scratch.box()), true)) {
      for (int row = 0; row < scratch.particles.count(); row++) {
        energy.add(stage.kind() == StageKind.POTENTIAL ? pass.outputs.get(Slots.ENERGY)[row] : 0);
        virial.add(pass.outputs.get(Slots.VIRIAL)[row]);
      }
    }
  }
}
