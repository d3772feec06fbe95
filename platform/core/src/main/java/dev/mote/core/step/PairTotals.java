package dev.mote.core.step;

import dev.mote.api.Contribution;
import dev.mote.api.Field;
import dev.mote.core.model.WorldState;
import dev.mote.core.parallel.ContextLoader;
import dev.mote.core.pass.Pass;
import dev.mote.core.stages.DefinedStage;
import dev.mote.core.stages.Plan;
import dev.mote.core.stages.StageFault;
import dev.mote.kernel.call.ExactSum;
import dev.mote.kernel.call.Purpose;
import dev.mote.kernel.call.Slots;
import java.util.List;
import java.util.function.Supplier;

/**
 * The energy and virial of all pairs, from the force stages run on a snapshot.
 *
 * @param checks the distances that the last of those stages computed for each particle
 */
public record PairTotals(double potential, double virial, double checks) {
  /** With what the stages contribute besides. */
  public static PairTotals of(WorldState state, Plan plan) {
    PairTotals totals = new PairTotals(0, 0, 0);
    if (plan.forces().stream().anyMatch(PairTotals::counts) && state.particles.rows.total() > 0) {
      try (var _ = state.guard.freeze()) {
        totals = measure(state.snapshot(), plan.forces());
      } catch (StageFault fault) {
        throw fault.report("in measure()");
      }
    }
    for (Plan.Entry entry : plan.entries()) {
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

  private static boolean isLaw(DefinedStage stage) {
    return stage instanceof CallbackStage callback && callback.pass.effects().isLaw();
  }

  private static boolean counts(DefinedStage stage) {
    return isLaw(stage) || stage.spec.virial();
  }

  private static PairTotals measure(WorldState snapshot, List<DefinedStage> stages) {
    ExactSum energy = new ExactSum();
    ExactSum virial = new ExactSum();
    for (int axis = 0; axis < snapshot.box().dimensions(); axis++) {
      snapshot.particles.fill(Field.force(axis), 0);
    }
    int acted = 0;
    for (int i = 0; i < stages.size(); i++) {
      if (stages.get(i) instanceof CallbackStage stage && counts(stage)) {
        ClassLoader outer = ContextLoader.swap(stage.definition.loader());
        try {
          // Earlier stages may fill the fields that this one reads.
          boolean needsEarlier =
              !stages.subList(acted, i).stream().allMatch(PairTotals::isLaw)
                  && stage.pass.measuresAddedFields();
          for (; needsEarlier && acted < i; acted++) {
            DefinedStage earlier = stages.get(acted).on(snapshot);
            earlier.prepare();
            earlier.run();
          }
          add(stage, snapshot, energy, virial);
        } catch (RuntimeException | Error thrown) {
          throw StageFault.of(stage, thrown);
        } finally {
          ContextLoader.swap(outer);
        }
      }
    }
    snapshot.communicator.sum(energy.digits());
    snapshot.communicator.sum(virial.digits());
    // Each pair was met from both sides.
    return new PairTotals(energy.value() / 2, virial.value() / 2, snapshot.neighbours.checks);
  }

  private static void add(
      CallbackStage stage, WorldState snapshot, ExactSum energy, ExactSum virial) {
    Pass pass = stage.pass.on(snapshot, Purpose.MEASURE);
    pass.selection.prepare();
    stage.spec.reset().forEach((field, value) -> stage.reset(snapshot.particles, field, value));
    if (pass.run()) {
      for (int row = 0; row < snapshot.particles.count(); row++) {
        // A wall is met from one side only, and its push is what the pressure measures.
        boolean walls = stage.spec.walls();
        energy.add((walls ? 2 : 1) * pass.outputs.get(Slots.ENERGY)[row]);
        virial.add(walls ? 0 : pass.outputs.get(Slots.VIRIAL)[row]);
      }
    }
    pass.outputs.discard();
  }
}
