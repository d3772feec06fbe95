package dev.mote.core.stages;

import dev.mote.api.Box;
import dev.mote.api.Field;
import dev.mote.core.links.LinkSet;
import dev.mote.core.parallel.Workers;
import dev.mote.core.space.ListedPairs;
import dev.mote.kernel.call.Iteration;
import dev.mote.kernel.call.Slots;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Gives each entry of some listed pairs its own copy of what a callback reads of q and of the link.
 */
final class PairCopies implements Workers.Task {
  private final Scene scene;
  private final ListedPairs pairs;
  private final @Nullable RemoteEnds remote;
  private double[][] arrays = {};

  /** By slot: the values of the ends that are on other ranks. */
  private double[][] fetched = {};

  private double[][] inputs = {};
  private Iteration.Listed slots = new Iteration.Listed(0, List.of());
  private List<Field> fields = List.of();
  private @Nullable LinkSet links;

  PairCopies(Scene scene, ListedPairs pairs, @Nullable RemoteEnds remote) {
    this.remote = remote;
    this.scene = scene;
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
    for (int axis = 0; axis < scene.box().dimensions(); axis++) {
      provideCopy(Slots.site(axis));
    }
    for (int i = 0; i < fields.size(); i++) {
      provideCopy(Slots.of(fields.get(i)));
    }
    for (int slot = slots.ownerSlot(); slot < inputs.length; slot++) {
      provide(slot);
    }
    scene.workers.rows(pairs.entries, this);
  }

  private void provideCopy(int slot) {
    provide(slots.other(slot));
    if (remote != null) {
      fetched[slot] = remote.fetch(inputs[slot], fetched[slot]);
    }
  }

  private void provide(int slot) {
    if (arrays[slot].length < pairs.entries) {
      arrays[slot] = new double[pairs.owners.length];
    }
    inputs[slot] = arrays[slot];
  }

  @Override
  public void run(int worker, int from, int to) {
    Box box = scene.box();
    for (int axis = 0; axis < box.dimensions(); axis++) {
      double[] x = inputs[Slots.site(axis)];
      double[] image = arrays[slots.other(Slots.site(axis))];
      copyOthers(Slots.site(axis), from, to);
      for (int entry = from; entry < to && box.wraps(axis); entry++) {
        image[entry] -=
            box.size(axis) * Math.rint((image[entry] - x[pairs.owners[entry]]) / box.size(axis));
      }
    }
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
