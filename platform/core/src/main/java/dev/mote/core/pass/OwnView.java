package dev.mote.core.pass;

import dev.mote.api.Field;
import dev.mote.kernel.call.Slots;

/** The particle p, which sees its own writes. */
final class OwnView extends ParticleView {
  /** For each slot: the input, until this thread first writes it, and then the output. */
  private double[][] arrays = {};

  /** A slot that reads as {@link #trial}, for a numerical derivative, or −1. */
  int varied = -1;

  double trial;

  OwnView(Pass pass) {
    super(pass);
  }

  void start() {
    if (arrays.length != pass.inputs.arrays.length) {
      arrays = new double[pass.inputs.arrays.length][];
    }
    System.arraycopy(pass.inputs.arrays, 0, arrays, 0, arrays.length);
  }

  @Override
  double stored(int slot) {
    return slot == varied ? trial : arrays[slot][row];
  }

  @SuppressWarnings("ReferenceEquality") // Which array it is, not what it holds.
  void store(int slot, double value) {
    if (arrays[slot] == pass.inputs.arrays[slot]) {
      arrays[slot] = pass.outputs.filled(slot);
    }
    arrays[slot][row] = value;
  }

  @Override
  public double get(Field field) {
    return stored(readableSlot(field));
  }

  @Override
  public void set(Field field, double value) {
    pass.state.particles.fields.require(field);
    kind.checkWrite(field);
    if (!pass.state.setter.ignores(field)) {
      store(Slots.of(field), value);
    }
  }

  @Override
  public void remove() {
    kind.checkRemove();
    store(Slots.REMOVED, 1);
  }
}
