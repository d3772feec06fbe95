package dev.mote.core.solids;

import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import it.unimi.dsi.fastutil.ints.IntArrayList;

/** The impulses that one thread has put on the obstacles, until {@link Solids#take} sums them. */
public final class Loads {
  /** Three parts of momentum, and three of angular momentum. */
  static final int PARTS = 6;

  /** For each term, its obstacle's number times {@link #PARTS}, plus the part. */
  final IntArrayList keys = new IntArrayList();

  final DoubleArrayList terms = new DoubleArrayList();

  /**
   * Adds an impulse on an obstacle, at an arm from its pivot. Each vector has 2 or 3 parts. A
   * negative number, which stands for an edge of the box, is ignored.
   */
  public void add(int solid, double[] arm, double[] impulse) {
    if (solid < 0) {
      return;
    }
    double armZ = arm.length > 2 ? arm[2] : 0;
    double impulseZ = impulse.length > 2 ? impulse[2] : 0;
    add(PARTS * solid, impulse[0]);
    add(PARTS * solid + 1, impulse[1]);
    add(PARTS * solid + 2, impulseZ);
    add(PARTS * solid + 3, arm[1] * impulseZ - armZ * impulse[1]);
    add(PARTS * solid + 4, armZ * impulse[0] - arm[0] * impulseZ);
    add(PARTS * solid + 5, arm[0] * impulse[1] - arm[1] * impulse[0]);
  }

  void add(int key, double term) {
    if (term != 0) {
      keys.add(key);
      terms.add(term);
    }
  }

  public void clear() {
    keys.clear();
    terms.clear();
  }
}
