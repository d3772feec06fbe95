package dev.mote.core.pass;

import dev.mote.api.Field;
import dev.mote.api.StageKind;
import dev.mote.kernel.call.EntrySlots;
import dev.mote.kernel.call.Slots;

/** The particle q, as the stage began and at its image nearest to p. */
final class NeighbourView extends ParticleView {
  private final ParticleView p;

  /** Its place in the lists. */
  int entry;

  NeighbourView(Pass pass, ParticleView p) {
    super(pass);
    this.p = p;
  }

  @Override
  double stored(int slot) {
    return pass.rule.iteration.isListed()
        ? ofEntry(EntrySlots.copy(slot))
        : pass.inputs.arrays[slot][row];
  }

  @Override
  public double get(Field field) {
    int slot = readableSlot(field);
    if (!field.isPosition() || pass.state.setter.ignores(field)) {
      return stored(slot);
    }
    int site = Slots.site(field.index() - Field.X.index());
    return stored(site) + (pass.inputs.arrays[slot][p.row] - pass.inputs.arrays[site][p.row]);
  }

  @Override
  public void set(Field field, double value) {
    throw StageKind.readOnly("q", "write q." + field.name());
  }

  @Override
  public void remove() {
    throw StageKind.readOnly("q", "remove q");
  }

  double ofEntry(int slot) {
    return pass.selection.blocks(p.row).inputs[slot][entry];
  }
}
