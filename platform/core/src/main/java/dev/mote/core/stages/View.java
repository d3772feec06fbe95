package dev.mote.core.stages;

import dev.mote.api.Box;
import dev.mote.api.Field;
import dev.mote.api.Particle;
import dev.mote.api.StageKind;
import dev.mote.kernel.call.Slots;

/**
 * A particle as a callback sees it. One view moves from row to row, so that nothing is allocated.
 */
abstract sealed class View implements Particle permits OwnView, NeighbourView {
  final Pass pass;
  StageKind kind = StageKind.EACH;
  int row;

  View(Pass pass) {
    this.pass = pass;
  }

  void start(StageKind kind) {
    this.kind = kind;
  }

  /** The value in the columns, or as the callback has written it. */
  abstract double stored(int slot);

  int readableSlot(Field field) {
    pass.scene.particles.require(field);
    kind.checkRead(field);
    return Slots.of(field);
  }

  @Override
  public boolean alive() {
    return true;
  }

  @Override
  public double unwrapped(int axis) {
    double coordinate = stored(readableSlot(Field.position(axis)));
    return pass.scene.unwrapped(axis, coordinate, stored(Slots.of(Field.image(axis))));
  }

  @Override
  public boolean outside() {
    Box box = pass.scene.box();
    for (int axis = 0; axis < box.dimensions(); axis++) {
      if (box.beyond(axis, stored(readableSlot(Field.position(axis))))) {
        return true;
      }
    }
    return false;
  }
}
