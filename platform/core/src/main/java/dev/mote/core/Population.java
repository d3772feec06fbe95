package dev.mote.core;

import dev.mote.api.Field;
import dev.mote.api.MoteException;
import dev.mote.api.Particle;
import dev.mote.api.Require;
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
    add(
        1,
        (row, index) -> values.forEach((field, value) -> scene.setUp(field, row, value)),
        (particle, index) -> {});
    return new Handle(world, particles.count() - 1);
  }

  void add(long count, Placement placement, ObjIntConsumer<Particle> setUp) {
    particles.requireRoomFor(Require.notNegative("the count", (double) count));
    long firstId = particles.nextId();
    try {
      particles.reserve(particles.count() + (int) count);
      for (int index = 0; index < count; index++) {
        int row = world.scene().append();
        placement.place(row, index);
        setUp.accept(new Handle(world, row), index);
      }
    } catch (RuntimeException | Error failure) {
      takeBack(firstId);
      if (failure instanceof OutOfMemoryError) {
        throw new MoteException(
            "out of memory while adding " + count + " particles", null, failure);
      }
      throw failure;
    }
  }

  private void takeBack(long firstId) {
    long left = particles.nextId() - firstId;
    for (int row = particles.count() - 1; row >= 0 && left > 0; row--) {
      if (particles.id(row) >= firstId) {
        particles.remove(row);
        left--;
      }
    }
    particles.setNextId(firstId);
    // The ids will be given out again, and must not bring these links back.
    scene.links.names().forEach(set -> scene.links.tidy(set, particles));
  }
}
