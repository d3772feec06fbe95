package dev.mote.core.turns;

import dev.mote.api.Field;
import dev.mote.api.expr.Code;
import dev.mote.core.geometry.Edges;
import dev.mote.core.model.WorldState;
import dev.mote.core.particles.Particles;
import dev.mote.core.state.Growth;
import dev.mote.kernel.call.LiveParticles;
import dev.mote.kernel.call.Workspace;
import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.Arrays;
import java.util.BitSet;

/**
 * The particles during one run of a kernel that takes turns. Removed ones keep their rows until it
 * ends, since the kernel holds rows.
 */
final class TurnParticles implements LiveParticles, Code.Transaction {
  private final WorldState state;
  private final Particles particles;
  private final Workspace workspace;
  private final BitSet removed = new BitSet();

  /** By field: whether it has been written, and its values from before that. */
  private final BitSet written = new BitSet();

  private double[][] before = {};
  private final double[] newPoint = new double[3];
  private int firstCount;
  private long firstId;
  private int current = -1;

  /** A particle that removes itself can still be read until its turn ends. */
  private boolean leaving;

  TurnParticles(WorldState state, Workspace workspace) {
    this.state = state;
    this.workspace = workspace;
    particles = state.particles;
  }

  boolean isRemoved(int row) {
    return removed.get(row);
  }

  boolean isLeaving() {
    return leaving;
  }

  @Override
  public void begin() {
    removed.clear();
    written.clear();
    firstCount = particles.count();
    firstId = particles.ids.next();
    current = -1;
    leaving = false;
  }

  @Override
  public int beginTurn(double id) {
    endTurn();
    int last = particles.count() - 1;
    int row = particles.get(Field.ID, last) == id ? last : particles.ids.rowOf(id);
    current = exists(row) && workspace.failedId == Double.POSITIVE_INFINITY ? row : -1;
    return current;
  }

  private void endTurn() {
    if (leaving) {
      removed.set(current);
    }
    leaving = false;
  }

  @Override
  public int rowOf(double id) {
    int row = particles.ids.rowOf(id);
    return exists(row) ? row : -1;
  }

  @Override
  public boolean exists(int row) {
    return row >= 0 && !removed.get(row);
  }

  @Override
  public int count() {
    return particles.count() - removed.cardinality();
  }

  @Override
  public double get(int row, Field field) {
    return exists(row) ? particles.get(field, row) : Double.NaN;
  }

  @Override
  public boolean set(int row, Field field, double value) {
    if (!exists(row) || !state.setter.allows(field, value)) {
      return false;
    }
    if (Double.compare(value, particles.get(field, row)) != 0 && !state.setter.ignores(field)) {
      if (row < firstCount) {
        keep(field);
      }
      state.setter.set(field, row, value);
      particles.edits.noteByHand();
    }
    return true;
  }

  private void keep(Field field) {
    int index = field.index();
    if (written.get(index)) {
      return;
    }
    written.set(index);
    before = index < before.length ? before : Arrays.copyOf(before, particles.fields.count());
    if (before[index] == null || before[index].length < firstCount) {
      before[index] = new double[Growth.roomy(firstCount)];
    }
    System.arraycopy(particles.write(field), 0, before[index], 0, firstCount);
    if (field.isPosition() && state.box().wraps(index - Field.X.index())) {
      keep(Field.image(index - Field.X.index()));
    }
    if (field.isPosition() && state.setter.isTilted()) {
      Edges.POSITIONS.subList(0, state.box().dimensions()).forEach(this::keep);
    }
  }

  @Override
  public boolean setUp(int row, Field field, double value) {
    boolean allowed = state.setter.allows(field, value);
    if (allowed) {
      state.setter.setUp(field, row, value);
      if (field.isPosition() && state.setter.isTilted()) {
        // No call marks the last coordinate, so all that are known are placed each time.
        newPoint[field.index() - Field.X.index()] = value;
        for (int axis = 0; axis < state.box().dimensions(); axis++) {
          state.setter.setUp(Field.position(axis), row, newPoint[axis]);
        }
        state.setter.place(row);
      }
    }
    return allowed;
  }

  @Override
  public void remove(int row) {
    if (row == current) {
      leaving = true;
    } else if (row >= 0) {
      removed.set(row);
    }
  }

  @Override
  public int add() {
    Arrays.fill(newPoint, 0);
    int row = state.setter.append();
    state.setter.place(row);
    return row;
  }

  @Override
  public double random(boolean gaussian) {
    return gaussian ? state.engine.random().gaussian() : state.engine.random().uniform();
  }

  @Override
  public void commit() {
    endTurn();
    removeMarked();
  }

  @Override
  public void abort() {
    removed.clear();
    removed.set(firstCount, particles.count());
    removeMarked();
    particles.ids.setNext(firstId);
    written.stream()
        .forEach(index ->
            System.arraycopy(
                before[index], 0, particles.write(particles.fields.get(index)), 0, firstCount));
  }

  private void removeMarked() {
    if (!removed.isEmpty()) {
      int[] rows = IntArrays.reverse(removed.stream().toArray());
      state.directory.remove(rows, rows.length);
    }
  }
}
