package dev.mote.core.pass;

import dev.mote.api.Box;
import dev.mote.api.Field;
import dev.mote.core.domain.Directory;
import dev.mote.core.model.WorldState;
import dev.mote.core.parallel.Workers;
import dev.mote.core.topology.LinkSet;
import dev.mote.kernel.call.Iteration;
import dev.mote.kernel.call.Slots;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Gives each entry of some listed pairs its own copy of what a callback reads of q and of the link.
 */
final class PairCopies implements Workers.Task {
  private final WorldState state;
  private final ListedPairs pairs;
  private final Directory.PairEnds ends;
  private double[][] arrays = {};

  /** By slot: the values of the ends that are on other ranks. */
  private double[][] fetched = {};

  private double[][] inputs = {};
  private Iteration.Listed slots = new Iteration.Listed(0, List.of());
  private List<Field> fields = List.of();
  private @Nullable LinkSet links;

  PairCopies(WorldState state, ListedPairs pairs, Directory.PairEnds ends) {
    this.ends = ends;
    this.state = state;
    this.pairs = pairs;
  }

  void fill(
      double[][] inputs, Iteration.Listed slots, List<Field> fields, @Nullable LinkSet links) {
    this.inputs = inputs;
    this.slots = slots;
    this.fields = fields;
    this.links = links;
    if (arrays.length != inputs.length) {
      arrays = new double[inputs.length][0];
      fetched = new double[inputs.length][0];
    }
    for (int axis = 0; axis < state.box().dimensions(); axis++) {
      provideCopy(Slots.site(axis));
    }
    for (int i = 0; i < fields.size(); i++) {
      provideCopy(Slots.of(fields.get(i)));
    }
    for (int slot = slots.ownerSlot(); slot < inputs.length; slot++) {
      provide(slot);
    }
    state.workers.rows(pairs.entries, this);
  }

  private void provideCopy(int slot) {
    provide(slots.other(slot));
    fetched[slot] = ends.fetch(inputs[slot], fetched[slot]);
  }

  private void provide(int slot) {
    if (arrays[slot].length < pairs.entries) {
      arrays[slot] = new double[pairs.owners.length];
    }
    inputs[slot] = arrays[slot];
  }

  @Override
  public void run(int worker, int from, int to) {
    for (int axis = 0; axis < state.box().dimensions(); axis++) {
      copyOthers(Slots.site(axis), from, to);
    }
    toNearestImages(state.box(), from, to);
    for (int i = 0; i < fields.size(); i++) {
      copyOthers(Slots.of(fields.get(i)), from, to);
    }
    for (int entry = from; entry < to; entry++) {
      arrays[slots.ownerSlot()][entry] = pairs.owners[entry];
      arrays[slots.linkSlot()][entry] = pairs.tags[entry];
    }
    for (int number = 0; links != null && number < slots.numbers().size(); number++) {
      gather(links.column(number), pairs.tags, arrays[slots.numberSlot(number)], from, to);
    }
  }

  private void toNearestImages(Box box, int from, int to) {
    int last = box.dimensions() - 1;
    for (int entry = from; entry < to; entry++) {
      double dx = difference(0, entry);
      double dy = difference(1, entry);
      double dz = difference(last, entry);
      for (int axis = 0; axis <= last; axis++) {
        arrays[slots.other(Slots.site(axis))][entry] -= box.imageShift(axis, dx, dy, dz);
      }
    }
  }

  private double difference(int axis, int entry) {
    return arrays[slots.other(Slots.site(axis))][entry]
        - inputs[Slots.site(axis)][pairs.owners[entry]];
  }

  private void copyOthers(int slot, int from, int to) {
    double[] values = inputs[slot];
    double[] copies = arrays[slots.other(slot)];
    for (int entry = from; entry < to; entry++) {
      int other = pairs.others[entry];
      copies[entry] = other >= 0 ? values[other] : fetched[slot][~other];
    }
  }

  private static void gather(double[] values, int[] places, double[] copies, int from, int to) {
    for (int entry = from; entry < to; entry++) {
      copies[entry] = values[places[entry]];
    }
  }
}
