package dev.mote.kernel.call;

import dev.mote.api.Field;

/**
 * The particles as a kernel that takes turns reaches them. Every change happens at once. A row of
 * −1 stands for no particle.
 */
public interface LiveParticles {
  /**
   * Ends the last turn, and gives the row of the particle with the next; −1 if it has lost its
   * turn.
   */
  int beginTurn(double id);

  int rowOf(double id);

  boolean exists(int row);

  int count();

  /** NaN if it does not exist. */
  double get(int row, Field field);

  /** Returns false if the field may not hold the value. */
  boolean set(int row, Field field, double value);

  /** The same for the first values of a new particle. */
  boolean setUp(int row, Field field, double value);

  void remove(int row);

  int add();

  /** From the engine's stream. */
  double random(boolean gaussian);
}
