package dev.mote.core.stages;

import dev.mote.api.Columns;
import dev.mote.api.Field;
import dev.mote.api.MoteException;
import dev.mote.api.StageKind;
import dev.mote.core.parallel.Crew;
import dev.mote.core.parallel.Workers;
import dev.mote.core.particles.Limits;
import dev.mote.core.particles.Particles;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The columns, as an integrator or a stage over columns gets them. */
class ColumnAccess implements Columns {
  final Scene scene;
  final Particles particles;
  private final Map<String, Field> hidden = new HashMap<>();
  private final BitSet written = new BitSet();
  private final Workers.Task runRowTask = this::runRowTask;
  private RowTask rowTask = (_, _) -> {};
  private @Nullable DefinedStage borrower;
  private boolean splits;
  private StageKind kind = StageKind.MOVE;

  ColumnAccess(Scene scene) {
    this.scene = scene;
    this.particles = scene.particles;
  }

  /** Runs a stage's body, and then checks what it wrote. */
  final void runStage(DefinedStage stage, Consumer<Columns> body) {
    this.kind = stage.kind();
    lendTo(stage);
    written.clear();
    scene.frozen = true;
    body.accept(this);
    scene.frozen = false;
    checkWritten();
  }

  /** Notes whose code gets the columns next, which has yet to say that it can be split. */
  final void lendTo(@Nullable DefinedStage stage) {
    borrower = stage;
    splits = !scene.crew.isSplit();
  }

  @Override
  public final void allowSplit() {
    splits = true;
  }

  private void requireAllowed(Field field) {
    requireAllowed();
    particles.require(field);
  }

  private void requireAllowed() {
    if (!splits) {
      Owner owner = borrower == null ? null : borrower.owner;
      throw Crew.refusal(
          owner == null ? "this code" : "'" + owner.behaviour() + "'",
          "it needs the columns of all particles",
          null);
    }
  }

  /** Fails on a value that its field may not hold, and wraps the positions. */
  final void checkWritten() {
    scene.edges.wrap(scene.box());
    for (int index = written.nextSetBit(0); index >= 0; index = written.nextSetBit(index + 1)) {
      if (index < particles.fieldCount() && !particles.field(index).isPosition()) {
        Limits.checkAll(particles.field(index), particles, scene.strays);
      }
    }
    written.clear();
  }

  /** Says whether {@link #checkWritten} has yet to look at the velocities. */
  final void setVelocitiesUnchecked(boolean unchecked) {
    for (int axis = 0; axis < scene.box().dimensions(); axis++) {
      written.set(Field.velocity(axis).index(), unchecked);
    }
  }

  @Override
  public final Field hidden(String name) {
    Field field = hidden.get(name);
    // A failed step takes back the fields that it added.
    if (field == null || !particles.has(field)) {
      field = particles.addField("#" + name, 0);
      hidden.put(name, field);
    }
    return field;
  }

  @Override
  public final int rows() {
    requireAllowed();
    return particles.count();
  }

  @Override
  public final double[] read(Field field) {
    requireAllowed(field);
    return particles.read(field);
  }

  @Override
  public final double[] write(Field field) {
    return particles.write(changing(field));
  }

  @Override
  public final double[] overwrite(Field field) {
    return particles.overwrite(changing(field));
  }

  private Field changing(Field field) {
    requireAllowed(field);
    kind.checkWrite(field);
    if (scene.ignores(field)) {
      throw new MoteException("a 2D world has no column " + field.name() + " to write");
    }
    written.set(field.index());
    scene.forcesStale |= field.isPosition();
    return field;
  }

  @Override
  public final boolean isConstant(Field field) {
    particles.require(field);
    return particles.isConstant(field);
  }

  @Override
  public final void parallel(RowTask task) {
    rowTask = task;
    scene.workers.rows(particles.count(), runRowTask);
  }

  private void runRowTask(int worker, int from, int to) {
    scene.checkInterrupt();
    rowTask.run(from, to);
  }
}
