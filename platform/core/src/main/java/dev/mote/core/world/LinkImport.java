package dev.mote.core.world;

import dev.mote.api.Frame;
import dev.mote.api.MoteException;
import dev.mote.api.Point;
import dev.mote.api.Require;
import dev.mote.core.model.WorldState;
import dev.mote.core.topology.LinkSet;
import java.util.Map;
import java.util.function.IntToLongFunction;

/** Adds a frame's links: checked before its particles are added, and made after. */
record LinkImport(WorldState state, Frame frame) {
  void check() {
    for (Frame.LinkColumns links : frame.links()) {
      LinkSet.checkSetName(links.set());
      links.numbers().keySet().forEach(LinkSet::checkName);
      for (double rest : links.numbers().getOrDefault("rest", new double[0])) {
        Require.notNegative("rest", rest);
      }
      int[] ends = links.ends();
      for (int end = 0; end < ends.length; end++) {
        if (ends[end] < 0 || ends[end] >= frame.count() || ends[end] == ends[end ^ 1]) {
          throw new MoteException(
              "link " + (end / 2 + 1) + " of '" + links.set() + "' does not join two particles");
        }
      }
    }
  }

  /** Takes the id that the particle in each of the frame's rows has got. */
  void add(IntToLongFunction idOfRow) {

    for (Frame.LinkColumns links : frame.links()) {
      LinkSet set = state.links.write(links.set());
      for (int index = 0; index < links.ends().length / 2; index++) {
        long a = idOfRow.applyAsLong(links.ends()[2 * index]);
        long b = idOfRow.applyAsLong(links.ends()[2 * index + 1]);
        int link = set.add(a, b);
        set.set(link, "rest", state.box().distance(position(a), position(b)));
        for (Map.Entry<String, double[]> number : links.numbers().entrySet()) {
          set.set(link, number.getKey(), number.getValue()[index]);
        }
      }
    }
  }

  private double[] position(long id) {
    return Point.of(state.world.particle(id).orElseThrow()).in(state.box());
  }
}
