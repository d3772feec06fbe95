package dev.mote.core;

import dev.mote.api.Field;
import dev.mote.api.MoteException;
import dev.mote.api.Particle;
import dev.mote.api.StageKind;
import dev.mote.core.particles.Particles;
import dev.mote.core.stages.Scene;

/** A particle outside a stage: an id, and the row where it was last seen. */
sealed class Handle implements Particle permits SharedHandle {
  final CoreWorld world;
  private final long id;
  private int row;

  Handle(CoreWorld world, long id, int row) {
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
  final int find() {
    Particles particles = world.scene().particles;
    int found = row;
    if (found < 0 || found >= particles.count() || particles.id(found) != id) {
      found = particles.rowOf((double) id);
      row = found;
    }
    return found;
  }

  private int row() {
    if (world.dropped()) {
      throw new MoteException("particle " + id + " is gone: a new world has replaced its world");
    }
    int found = find();
    if (found < 0) {
      throw removed();
    }
    return found;
  }

  final MoteException removed() {
    return new MoteException("particle " + id + " is gone: it has been removed");
  }

  @Override
  public double get(Field field) {
    int at = row();
    world.scene().particles.require(field);
    return world.scene().particles.get(field, at);
  }

  @Override
  public void set(Field field, double value) {
    double old = get(field);
    writableScene(field);
    write(field, old, value);
  }

  /** Refuses a write that is not allowed now. */
  final Scene writableScene(Field field) {
    Scene scene = world.scene();
    if (scene.frozen) {
      throw StageKind.readOnly("particle " + id, "write " + field.name());
    }
    StageKind.checkWriteByHand(field);
    return scene;
  }

  /** The row must just have been found. */
  final void write(Field field, double old, double value) {
    Scene scene = world.scene();
    scene.set(field, row, value);
    scene.forcesStale |= Double.compare(old, scene.particles.get(field, row)) != 0;
  }

  @Override
  public void remove() {
    int at = row();
    Scene scene = world.scene();
    if (scene.frozen) {
      throw StageKind.readOnly("particle " + id, "remove it");
    }
    scene.particles.remove(at);
    scene.forcesStale = true;
  }

  @Override
  public long id() {
    return id;
  }

  @Override
  public boolean alive() {
    return !world.dropped() && find() >= 0;
  }

  @Override
  public double unwrapped(int axis) {
    return world.scene().unwrapped(axis, get(Field.position(axis)), get(Field.image(axis)));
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
    return other instanceof Handle handle && handle.world.equals(world) && handle.id == id;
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
