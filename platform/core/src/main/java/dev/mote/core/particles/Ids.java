package dev.mote.core.particles;

import dev.mote.api.Field;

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
   * The places of some distinct ids, in ascending order of those. Unless they are very sparse, an
   * id's rank is the count of earlier bits in a set of them all.
   */
  public int[] inOrder(double[] ids, int count) {
    if (next / Long.SIZE > 2L * count) {
      return byDigits(ids, count);
    }
    long[] words = new long[Math.toIntExact(next / Long.SIZE + 1)];
    for (int place = 0; place < count; place++) {
      long id = (long) ids[place];
      words[(int) (id >> 6)] |= 1L << id;
    }
    int[] earlier = new int[words.length];
    for (int word = 1; word < words.length; word++) {
      earlier[word] = earlier[word - 1] + Long.bitCount(words[word - 1]);
    }
    int[] places = new int[count];
    for (int place = 0; place < count; place++) {
      long id = (long) ids[place];
      int word = (int) (id >> 6);
      places[earlier[word] + Long.bitCount(words[word] & ((1L << id) - 1))] = place;
    }
    return places;
  }

  /** A radix sort, from the lowest digit. A digit has about as many values as there are ids. */
  private int[] byDigits(double[] ids, int count) {
    int bits = Math.clamp(Integer.SIZE - Integer.numberOfLeadingZeros(count), 4, 11);
    int mask = (1 << bits) - 1;
    int[] places = new int[count];
    int[] sorted = new int[count];
    for (int place = 0; place < count; place++) {
      places[place] = place;
    }
    for (int shift = 0; next >>> shift > 0; shift += bits) {
      int[] starts = new int[mask + 2];
      for (int place = 0; place < count; place++) {
        starts[((int) ((long) ids[place] >>> shift) & mask) + 1]++;
      }
      for (int digit = 0; digit < mask; digit++) {
        starts[digit + 1] += starts[digit];
      }
      for (int place : places) {
        sorted[starts[(int) ((long) ids[place] >>> shift) & mask]++] = place;
      }
      int[] spare = places;
      places = sorted;
      sorted = spare;
    }
    return places;
  }
}
