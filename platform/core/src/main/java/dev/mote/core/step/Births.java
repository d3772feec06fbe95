package dev.mote.core.step;

import dev.mote.api.Field;
import dev.mote.api.MoteException;
import dev.mote.core.model.WorldState;
import dev.mote.core.particles.ParticleFault;
import dev.mote.core.particles.Particles;
import dev.mote.core.state.Growth;
import dev.mote.kernel.call.EmittedRows;
import dev.mote.kernel.call.Output;
import it.unimi.dsi.fastutil.ints.IntArrays;
import it.unimi.dsi.fastutil.ints.IntComparator;
import java.util.Arrays;
import java.util.List;

/**
 * Adds the particles that a stage asked for, in order of parent's id and then of call, whichever
 * thread or rank took the request.
 */
final class Births {
  private final WorldState state;
  private final Particles particles;
  private final IntComparator byParent = this::compare;
  private EmittedRows requests = new EmittedRows();
  private int[] order = {};
  private double[] parents = {};

  Births(WorldState state) {
    this.state = state;
    particles = state.particles;
  }

  void add(EmittedRows emitted) {
    requests = emitted;
    if (order.length < emitted.size()) {
      order = new int[Growth.roomy(emitted.size())];
      parents = new double[order.length];
    }
    int count = 0;
    for (int row = 0; row < emitted.size(); row++) {
      if (emitted.type(row) instanceof Output.Birth) {
        order[count++] = row;
      }
    }
    if (!state.communicator.any(count > 0)) {
      return;
    }
    IntArrays.quickSort(order, 0, count, byParent);
    for (int i = 0; i < count; i++) {
      parents[i] = requests.particle(order[i]);
    }
    int first = particles.count();
    admit(count);
    for (int i = 0; i < count; i++) {
      setUp(first + i, order[i]);
    }
  }

  private int compare(int one, int other) {
    int sign = Double.compare(requests.particle(one), requests.particle(other));
    return sign != 0 ? sign : Integer.compare(one, other);
  }

  /** A child's id follows from its place among the requests of all ranks. */
  private void admit(int count) {
    double[] all = state.communicator.gather(parents, count);
    Arrays.sort(all);
    particles.rows.requireRoomFor(all.length);
    long total = particles.rows.total() + all.length;
    long firstId = particles.ids.take(all.length);
    particles.rows.prepare(count, firstId);
    for (int i = 0, place = 0; i < count; i++, place++) {
      while (all[place] < parents[i]) {
        place++;
      }
      particles.rows.setFree(Field.ID, particles.count() + i, (double) (firstId + place));
    }
    state.setter.admit(count);
    particles.rows.setTotal(total);
  }

  private void setUp(int row, int request) {
    List<Field> fields = ((Output.Birth) requests.type(request)).fields();
    try {
      for (int i = 0; i < fields.size(); i++) {
        state.setter.setUp(fields.get(i), row, requests.value(request, i));
      }
      state.setter.place(row);
    } catch (MoteException refused) {
      throw new ParticleFault(
          (long) requests.particle(request), "cannot add a particle: " + refused.getMessage());
    }
  }
}
