package dev.mote.core.stages;

import dev.mote.api.Field;
import dev.mote.api.MoteException;
import dev.mote.api.Require;
import dev.mote.api.Rule;
import dev.mote.api.StageKind;
import dev.mote.core.parallel.ContextLoader;
import dev.mote.core.particles.IntList;
import dev.mote.core.particles.Limits;
import dev.mote.core.particles.ParticleFault;
import dev.mote.core.particles.Particles;
import dev.mote.kernel.call.Purpose;
import dev.mote.kernel.call.Slots;
import java.util.Arrays;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiConsumer;

/**
 * Runs the stages that call back for each particle or pair, and makes their changes take effect.
 */
final class ParticleStages {
  /** Ten spawns of 0.1 make one particle, though their sum falls just short of 1. */
  private static final double ROUNDING = 1e-9;

  private final Scene scene;
  private final boolean once;
  private final Particles particles;
  final Pass pass;
  private final BiConsumer<Field, Double> reset;
  private final ColumnAccess columns;
  private final IntList leaving = new IntList();
  private boolean[] installed = {};

  /** {@code once} says that the scene is a copy, whose particles will not move. */
  ParticleStages(Scene scene, boolean once) {
    this.once = once;
    this.scene = scene;
    this.particles = scene.particles;
    this.pass = new Pass(scene, Purpose.ACT);
    this.reset = particles::fill;
    this.columns = new ColumnAccess(scene);
  }

  /** Reads a pair stage's range for this step. */
  void readRange(DefinedStage stage) {
    scene.frozen = true;
    stage.range = stage.readRange(scene.box());
    scene.frozen = false;
    scene.neighbours.expect(stage.range);
  }

  void run(DefinedStage stage) {
    if (particles.total() == 0) {
      return;
    }
    if (stage.rule instanceof Rule.OverColumns(var body)) {
      ClassLoader outer = ContextLoader.swap(stage.loader);
      try {
        columns.runStage(stage, body);
      } finally {
        ContextLoader.swap(outer);
      }
      return;
    }
    if (stage.kind().isPair()) {
      Map<Field, Double> resets = stage.spec.reset();
      if (!resets.isEmpty()) {
        resets.forEach(reset);
      }
      if (!(stage.candidates == null
          ? pass.overPairs(stage, stage.range, once)
          : match(stage, stage.candidates))) {
        return;
      }
      breakLinks(stage);
    } else {
      pass.overRows(stage, 0, particles.count());
    }
    takeEffect(stage.kind());
  }

  private boolean match(DefinedStage stage, DefinedStage candidates) {
    return pass.overPairs(candidates, stage.range, false)
        && pass.overGiven(stage, stage.given(scene).ofMatching(pass.workspaces, candidates.given));
  }

  /** Each report is p's id, a call's number and a link's place. */
  private void breakLinks(DefinedStage stage) {
    String set = stage.spec.links();
    if (set == null) {
      return;
    }
    double[] reports = Reports.all(pass.workspaces, scene.crew);
    for (int at = 0; at < reports.length; at += 3) {
      scene.links.write(set).remove((int) reports[at + 2]);
      scene.forcesStale = true;
    }
  }

  private void takeEffect(StageKind kind) {
    if (installed.length < particles.fieldCount()) {
      installed = new boolean[particles.fieldCount()];
    }
    boolean moved = false;
    for (int index = 0; index < particles.fieldCount(); index++) {
      installed[index] = pass.outputs.install(particles.field(index));
      moved |= installed[index] && particles.field(index).isPosition();
    }
    // Removal comes first: a particle on its way out may hold any value.
    if (!kind.isForce()) {
      remove();
    }
    pass.outputs.discard();
    for (int index = 0; index < particles.fieldCount(); index++) {
      if (installed[index]) {
        Limits.checkAll(particles.field(index), particles, scene.strays);
      }
    }
    if (moved && kind != StageKind.MOVE) {
      scene.edges.wrap(scene.box());
    }
    scene.forcesStale |= moved;
    if (kind == StageKind.EACH) {
      pass.births.deliver(scene);
    }
  }

  private void remove() {
    leaving.clear();
    double[] removed = pass.outputs.get(Slots.REMOVED);
    for (int row = removed.length == 0 ? -1 : particles.count() - 1; row >= 0; row--) {
      if (removed[row] != 0) {
        leaving.add(row);
      }
    }
    if (!scene.crew.any(leaving.size() > 0)) {
      return;
    }
    if (scene.crew.isSplit() && !scene.links.names().isEmpty()) {
      removeLinksOfLeaving();
    }
    if (leaving.size() > 0) {
      particles.remove(leaving);
    }
    scene.recount();
    scene.forcesStale = true;
  }

  private void removeLinksOfLeaving() {
    double[] own = new double[leaving.size()];
    Arrays.setAll(own, i -> particles.get(Field.ID, leaving.get(i)));
    double[] ids = scene.crew.gather(own, own.length);
    Arrays.sort(ids);
    scene.links.removeWhere(id -> Arrays.binarySearch(ids, (double) id) >= 0);
  }

  void spawn(DefinedStage stage) {
    scene.frozen = true;
    double due =
        stage.owed
            + Require.notNegative(
                "perStep", Objects.requireNonNull(stage.spec.perStep()).getAsDouble());
    scene.frozen = false;
    double whole = Math.floor(due + ROUNDING);
    particles.requireRoomFor(whole);
    stage.owed = due - whole;
    if (whole == 0) {
      return;
    }
    int first = particles.count();
    long count = (long) whole;
    // The ranks take turns at the odd ones.
    long turn = (scene.crew.rank() + scene.clock.step()) % scene.crew.size();
    int before = (int) (count * turn / scene.crew.size());
    int own = (int) (count * (turn + 1) / scene.crew.size()) - before;
    long total = particles.total() + count;
    particles.prepare(own, particles.takeIds(count) + before);
    pass.overNew(stage, own, before);
    scene.admit(own);
    particles.setTotal(total);
    for (int index = 0; index < particles.fieldCount(); index++) {
      Field field = particles.field(index);
      if (pass.outputs.has(Slots.of(field))) {
        setUp(field, pass.outputs.get(Slots.of(field)), first);
      }
    }
    pass.outputs.discard();
  }

  private void setUp(Field field, double[] values, int first) {
    for (int row = first; row < particles.count(); row++) {
      try {
        scene.setUp(field, row, values[row]);
      } catch (MoteException refused) {
        throw new ParticleFault(particles.id(row), refused);
      }
    }
  }
}
