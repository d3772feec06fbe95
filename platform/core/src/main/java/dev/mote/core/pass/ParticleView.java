package dev.mote.core.pass;

import dev.mote.api.Box;
import dev.mote.api.Field;
import dev.mote.api.Particle;
import dev.mote.api.StageKind;
import dev.mote.core.geometry.Edges;
import dev.mote.kernel.call.Slots;

/**
 * A particle as a callback sees it. One view moves from row to row, so that nothing is allocated.
 */
abstract sealed class ParticleView implements Particle permits OwnView, NeighbourView {
  final Pass pass;
  final StageKind kind;
  int row;

  ParticleView(Pass pass) {
    this.pass = pass;
    kind = pass.rule.effects.kind();
  }

  /** The value in the columns, or as the callback has written it. */
  abstract double stored(int slot);

  int readableSlot(Field field) {
    pass.state.particles.fields.require(field);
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
    return Edges.unwrapped(pass.state.box(), axis, coordinate, image(0), image(1), image(2));
  }

  private double image(int axis) {
    return stored(Slots.of(Field.image(axis)));
  }

  @Override
  public boolean outside() {
    Box box = pass.state.box();
    for (int axis = 0; axis < box.dimensions(); axis++) {
      if (box.beyond(axis, stored(readableSlot(Field.position(axis))))) {
        return true;
      }
    }
    return false;
  }
}
