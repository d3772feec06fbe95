package dev.mote.core.domain;

import dev.mote.api.Field;
import dev.mote.core.particles.Particles;

/** The directory of a process that holds every particle. */
record LocalDirectory(Particles particles)
    implements Directory, Directory.PairEnds, Directory.Lookups {
  @Override
  public boolean exists(long id, int row) {
    return row >= 0;
  }

  @Override
  public double get(Field field, long id, int row) {
    if (row < 0) {
      throw Directory.removed(id);
    }
    return particles.get(field, row);
  }

  @Override
  public double[] column(Field field) {
    return particles.read(field);
  }

  @Override
  public void serve(int request, long first, long second) {}

  @Override
  public void beginSetUp(long id, boolean keep) {}

  @Override
  public void endSetUp() {}

  @Override
  public void remove(int[] rows, int length) {
    particles.rows.remove(rows, length);
  }

  @Override
  public void recount() {}

  @Override
  public boolean isGone(long id) {
    return particles.ids.rowOf((double) id) < 0;
  }

  @Override
  public void forgetRemovals() {}

  @Override
  public PairEnds newPairEnds() {
    return this;
  }

  @Override
  public void locate(long[] ids, int size, int length, int[] rows) {
    for (int end = 0; end < length; end++) {
      rows[end] = particles.ids.rowOf((double) ids[end]);
    }
  }

  @Override
  public double[] fetch(double[] column, double[] room) {
    return room;
  }

  @Override
  public Lookups newLookups() {
    return this;
  }

  @Override
  public int applyAsInt(double id) {
    return particles.ids.rowOf(id);
  }

  @Override
  public void run(int firstFreeRow, Runnable kernel) {
    kernel.run();
  }

  @Override
  public Particles fetchAll(int firstFreeRow) {
    return particles;
  }

  @Override
  public int firstRow() {
    return 0;
  }
}
