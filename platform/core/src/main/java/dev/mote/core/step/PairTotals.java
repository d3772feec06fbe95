package dev.mote.core.step;

import dev.mote.api.Contribution;
import dev.mote.api.Field;
import dev.mote.core.model.ForceTally;
import dev.mote.core.model.WorldState;
import dev.mote.core.parallel.ContextLoader;
import dev.mote.core.pass.Pass;
import dev.mote.core.stages.DefinedStage;
import dev.mote.core.stages.Plan;
import dev.mote.core.stages.StageFault;
import dev.mote.kernel.call.Purpose;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/**
 * The energy and virial of the force stages, run on a snapshot.
 *
 * @param checks the distances that the last of those stages computed for each particle
 */
public record PairTotals(ForceTally tally, double checks) {
  /** With what the stages contribute besides. */
  public static PairTotals of(WorldState state, Plan plan) {
    ForceTally tally = new ForceTally(Purpose.MEASURE, state.box().dimensions());
    double checks = 0;
    if (plan.forces().stream().anyMatch(PairTotals::counts) && state.particles.rows.total() > 0) {
      try (var _ = state.guard.freeze()) {
        WorldState snapshot = state.snapshot();
        measure(snapshot, plan.forces(), tally);
        checks = snapshot.neighbours.checks;
      } catch (StageFault fault) {
        throw fault.report("in measure()");
      }
    }
    contributions(plan).forEach(tally::add);
    return new PairTotals(tally, checks);
  }

  static List<Contribution> contributions(Plan plan) {
    List<Contribution> all = new ArrayList<>();
    for (Plan.Entry entry : plan.entries()) {
      Supplier<Contribution> source = entry.stage().spec.contribution();
      if (entry.enabled() && source != null) {
        all.add(source.get());
      }
    }
    return all;
  }

  private static boolean isLaw(DefinedStage stage) {
    return stage instanceof CallbackStage callback && callback.pass.effects().isLaw();
  }

  private static boolean counts(DefinedStage stage) {
    return stage instanceof CallbackStage callback && callback.pass.isTallied();
  }

  private static void measure(WorldState snapshot, List<DefinedStage> stages, ForceTally tally) {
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
          add(stage, snapshot, tally);
        } catch (RuntimeException | Error thrown) {
          throw StageFault.of(stage, thrown);
        } finally {
          ContextLoader.swap(outer);
        }
      }
    }
    tally.combine(snapshot.communicator);
  }

  private static void add(CallbackStage stage, WorldState snapshot, ForceTally tally) {
    Pass pass = stage.pass.on(snapshot, Purpose.MEASURE);
    pass.selection.prepare();
    stage.spec.reset().forEach((field, value) -> stage.reset(snapshot.particles, field, value));
    snapshot.tally = tally;
    pass.run();
    snapshot.tally = null;
    pass.outputs.discard();
  }
}
