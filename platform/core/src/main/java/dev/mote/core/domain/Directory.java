package dev.mote.core.domain;

import dev.mote.api.Field;
import dev.mote.api.MoteException;
import dev.mote.core.particles.Particles;
import java.util.function.DoubleToIntFunction;

/**
 * Reaches particles by id, on whichever rank they are. A row is that in this process, or −1. All
 * methods but {@link #isGone} are collective.
 */
public interface Directory {
  /** Requests from this number on are the directory's own, for {@link #serve}. */
  int FIRST_REQUEST = 100;

  /** The two ends of each of some pairs. */
  interface PairEnds {
    /**
     * Gives each end its row. An end on another rank gets a negative number: if its partner is
     * here, the complement of its place in what {@link #fetch} gives.
     */
    default void locate(long[] ids, int length, int[] rows) {
      locate(ids, 2, length, rows);
    }

    /** The same for links of any size, of which a rank needs all ends if it has one. */
    void locate(long[] ids, int size, int length, int[] rows);

    /** A column's values for the ends on other ranks, in the given array if that is long enough. */
    double[] fetch(double[] column, double[] room);
  }

  /** The particles that one stage's kernel looks up by id. */
  interface Lookups extends DoubleToIntFunction {
    /**
     * Runs a kernel until it has had every particle that it asked for. Copies go in the free rows
     * from the given one on.
     */
    void run(int firstFreeRow, Runnable kernel);

    /**
     * For a kernel that searches: makes every particle of the world readable until the next call,
     * and gives them all. Their rows among the kernel's inputs start at {@link #firstRow}.
     */
    Particles fetchAll(int firstFreeRow);

    int firstRow();
  }

  static MoteException removed(long id) {
    return new MoteException("particle " + id + " is gone: it has been removed");
  }

  boolean exists(long id, int row);

  /** It throws if the particle is gone. */
  double get(Field field, long id, int row);

  /** A field of all particles, in one order for all fields. */
  double[] column(Field field);

  /** Answers the first rank, while that reads alone. */
  void serve(int request, long first, long second);

  /**
   * Says that every rank has the particle in its last row, to set it up, and whether this one will
   * keep it.
   */
  void beginSetUp(long id, boolean keep);

  /** Leaves a particle that is being set up to one rank. */
  void endSetUp();

  /** Removes the first few of some rows, which must descend. */
  void remove(int[] rows, int length);

  /** Follows additions and removals that each rank has made by itself. */
  void recount();

  /** Whether a particle that existed at the last {@link #forgetRemovals} has been removed. */
  boolean isGone(long id);

  void forgetRemovals();

  PairEnds newPairEnds();

  Lookups newLookups();
}
