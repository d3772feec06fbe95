package dev.mote.kernel.call;

/**
 * The particles as a kernel that takes turns reaches them. Every change happens at once. A row of
 * −1 stands for no particle.
 */
public abstract class LiveParticles {
  /** By field: its values, if the kernel reads or has written them. */
  public double[][] columns = {};

  /** By row. Generated code reads both arrays, as {@link #get} does. */
  public boolean[] removed = {};

  public final boolean exists(int row) {
    return row >= 0 && !removed[row];
  }

  /** NaN if it does not exist. */
  public final double get(int row, int field) {
    return exists(row) ? columns[field][row] : Double.NaN;
  }

  /** Takes note of changes that a formula's own function may have made by hand. */
  public abstract void catchUp();

  /**
   * Ends the last turn, and gives the row of the particle with the next; −1 if it has lost its
   * turn.
   */
  public abstract int beginTurn();

  public abstract int rowOf(double id);

  public abstract int count();

  /** Returns false if the field may not hold the value. */
  public abstract boolean set(int row, int field, double value);

  /** The same for the first values of a new particle. */
  public abstract boolean setUp(int row, int field, double value);

  public abstract void remove(int row);

  public abstract int add();

  /** From the engine's stream. */
  public abstract double random(boolean gaussian);
}
