package dev.mote.core.turns;

import dev.mote.api.Field;
import dev.mote.core.geometry.Edges;
import dev.mote.core.model.WorldState;
import dev.mote.core.particles.Particles;
import dev.mote.core.state.Growth;
import dev.mote.kernel.Program;
import dev.mote.kernel.call.LiveParticles;
import dev.mote.kernel.call.Workspace;
import java.util.Arrays;

/**
 * The particles during one run of a kernel that takes turns. Removed ones keep their rows until it
 * ends, since the kernel holds rows.
 */
final class TurnParticles extends LiveParticles {
  private final WorldState state;
  private final Particles particles;
  private final Workspace workspace;

  /** By field: whether it has been written, and its values from before that. */
  private boolean[] written = {};

  private double[][] before = {};

  /**
   * By field: the values that can go straight into its column, which are none until the first write
   * has counted as an edit of all rows. They need no refusal and no wrapping.
   */
  private double[] least = {};

  private double[] most = {};

  /** By field: whether the kernel reads it. */
  private boolean[] reads = {};

  /** By field: what stood for its column when that was last constant. */
  private double[][] constants = {};

  private final double[] newPoint = new double[3];

  /** The count of edits at which the columns were last known to be the particles' own. */
  private long edits;

  private int[] order = {};
  private int turn;
  private int removedCount;
  private boolean anyBorn;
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

  boolean isLeaving() {
    return leaving;
  }

  void begin(Program program) {
    int fields = particles.fields.count();
    if (written.length != fields) {
      reads = new boolean[fields];
      written = new boolean[fields];
      least = new double[fields];
      most = new double[fields];
      before = new double[fields][0];
      constants = new double[fields][0];
      columns = new double[fields][];
    }
    program.findLiveReads(reads);
    Arrays.fill(removed, false);
    Arrays.fill(written, false);
    Arrays.fill(least, Double.NaN);
    removedCount = 0;
    anyBorn = false;
    firstCount = particles.count();
    firstId = particles.ids.next();
    current = -1;
    leaving = false;
  }

  /** Takes the rows that have the next turns. */
  void queue(int[] rows) {
    order = rows;
    turn = 0;
    findColumns();
  }

  @Override
  public void catchUp() {
    if (edits != particles.edits.total()) {
      findColumns();
    }
  }

  private void findColumns() {
    for (int index = 0; index < columns.length; index++) {
      if (written[index] || reads[index]) {
        findColumn(particles.fields.get(index));
      }
    }
    if (removed.length < particles.count()) {
      removed = Arrays.copyOf(removed, particles.buffers.capacity());
    }
    edits = particles.edits.total();
  }

  private void findColumn(Field field) {
    int index = field.index();
    least[index] = Double.NaN;
    if (!particles.isConstant(field)) {
      columns[index] = particles.read(field);
      if (written[index] && !(field.isPosition() && state.setter.isTilted())) {
        bound(field);
      }
      return;
    }
    // Only a few constants are kept for all stages, and a kernel may read more.
    if (constants[index].length < particles.buffers.capacity()
        || Double.compare(constants[index][0], particles.get(field, 0)) != 0) {
      constants[index] = particles.read(field);
    }
    columns[index] = constants[index];
  }

  private void bound(Field field) {
    int index = field.index();
    int axis = index - Field.X.index();
    boolean wraps = field.isPosition() && state.box().wraps(axis);
    double lowest = index == Field.MASS.index() ? Double.MIN_VALUE : -Double.MAX_VALUE;
    least[index] = wraps ? state.box().origin(axis) : lowest;
    most[index] = wraps ? Math.nextDown(state.box().max(axis)) : Double.MAX_VALUE;
  }

  @Override
  public int beginTurn() {
    endTurn();
    int row = order[turn++];
    current = exists(row) && workspace.failedId == Double.POSITIVE_INFINITY ? row : -1;
    return current;
  }

  private void endTurn() {
    if (leaving) {
      mark(current);
    }
    leaving = false;
  }

  private void mark(int row) {
    removedCount += removed[row] ? 0 : 1;
    removed[row] = true;
  }

  @Override
  public int rowOf(double id) {
    int row = particles.ids.rowOf(id);
    return exists(row) ? row : -1;
  }

  @Override
  public int count() {
    return particles.count() - removedCount;
  }

  @Override
  public boolean set(int row, int index, double value) {
    if (!(value >= least[index] && value <= most[index] && exists(row))) {
      return holds(row, index, value) || change(row, particles.fields.get(index), value);
    }
    columns[index][row] = value;
    if (index <= Field.Z.index() || index == Field.RADIUS.index()) {
      state.index.rowChanged(row);
    }
    return true;
  }

  /** A copy of a particle mostly gets the values that it starts with. */
  private boolean holds(int row, int index, double value) {
    return reads[index]
        && exists(row)
        && Double.doubleToRawLongBits(columns[index][row]) == Double.doubleToRawLongBits(value);
  }

  private boolean change(int row, Field field, double value) {
    if (!exists(row) || !state.setter.allows(field, value)) {
      return false;
    }
    if (Double.compare(value, particles.get(field, row)) != 0 && !state.setter.ignores(field)) {
      prepareToWrite(field);
      state.setter.set(field, row, value);
      particles.edits.noteByHand();
      edits = particles.edits.total();
    }
    return true;
  }

  private void prepareToWrite(Field field) {
    if (!written[field.index()]) {
      keep(field);
      findColumns();
    }
  }

  /** Saves a column and those that change with it, and gives them arrays that may be written. */
  private void keep(Field field) {
    int index = field.index();
    if (written[index]) {
      return;
    }
    written[index] = true;
    if (before[index].length < firstCount) {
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
  public boolean setUp(int row, int index, double value) {
    boolean isPosition = index >= Field.X.index() && index <= Field.Z.index();
    return isPosition ? place(row, particles.fields.get(index), value) : set(row, index, value);
  }

  private boolean place(int row, Field field, double value) {
    if (!state.setter.isTilted() && !hasWrapped(row, field)) {
      return set(row, field.index(), value);
    }
    boolean allowed = state.setter.allows(field, value);
    if (allowed) {
      locate(row, field, value);
    }
    return allowed;
  }

  /** A new particle starts at 0, which a wrapped box need not contain. */
  private boolean hasWrapped(int row, Field position) {
    return particles.get(Field.image(position.index() - Field.X.index()), row) != 0;
  }

  private void locate(int row, Field position, double value) {
    prepareToWrite(position);
    state.setter.setUp(position, row, value);
    if (state.setter.isTilted()) {
      // No call marks the last coordinate, so all that are known are placed each time.
      newPoint[position.index() - Field.X.index()] = value;
      for (int axis = 0; axis < state.box().dimensions(); axis++) {
        state.setter.setUp(Field.position(axis), row, newPoint[axis]);
      }
      state.setter.place(row);
    }
    edits = particles.edits.total();
  }

  @Override
  public void remove(int row) {
    if (row == current) {
      leaving = true;
    } else if (row >= 0) {
      mark(row);
    }
  }

  @Override
  public int add() {
    Arrays.fill(newPoint, 0);
    int capacity = particles.buffers.capacity();
    if (!anyBorn) {
      Edges.POSITIONS.subList(0, state.box().dimensions()).forEach(this::keep);
    }
    int row = state.setter.append();
    state.setter.place(row);
    // The first birth has given an array to each column that a birth writes.
    if (!anyBorn || capacity != particles.buffers.capacity() || row >= removed.length) {
      findColumns();
    }
    anyBorn = true;
    edits = particles.edits.total();
    return row;
  }

  @Override
  public double random(boolean gaussian) {
    return gaussian ? state.engine.random().gaussian() : state.engine.random().uniform();
  }

  void commit() {
    endTurn();
    int[] rows = new int[removedCount];
    for (int row = particles.count() - 1, found = 0; found < rows.length; row--) {
      rows[found] = row;
      found += removed[row] ? 1 : 0;
    }
    removeRows(rows);
  }

  void abort() {
    int[] rows = new int[particles.count() - firstCount];
    Arrays.setAll(rows, i -> particles.count() - 1 - i);
    removeRows(rows);
    particles.ids.setNext(firstId);
    for (int index = 0; index < written.length; index++) {
      if (written[index]) {
        double[] column = particles.write(particles.fields.get(index));
        System.arraycopy(before[index], 0, column, 0, firstCount);
      }
    }
  }

  private void removeRows(int[] descending) {
    if (descending.length > 0) {
      state.directory.remove(descending, descending.length);
    }
  }
}
