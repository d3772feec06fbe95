package dev.mote.core.stages;

import dev.mote.api.Contribution;
import dev.mote.api.StageKind;
import dev.mote.core.parallel.ExactSum;
import dev.mote.kernel.Kernel;
import dev.mote.kernel.Slots;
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
    List<DefinedStage> counted =
        stages.plan.forces().stream()
            .filter(stage -> stage.kind().isLaw() || stage.spec.virial())
            .toList();
    if (counted.isEmpty() || scene.particles.total() == 0) {
      return new PairTotals(0, 0, 0);
    }
    boolean frozen = scene.frozen;
    scene.frozen = true;
    try {
      return measure(scene.scratch(), counted);
    } catch (StageFault fault) {
      throw fault.report("in measure()");
    } finally {
      scene.frozen = frozen;
    }
  }

  private static PairTotals measure(Scene scratch, List<DefinedStage> stages) {
    Pass pass = new Pass(scratch, Kernel.Purpose.MEASURE);
    ExactSum energy = new ExactSum();
    ExactSum virial = new ExactSum();
    for (DefinedStage stage : stages) {
      try {
        double range = stage.readRange(scratch.box());
        stage.spec.reset().forEach(scratch.particles::fill);
        if (!pass.overPairs(stage, range, true)) {
          continue;
        }
      } catch (RuntimeException | Error thrown) {
        throw StageFault.of(stage, thrown);
      }
      for (int row = 0; row < scratch.particles.count(); row++) {
        energy.add(stage.kind() == StageKind.POTENTIAL ? pass.outputs.get(Slots.ENERGY)[row] : 0);
        virial.add(pass.outputs.get(Slots.VIRIAL)[row]);
      }
    }
    scratch.domain.reduceSum(energy.digits());
    scratch.domain.reduceSum(virial.digits());
    // Each pair was met from both sides.
    return new PairTotals(energy.value() / 2, virial.value() / 2, scratch.checks);
  }
}
