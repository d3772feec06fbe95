package dev.mote.api;

/**
 * The particles as one array for each field, with a row for each particle in no promised order.
 * Arrays may be longer than {@link #rows}. Ask for them on the stepping thread, and again after
 * anything that may reorder the particles.
 */
public interface Columns {
  /** Work on the rows from {@code from} up to {@code to}. */
  @FunctionalInterface
  interface RowTask {
    void run(int from, int to);
  }

  /**
   * Declares that the caller is right when the rows are only this process's share of the world, as
   * under MPI, where code that has not said so is refused. Such code takes totals from the {@link
   * World}, and makes the same calls on every process, whatever its rows hold.
   */
  void allowSplit();

  int rows();

  /** The hidden field of this name, made on first use with all values 0. */
  Field hidden(String name);

  /** The values, which must not be written. */
  double[] read(Field field);

  /** The values, to change in place. A failed step undoes the changes. */
  double[] write(Field field);

  /**
   * An array in which every row must be written, which saves the copy that {@link #write} may make.
   * Call {@link #read} first for the old values; the two may be one array.
   */
  double[] overwrite(Field field);

  /** Whether all rows are known to hold one value. */
  boolean isConstant(Field field);

  /**
   * The value of a column that {@link #isConstant}. It spares the array that {@link #read} would
   * fill.
   */
  default double constant(Field field) {
    return read(field)[0];
  }

  /**
   * Does what {@link World#deform} does, for an integrator or a stage that changes the box a little
   * on every step. Stored forces that held before still count as holding, so the step needs no
   * second evaluation. Ask for the columns again afterwards.
   */
  default void deform(Box box) {
    throw new UnsupportedOperationException("deform");
  }

  /** Does what {@link World#flip} does, and keeps the stored forces. */
  default void flip() {
    throw new UnsupportedOperationException("flip");
  }

  /**
   * The virial of the whole world, as {@link World#measure} defines it, for an integrator or a
   * stage that is not a force. While it is asked for on every step, it comes with the forces at
   * little cost. Otherwise the forces are evaluated anew, so ask for it before the columns.
   */
  default double virial() {
    throw new UnsupportedOperationException("virial");
  }

  /** The same for each axis, which is the diagonal of the tensor Σ r⊗F. It costs a little more. */
  default double[] virialByAxis() {
    throw new UnsupportedOperationException("virialByAxis");
  }

  /** Runs a task over all rows, in parts, on as many threads as pay. */
  void parallel(RowTask task);
}
