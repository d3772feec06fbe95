package dev.mote.core.world;

import dev.mote.api.Field;
import dev.mote.api.MoteException;
import dev.mote.api.Particle;
import dev.mote.api.Require;
import dev.mote.api.expr.Formula;
import dev.mote.core.model.WorldState;
import dev.mote.core.particles.Particles;
import dev.mote.core.turns.TurnPass;
import dev.mote.kernel.Kernel;
import java.util.Map;
import java.util.function.ObjIntConsumer;

/** Adds particles by hand. A call that fails adds none. */
final class ParticleAdder {
  /** Gives the new particle in a row its first values. */
  @FunctionalInterface
  interface Placement {
    void place(int row, int index);
  }

  /**
   * Below these counts, calling a function takes less time than compiling a kernel. The first
   * kernel of a process also has to load the compiler.
   */
  private static final int FEWEST_COMPILED_FIRST = 5_000;

  private static final int FEWEST_COMPILED = 500;

  private final CoreWorld world;
  private final WorldState state;
  private final Particles particles;

  ParticleAdder(CoreWorld world, WorldState state) {
    this.world = world;
    this.state = state;
    this.particles = state.particles;
  }

  Particle add(Map<Field, Double> values) {
    values.keySet().forEach(particles.fields::require);
    values.forEach(state.setter::check);
    long id = particles.ids.next();
    add(
        1,
        (row, index) -> values.forEach((field, value) -> state.setter.setUp(field, row, value)),
        (particle, index) -> {});
    return world.handle(id, particles.count() - 1);
  }

  void add(long count, Placement placement, ObjIntConsumer<Particle> setUp) {
    particles.rows.requireRoomFor(Require.notNegative("the count", (double) count));
    long firstId = particles.ids.next();
    try {
      state.communicator.together(() -> fill(count, firstId, placement, setUp));
    } catch (RuntimeException | Error failure) {
      takeBack(firstId);
      if (failure instanceof OutOfMemoryError) {
        throw new MoteException(
            "out of memory while adding " + count + " particles", null, failure);
      }
      throw failure;
    }
  }

  /**
   * Sets them up by a kernel if it can. If that fails, nothing has happened, and the function
   * starts from the first.
   */
  void add(long count, Placement placement, Formula formula, ObjIntConsumer<Particle> otherwise) {
    int fewest = Kernel.hasCompiledTurns() ? FEWEST_COMPILED : FEWEST_COMPILED_FIRST;
    TurnPass kernel = count < fewest ? null : TurnPass.settingUp(state, formula);
    if (kernel == null || !kernel.setUp(setUp -> add(count, placement, setUp))) {
      add(count, placement, otherwise);
    }
  }

  /** Every rank sets up each particle, as the script may draw random numbers, and one keeps it. */
  private void fill(long count, long firstId, Placement placement, ObjIntConsumer<Particle> setUp) {
    particles.rows.reserve(
        particles.count() + (int) Math.ceilDiv(count, state.communicator.size()) + 1);
    for (int index = 0; index < count; index++) {
      int row = world.state().setter.append();
      placement.place(row, index);
      long id = particles.id(row);
      state.directory.beginSetUp(id, keeps(index, count, firstId));
      setUp(id, row, index, setUp);
      state.directory.endSetUp();
    }
  }

  private void setUp(long id, int row, int index, ObjIntConsumer<Particle> setUp) {
    long outer = state.setter.hold(id);
    try {
      setUp.accept(world.handle(id, row), index);
    } finally {
      state.setter.hold(outer);
    }
    if (state.setter.isTilted()) {
      // The function may have moved it to another row, or removed it.
      int now =
          row < particles.count() && particles.id(row) == id
              ? row
              : particles.ids.rowOf((double) id);
      if (now >= 0) {
        state.setter.place(now);
      }
    }
  }

  /** Whether this rank gets one of the particles that are added in one call. */
  boolean keeps(int index, long count, long firstId) {
    int ranks = state.communicator.size();
    return ((long) index * ranks / count + firstId) % ranks == state.communicator.rank();
  }

  private void takeBack(long firstId) {
    state.directory.endSetUp();
    long left = particles.ids.next() - firstId;
    for (int row = particles.count() - 1; row >= 0 && left > 0; row--) {
      if (particles.id(row) >= firstId) {
        particles.rows.remove(new int[] {row}, 1);
        left--;
      }
    }
    particles.ids.setNext(firstId);
    state.directory.recount();
    // The ids will be given out again, and must not bring these links back.
    state.links.removeWhere(id -> id >= firstId);
    state.links.tidy();
  }
}
