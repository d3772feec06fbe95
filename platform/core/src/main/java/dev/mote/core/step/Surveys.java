package dev.mote.core.step;

import dev.mote.api.MoteException;
import dev.mote.api.Rule;
import dev.mote.api.StageKind;
import dev.mote.api.StageSpec;
import dev.mote.api.expr.Formula;
import dev.mote.core.model.WorldState;
import dev.mote.core.particles.ParticleFault;
import dev.mote.core.pass.Pass;
import dev.mote.core.pass.TypeFilter;
import dev.mote.core.selection.Selection;
import dev.mote.kernel.call.Purpose;
import java.util.LinkedHashMap;

/**
 * Runs formulas over the pairs of a snapshot. It keeps the last few, so one that recurs compiles
 * once.
 */
public final class Surveys {
  private static final int MOST_KEPT = 32;

  private record Key(StageSpec spec, Formula formula) {}

  private final WorldState state;
  private final LinkedHashMap<Key, Pass> recent = new LinkedHashMap<>();

  public Surveys(WorldState state) {
    this.state = state;
  }

  /** Lets go of the formulas, so that a plugin's classes can unload. */
  public synchronized void forget() {
    recent.clear();
  }

  public synchronized void run(StageSpec spec, Formula formula) {
    if (spec.kind() != StageKind.EACH_PAIR
        || (spec.range() != null) == spec.contact()
        || spec.links() != null
        || spec.walls()
        || !spec.memory().isEmpty()
        || !spec.reset().isEmpty()) {
      throw new MoteException(
          "a survey takes an eachPair with a range, and no links, walls, memory or reset");
    }
    Pass compiled =
        recent.computeIfAbsent(
            new Key(spec, formula),
            _ ->
                new Pass(
                    Selection.of(state, spec),
                    spec,
                    TypeFilter.apply(spec, new Rule.Compiled(formula))));
    if (recent.size() > MOST_KEPT) {
      recent.pollFirstEntry();
    }
    if (state.particles.rows.total() > 0) {
      state.communicator.guard(() -> runOnSnapshot(spec.name(), compiled));
    }
  }

  private void runOnSnapshot(String name, Pass compiled) {
    Pass pass = compiled.on(state.snapshot(), Purpose.ACT);
    try {
      pass.selection.prepare();
      if (pass.run()) {
        pass.reports.deliverSums();
      }
    } catch (ParticleFault fault) {
      throw new MoteException(
          "survey '"
              + name
              + "' failed on particle "
              + fault.id()
              + ": "
              + fault.reason().getMessage(),
          null,
          fault.reason());
    } finally {
      pass.outputs.discard();
    }
  }
}
