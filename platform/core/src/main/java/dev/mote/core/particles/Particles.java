package dev.mote.core.particles;

import dev.mote.api.Field;
import dev.mote.api.MoteException;
import dev.mote.core.parallel.Workers;
import dev.mote.kernel.call.Blocks;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * All particles, a row each, in an order on which no result depends. Rows from {@link #count} on
 * are free for ghosts and for particles about to be added. Everything between {@link #begin} and
 * {@link #commit} can be rolled back.
 */
public final class Particles {
  public static final int MOST = 1 << 30;

  private final List<Column> columns = new ArrayList<>();
  private final Buffers buffers = new Buffers();
  private final UndoLog log = new UndoLog();
  private final Shuffle shuffle;
  private final Workers workers;
  private final IdIndex index;
  private final Edits edits = new Edits();
  private final IntList oneRow = new IntList();
  private final boolean share;
  private int count;

  /** The particles that other ranks hold. */
  private long elsewhere;

  private long nextId = 1;
  private long membership;

  private int savedCount;
  private long savedElsewhere;
  private int savedFields;
  private int savedCapacity;
  private long savedNextId;
  private long savedMembership;

  /** {@code share} says whether other ranks hold the rest of the world. */
  public Particles(Workers workers, boolean share) {
    this.workers = workers;
    this.share = share;
    shuffle = new Shuffle(workers, buffers);
    for (Field field : Field.BUILT_IN) {
      columns.add(
          new Column(field, field.equals(Field.MASS) ? 1 : field.equals(Field.RADIUS) ? 0.5 : 0));
    }
    index = new IdIndex(column(Field.ID));
    buffers.reset(Blocks.PADDING);
  }

  /** A separate copy, which can be reordered without touching the run. */
  public Particles copy() {
    Particles copy = new Particles(workers, share);
    copy.reserve(count + count / 4);
    copy.count = count;
    copy.elsewhere = elsewhere;
    copy.nextId = nextId;
    for (Column column : columns) {
      Column twin = copy.column(copy.addField(column.field.name(), column.initial));
      twin.constant = column.constant;
      if (column.values != null) {
        twin.values = Arrays.copyOf(column.values, copy.capacity());
      }
    }
    return copy;
  }

  public Edits edits() {
    return edits;
  }

  public int count() {
    return count;
  }

  public boolean isShare() {
    return share;
  }

  /** The count over all ranks. */
  public long total() {
    return count + elsewhere;
  }

  /** Takes note that particles have come or gone, on this rank or another. */
  public void setTotal(long total) {
    elsewhere = total - count;
    membership++;
  }

  /** No column's array is shorter than this. */
  public int capacity() {
    return buffers.capacity();
  }

  /** Changes whenever a particle is added or removed. */
  public long membership() {
    return membership;
  }

  public long nextId() {
    return nextId;
  }

  public void setNextId(long nextId) {
    this.nextId = nextId;
  }

  /** The first of this many consecutive ids. Every rank takes the same ones. */
  public long takeIds(long ids) {
    nextId += ids;
    return nextId - ids;
  }

  /** Gives each row the id at its index. */
  public void renumber(double[] ids) {
    System.arraycopy(ids, 0, write(Field.ID), 0, count);

    index.invalidate();
    membership++;
  }

  /** The number of fields, the hidden ones included. */
  public int fieldCount() {
    return columns.size();
  }

  public Field field(int index) {
    return columns.get(index).field;
  }

  /** Adds a field, or changes the value that new particles get in a known one. */
  public Field addField(String name, double initial) {
    for (int i = 0; i < columns.size(); i++) {
      if (field(i).name().equals(name)) {
        columns.get(i).initial = initial;
        return field(i);
      }
    }
    columns.add(new Column(new Field(name, columns.size()), initial));
    return columns.getLast().field;
  }

  /** Takes back the fields added last. */
  public void dropFieldsFrom(int first) {
    while (columns.size() > first) {
      columns.removeLast();
    }
  }

  public double initial(Field field) {
    return column(field).initial;
  }

  public boolean has(Field field) {
    return field.index() < columns.size() && field(field.index()).name().equals(field.name());
  }

  /** Refuses a field that is not one of these particles'. */
  public void require(Field field) {
    if (!has(field)) {
      throw new MoteException("the field '" + field.name() + "' belongs to another world");
    }
  }

  private Column column(Field field) {
    return columns.get(field.index());
  }

  public double get(Field field, int row) {
    return column(field).get(row);
  }

  public long id(int row) {
    return (long) get(Field.ID, row);
  }

  /** The row of the particle with this id, or −1. */
  public int rowOf(double id) {
    return index.find(id, count);
  }

  public void set(Field field, int row, double value) {
    Column column = column(field);
    edits.oneRow(field, row);
    double[] values = column.values;
    if (values == null && Double.compare(value, column.constant) == 0) {
      return;
    }
    if (values == null || (column.guarded && log.isLong(0, count))) {
      values = column.writable(buffers, Math.max(count, row + 1));
    } else if (column.guarded) {
      log.add(column, row);
    }
    values[row] = value;
  }

  public boolean isConstant(Field field) {
    return column(field).values == null;
  }

  /** The values. Only the free rows may be written, and not those of a constant column. */
  public double[] read(Field field) {
    Column column = column(field);
    return column.values == null ? buffers.filledWith(column.constant) : column.values;
  }

  public double[] write(Field field) {
    return edited(field).writable(buffers, count);
  }

  /** Like {@link #read}, but the free rows may always be written. */
  public double[] withFreeRows(Field field) {
    return isConstant(field) ? column(field).writable(buffers, count) : read(field);
  }

  /** Puts values in the first free rows. A constant column stays one if they agree with it. */
  public void setFreeRows(Field field, double[] values, int length) {
    setFreeRows(field, count, values, length);
  }

  private void setFreeRows(Field field, int firstRow, double[] values, int length) {
    boolean agree = isConstant(field);
    for (int i = 0; agree && i < length; i++) {
      agree = Double.compare(values[i], column(field).constant) == 0;
    }
    if (!agree) {
      System.arraycopy(values, 0, withFreeRows(field), firstRow, length);
    }
  }

  /** Puts whole particles in free rows, each given as the values of all fields. */
  public void setFreeRows(int firstRow, double[] values) {
    int fields = columns.size();
    double[] column = new double[values.length / fields];
    reserve(firstRow + column.length);
    for (int field = 0; field < fields; field++) {
      for (int k = 0; k < column.length; k++) {
        column[k] = values[k * fields + field];
      }
      setFreeRows(field(field), firstRow, column, column.length);
    }
  }

  /** Like {@link #write}, but the array may hold anything. */
  public double[] overwrite(Field field) {
    Column column = edited(field);
    if (column.values != null && !column.guarded) {
      return column.values;
    }
    double[] blank = buffers.take();
    replace(field, blank);
    return blank;
  }

  /** Gives every particle its value of one field in another too. */
  public void copy(Field source, Field target) {
    shuffle.copy(read(source), overwrite(target), count);
  }

  /** Gives every particle one value, at no cost for each. */
  public void fill(Field field, double value) {
    edited(field).replace(buffers, null, value);
  }

  /** An array as long as a column, to hand to {@link #replace} or {@link #giveBack}. */
  public double[] borrow() {
    return buffers.take();
  }

  public void giveBack(double[] buffer) {
    buffers.give(buffer);
  }

  public void replace(Field field, double[] borrowed) {
    edited(field).replace(buffers, borrowed, 0);
  }

  /** The column, of which any row may be about to change. */
  private Column edited(Field field) {
    edits.anyRow(field);
    return column(field);
  }

  /** Makes room for this many rows. Arrays from before the call are then out of date. */
  public void reserve(int rows) {
    if (rows + Blocks.PADDING > capacity()) {
      // A scene that is made all at once seldom grows further, but for its ghosts.
      resize(rows / 2 > capacity() ? rows + rows / 32 + 64 : IntList.roomy(rows));
    }
  }

  static int capacityFor(int rows) {
    return Math.ceilDiv(rows, Blocks.PADDING) * Blocks.PADDING + Blocks.PADDING;
  }

  /** Replaces all rows. Fields keep their places, since stages refer to them. */
  void adopt(List<Column> saved, int rows, long next, int capacity) {
    columns.forEach(column -> column.replace(buffers, null, column.initial));
    buffers.reset(capacity);
    for (Column column : saved) {
      column(addField(column.field.name(), column.initial))
          .replace(buffers, column.values, column.constant);
    }
    count = rows;
    nextId = next;
    membership++;
    edits.everything();
    index.invalidate();
  }

  private void resize(int rows) {
    int length = capacityFor(rows);
    buffers.reset(Math.min(length, capacity()));
    for (Column column : columns) {
      if (column.values != null) {
        column.values = Arrays.copyOf(column.values, length);
      }
    }
    buffers.reset(length);
  }

  /** Refuses to go beyond the most particles that a world holds. */
  public void requireRoomFor(double more) {
    if ((double) total() + more > MOST) {
      throw new MoteException("too many particles: a world holds at most 2^30");
    }
  }

  /** Sets up the next free rows as new particles, which {@link #admit} then adds. */
  public void prepare(int more, long firstId) {
    requireRoomFor(more);
    reserve(count + more);
    for (int i = 0; i < columns.size(); i++) {
      Column column = columns.get(i);
      boolean isId = i == Field.ID.index();
      if (column.values == null && !isId && Double.compare(column.constant, column.initial) == 0) {
        continue;
      }
      double[] values = column.values == null ? column.writable(buffers, count) : column.values;
      for (int k = 0; k < more; k++) {
        values[count + k] = isId ? (double) (firstId + k) : column.initial;
      }
    }
  }

  public void admit(int more) {
    for (int k = 0; k < more; k++) {
      index.added(count);
      edits.oneRow(Field.ID, count++);
    }
    membership++;
  }

  /** Removes a row by moving the last one into its place. */
  public void remove(int row) {
    oneRow.clear();
    oneRow.add(row);
    remove(oneRow);
  }

  /** Removes rows, which must descend. It goes a column at a time, so that cache misses overlap. */
  public void remove(IntList rows) {
    for (int k = 0; k < rows.size(); k++) {
      int last = count - 1 - k;
      index.removing(rows.get(k), last);
      // The last row becomes free, and later writes to free rows are not logged.
      set(Field.ID, last, get(Field.ID, last));
      set(Field.ID, rows.get(k), get(Field.ID, last));
    }
    for (int i = 0; i < columns.size(); i++) {
      if (i != Field.ID.index()) {
        // The watcher has heard of each row by its id.
        edits.oneRow(field(i), count - 1);
        columns.get(i).fillHoles(rows, count, buffers, log);
      }
    }
    count -= rows.size();
    membership += rows.size();
  }

  /** Removes rows, which must descend, whose particles live on in another rank. */
  public void handOver(IntList rows) {
    if (rows.size() > 0) {
      remove(rows);
      membership -= rows.size();
      elsewhere += rows.size();
    }
  }

  /** Adds particles from other ranks, given as for {@link #setFreeRows(int, double[])}. */
  public void takeOver(double[] values) {
    int more = values.length / columns.size();
    setFreeRows(count, values);
    admit(more);
    membership--;
    elsewhere -= more;
  }

  /** Call it before changing an array that {@link #reorder} was given. */
  public void returnOrder() {
    shuffle.returnOrder();
  }

  /**
   * Moves the particle in row {@code order[i]} to row i. It keeps the array until the step ends.
   */
  public void reorder(int[] order) {
    for (int i = 0; i < columns.size(); i++) {
      if (columns.get(i).values != null) {
        edits.anyRow(field(i));
      }
    }
    shuffle.reorder(columns, order, count, log);
    index.invalidate();
  }

  /** All rows, in order of id. */
  public int[] rowsById() {
    return IdIndex.rowsInOrder(read(Field.ID), count, nextId);
  }

  public void begin() {
    savedCount = count;
    savedElsewhere = elsewhere;
    savedFields = columns.size();
    savedCapacity = capacity();
    savedNextId = nextId;
    savedMembership = membership;
    for (int i = 0; i < savedFields; i++) {
      columns.get(i).guarded = true;
    }
  }

  public void commit() {
    for (int i = 0; i < columns.size(); i++) {
      columns.get(i).commit(buffers);
    }
    log.clear();
    shuffle.clear();
    buffers.endStep();
  }

  /**
   * Undoes everything since {@link #begin}. It allocates nothing, since memory may have run out.
   */
  public void rollBack() {
    buffers.reset(savedCapacity);
    dropFieldsFrom(savedFields);
    for (int i = 0; i < savedFields; i++) {
      columns.get(i).rollBack();
    }
    log.undo(columns, shuffle.logged());
    shuffle.undo();
    log.undo(columns, 0);
    count = savedCount;
    elsewhere = savedElsewhere;
    nextId = savedNextId;
    membership = savedMembership;
    edits.everything();
    index.invalidate();
  }
}
