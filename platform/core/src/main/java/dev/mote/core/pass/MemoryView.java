package dev.mote.core.pass;

import dev.mote.api.PairMemory;
import dev.mote.kernel.call.Effects;
import dev.mote.kernel.call.EntrySlots;
import dev.mote.kernel.call.NeighbourBlocks;
import java.util.List;

/** What p keeps about q, as a callback sees it. It works in the outputs of the present entry. */
final class MemoryView implements PairMemory {
  private static final int SLOT = EntrySlots.memory(0);

  private final Effects effects;
  private final double[] initial;
  private NeighbourBlocks blocks = NeighbourBlocks.NONE;
  private int entry;

  MemoryView(Effects effects) {
    this.effects = effects;
    initial = effects.memory().values().stream().mapToDouble(Double::doubleValue).toArray();
  }

  /** Moves to an entry, which forgets its numbers unless it is in range. */
  void moveTo(NeighbourBlocks lists, int place, boolean inRange) {
    blocks = lists;
    entry = place;
    for (int index = 0; index < initial.length; index++) {
      blocks.outputs[SLOT][output(index)] =
          inRange ? blocks.inputs[SLOT][index * blocks.inputPlane + entry] : initial[index];
    }
  }

  private int output(int index) {
    return index * blocks.outputPlane + entry;
  }

  @Override
  public List<String> names() {
    return List.copyOf(effects.memory().keySet());
  }

  @Override
  public double get(String name) {
    return blocks.outputs[SLOT][output(effects.memoryIndex(name))];
  }

  @Override
  public void set(String name, double value) {
    blocks.outputs[SLOT][output(effects.memoryIndex(name))] = value;
  }
}
