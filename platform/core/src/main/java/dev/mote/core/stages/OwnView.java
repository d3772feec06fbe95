package dev.mote.core.stages;

import dev.mote.api.Field;
import dev.mote.api.StageKind;
import dev.mote.kernel.call.Slots;

/** The particle p, which sees its own writes. */
final class OwnView extends View {
  /** For each slot: the input, until this thread first writes it, and then the output. */
  private double[][] arrays = {};

  OwnView(Pass pass) {
    super(pass);
  }

  @Override
  void start(StageKind kind) {
    super.start(kind);
    if (arrays.length != pass.inputs.arrays.length) {
      arrays = new double[pass.inputs.arrays.length][];
    }
    System.arraycopy(pass.inputs.arrays, 0, arrays, 0, arrays.length);
  }

  @Override
  double stored(int slot) {
    return arrays[slot][row];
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
    pass.scene.particles.require(field);
    kind.checkWrite(field);
    if (!pass.scene.ignores(field)) {
      store(Slots.of(field), value);
    }
  }

  @Override
  public void remove() {
    kind.checkRemove();
    store(Slots.REMOVED, 1);
  }
}
