package dev.mote.core.world;

import dev.mote.api.Field;
import dev.mote.api.MoteException;
import dev.mote.api.Particle;
import dev.mote.api.StageKind;
import dev.mote.core.geometry.Edges;
import dev.mote.core.model.WorldState;
import dev.mote.core.particles.Particles;

/**
 * A particle outside a stage: an id, and the row where it was last seen. Among ranks, all use it at
 * once and its owner answers.
 */
final class ParticleReference implements Particle {
  private final CoreWorld world;
  private final long id;
  private int row;

  ParticleReference(CoreWorld world, long id, int row) {
    this.world = world;
    this.id = id;
    this.row = row;
  }

  /** It throws if the particle is gone. */
  boolean belongsTo(CoreWorld other) {
    get(Field.ID);
    return world.equals(other);
  }

  /** Its row in this process, or −1. */
  private int find() {
    Particles particles = world.state().particles;
    int found = row;
    if (found < 0 || found >= particles.count() || particles.id(found) != id) {
      found = particles.ids.rowOf((double) id);
      row = found;
    }
    return found;
  }

  @Override
  public double get(Field field) {
    if (world.dropped()) {
      throw new MoteException("particle " + id + " is gone: a new world has replaced its world");
    }
    world.state().particles.fields.require(field);
    return world.state().directory.get(field, id, find());
  }

  @Override
  public void set(Field field, double value) {
    double old = get(field);
    WorldState state = world.state();
    if (state.guard.frozen()) {
      throw StageKind.readOnly("particle " + id, "write " + field.name());
    }
    StageKind.checkWriteByHand(field);
    state.setter.check(field, value);
    if (Double.compare(old, value) != 0 && !state.setter.ignores(field) && find() >= 0) {
      state.setter.set(field, row, value);
      state.particles.edits.noteByHand();
    }
  }

  @Override
  public void remove() {
    get(Field.ID);
    WorldState state = world.state();
    if (state.guard.frozen()) {
      throw StageKind.readOnly("particle " + id, "remove it");
    }
    state.directory.endSetUp();
    int[] rows = {find()};
    state.directory.remove(rows, rows[0] < 0 ? 0 : 1);
  }

  @Override
  public long id() {
    return id;
  }

  @Override
  public boolean alive() {
    return !world.dropped() && world.state().directory.exists(id, find());
  }

  @Override
  public double unwrapped(int axis) {
    double coordinate = get(Field.position(axis));
    return Edges.unwrapped(
        world.box(),
        axis,
        coordinate,
        get(Field.image(0)),
        get(Field.image(1)),
        get(Field.image(2)));
  }

  @Override
  public boolean outside() {
    boolean outside = false;
    for (int axis = 0; axis < 3; axis++) {
      double coordinate = get(Field.position(axis));
      outside |= axis < world.dimensions() && world.box().beyond(axis, coordinate);
    }
    return outside;
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof ParticleReference handle
        && handle.world.equals(world)
        && handle.id == id;
  }

  @Override
  public int hashCode() {
    return Long.hashCode(id);
  }

  @Override
  public String toString() {
    return "particle " + id;
  }
}
