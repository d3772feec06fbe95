package dev.mote.core;

import dev.mote.api.Field;
import dev.mote.api.StageKind;
import dev.mote.core.particles.Limits;
import dev.mote.core.stages.Scene;

/** A particle that may be on any rank. All ranks use the handle at once, and its owner answers. */
final class SharedHandle extends Handle {
  SharedHandle(CoreWorld world, long id, int row) {
    super(world, id, row);
  }

  /** While a particle is being set up, every rank has a copy. */
  private boolean isEverywhere() {
    return world.dropped() || world.population().isSettingUp(id());
  }

  @Override
  public double get(Field field) {
    if (isEverywhere()) {
      return super.get(field);
    }
    world.scene().particles.require(field);
    Double value = world.readings().valueOf(id(), field);
    if (value == null) {
      throw removed();
    }
    return value;
  }

  @Override
  public void set(Field field, double value) {
    if (isEverywhere()) {
      super.set(field, value);
      return;
    }
    double old = get(field);
    Scene scene = writableScene(field);
    if (!scene.ignores(field)) {
      Limits.check(field, value);
    }
    if (find() >= 0) {
      write(field, old, value);
    }
  }

  @Override
  public void remove() {
    get(Field.ID);
    Scene scene = world.scene();
    if (scene.frozen) {
      throw StageKind.readOnly("particle " + id(), "remove it");
    }
    world.population().settle();
    int row = find();
    if (row >= 0) {
      scene.particles.remove(row);
    } else {
      scene.particles.setTotal(scene.particles.total() - 1);
    }
    scene.links.removeWhere(end -> end == id());
    scene.forcesStale = true;
  }

  @Override
  public boolean alive() {
    return isEverywhere() ? super.alive() : world.readings().valueOf(id(), Field.ID) != null;
  }
}
