package dev.mote.core;

import dev.mote.api.Field;
import dev.mote.api.MoteException;
import dev.mote.api.Particle;
import dev.mote.api.Require;
import dev.mote.core.particles.IntList;
import dev.mote.core.particles.Limits;
import dev.mote.core.particles.Particles;
import dev.mote.core.stages.Scene;
import java.util.Map;
import java.util.function.ObjIntConsumer;

/** Adds particles by hand. A call that fails adds none. */
final class Population {
  /** Gives the new particle in a row its first values. */
  @FunctionalInterface
  interface Placement {
    void place(int row, int index);
  }

  private final CoreWorld world;
  private final Scene scene;
  private final Particles particles;

  private final IntList lastRow = new IntList();

  /** The id of a particle that every rank has for now, or 0. */
  private long settingUp;

  private boolean keeping;

  Population(CoreWorld world, Scene scene) {
    this.world = world;
    this.scene = scene;
    this.particles = scene.particles;
  }

  Particle add(Map<Field, Double> values) {
    values.keySet().forEach(particles::require);
    values.forEach((field, value) -> {
      if (!scene.ignores(field)) {
        Limits.check(field, value);
      }
    });
    long id = particles.nextId();
    add(
        1,
        (row, index) -> values.forEach((field, value) -> scene.setUp(field, row, value)),
        (particle, index) -> {});
    return world.handle(id, particles.count() - 1);
  }

  void add(long count, Placement placement, ObjIntConsumer<Particle> setUp) {
    particles.requireRoomFor(Require.notNegative("the count", (double) count));
    long firstId = particles.nextId();
    try {
      scene.crew.together(() -> fill(count, firstId, placement, setUp));
    } catch (RuntimeException | Error failure) {
      takeBack(firstId);
      if (failure instanceof OutOfMemoryError) {
        throw new MoteException(
            "out of memory while adding " + count + " particles", null, failure);
      }
      throw failure;
    }
  }

  /** Every rank sets up each particle, as the script may draw random numbers, and one keeps it. */
  private void fill(long count, long firstId, Placement placement, ObjIntConsumer<Particle> setUp) {
    particles.reserve(particles.count() + (int) Math.ceilDiv(count, scene.crew.size()) + 1);
    for (int index = 0; index < count; index++) {
      int row = world.scene().append();
      placement.place(row, index);
      long id = particles.id(row);
      if (scene.crew.isSplit()) {
        settingUp = id;
        keeping = keeps(index, count, firstId);
      }
      setUp.accept(world.handle(id, row), index);
      settle();
    }
  }

  /** Whether this rank gets one of the particles that are added in one call. */
  boolean keeps(int index, long count, long firstId) {
    int ranks = scene.crew.size();
    return ((long) index * ranks / count + firstId) % ranks == scene.crew.rank();
  }

  boolean isSettingUp(long id) {
    return id == settingUp;
  }

  /** Leaves the particle that is being set up, which is in the last row, to one rank. */
  void settle() {
    if (settingUp != 0 && !keeping) {
      lastRow.clear();
      lastRow.add(particles.count() - 1);
      particles.handOver(lastRow);
    }
    settingUp = 0;
  }

  private void takeBack(long firstId) {
    settle();
    long left = particles.nextId() - firstId;
    for (int row = particles.count() - 1; row >= 0 && left > 0; row--) {
      if (particles.id(row) >= firstId) {
        particles.remove(row);
        left--;
      }
    }
    particles.setNextId(firstId);
    if (scene.crew.isSplit()) {
      scene.recount();
      scene.links.removeWhere(id -> id >= firstId);
    }
    // The ids will be given out again, and must not bring these links back.
    scene.links.names().forEach(set -> scene.links.tidy(set, particles));
  }
}
