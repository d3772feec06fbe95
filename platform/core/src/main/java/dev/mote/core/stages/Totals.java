package dev.mote.core.stages;

import dev.mote.api.Rule;
import dev.mote.api.StageKind;
import dev.mote.api.StageSpec;
import dev.mote.core.parallel.ExactSum;
import dev.mote.kernel.call.Purpose;
import dev.mote.kernel.call.Slots;
import java.util.LinkedHashMap;

/**
 * Sums a callback over all particles. It keeps the last few, so a total that recurs compiles once.
 */
public final class Totals {
  private static final int MOST_KEPT = 32;

  private final Scene scene;
  private final LinkedHashMap<Rule, DefinedStage> recent = new LinkedHashMap<>();

  public Totals(Scene scene) {
    this.scene = scene;
  }

  /** Lets go of the callbacks, so that a plugin's classes can unload. */
  public synchronized void forget() {
    recent.clear();
  }

  public synchronized double of(Rule rule) {
    ExactSum sum = new ExactSum();
    scene.crew.guard(() -> add(rule, sum));
    return sum.value();
  }

  private void add(Rule rule, ExactSum sum) {
    DefinedStage stage = recent.remove(rule);
    stage =
        stage != null
            ? stage
            : new DefinedStage(StageSpec.of(StageKind.TOTAL, "total"), rule, null);
    recent.put(rule, stage);
    if (recent.size() > MOST_KEPT) {
      recent.pollFirstEntry();
    }
    int count = scene.particles.count();
    Pass pass = new Pass(scene, Purpose.ACT);
    try {
      pass.overRows(stage, 0, count);
      for (int row = 0; row < count; row++) {
        sum.add(pass.outputs.get(Slots.ENERGY)[row]);
      }
    } catch (RuntimeException | Error thrown) {
      throw StageFault.of(stage, thrown).report("");
    } finally {
      pass.outputs.discard();
    }
    scene.domain.reduceSum(sum.digits());
  }
}
