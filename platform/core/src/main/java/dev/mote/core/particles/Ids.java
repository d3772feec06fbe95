package dev.mote.core.particles;

import dev.mote.api.Field;
import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.Arrays;

/** Gives out the particles' ids, and finds a row by one. */
public final class Ids {
  private final Particles particles;
  final IdIndex index;
  private long next = 1;

  Ids(Particles particles, IdIndex index) {
    this.particles = particles;
    this.index = index;
  }

  public long next() {
    return next;
  }

  public void setNext(long next) {
    this.next = next;
  }

  /** The first of this many consecutive ids. Every rank takes the same ones. */
  public long take(long count) {
    next += count;
    return next - count;
  }

  /** The row of the particle with this id, or −1. */
  public int rowOf(double id) {
    return index.find(id, particles.count);
  }

  /** Gives each row the id at its index. */
  public void renumber(double[] ids) {
    System.arraycopy(ids, 0, particles.write(Field.ID), 0, particles.count);
    index.invalidate();
    particles.edits.membership++;
  }

  /**
   * The places of some ids, in ascending order of those: by counting if they are dense, and else by
   * sorting.
   */
  public int[] inOrder(double[] ids, int count) {
    int[] places = new int[count];
    if (next > 4L * count) {
      Arrays.setAll(places, place -> place);
      IntArrays.quickSort(places, (a, b) -> Double.compare(ids[a], ids[b]));
      return places;
    }
    int[] placeAfter = new int[Math.toIntExact(next)];
    for (int place = 0; place < count; place++) {
      placeAfter[(int) ids[place]] = place + 1;
    }
    for (int id = 0, found = 0; found < count; id++) {
      if (placeAfter[id] != 0) {
        places[found++] = placeAfter[id] - 1;
      }
    }
    return places;
  }
}
