package dev.mote.core.query;

import dev.mote.api.Field;
import dev.mote.core.particles.Particles;
import it.unimi.dsi.fastutil.ints.IntArrayList;

/** Copies of some particles' positions and ids, in an order that keeps near ones together. */
abstract sealed class Entries permits UniformCells, KdTree {
  /** An entry is x, y, z and id. */
  static final int ENTRY = 4;

  final int[] rows;
  final double[] entries;

  Entries(int[] rows) {
    this.rows = rows;
    entries = new double[Math.multiplyExact(rows.length, ENTRY)];
  }

  /** Fills the entries from their rows. */
  final void copy(Particles particles) {
    for (int part = 0; part < ENTRY; part++) {
      Field field = part < 3 ? Field.position(part) : Field.ID;
      for (int entry = 0; entry < rows.length; entry++) {
        entries[entry * ENTRY + part] = particles.get(field, rows[entry]);
      }
    }
  }

  final double coordinate(int entry, int axis) {
    return entries[entry * ENTRY + axis];
  }

  final long id(int entry) {
    return (long) entries[entry * ENTRY + 3];
  }

  /**
   * Lists the start and end of each stretch that may have an entry between two corners. Returns
   * false if it gives up, because they would hold far too many.
   */
  abstract boolean listStretches(double[] low, double[] high, IntArrayList stretches);
}
