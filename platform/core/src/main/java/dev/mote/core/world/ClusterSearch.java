package dev.mote.core.world;

import dev.mote.api.Clusters;
import dev.mote.api.Field;
import dev.mote.core.model.WorldState;
import dev.mote.core.parallel.Communicator;
import dev.mote.core.query.DisjointSets;
import it.unimi.dsi.fastutil.ints.IntArrays;
import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * Finds connected groups. All threads join the rows that are in range of each other, ghosts
 * included. The rows that share an id are then joined, which closes groups across wrapped edges and
 * between ranks.
 */
final class ClusterSearch {
  private ClusterSearch() {}

  static Clusters within(WorldState original, double range) {
    if (original.particles.rows.total() == 0) {
      return new Clusters(new int[0], new int[0]);
    }
    WorldState state = original.snapshot();
    NearRows near = new NearRows(state, range);
    int own = state.particles.count();
    int rows = own + state.domain.ghosts();
    DisjointSets sets = new DisjointSets(rows);
    NearRows.Visitor join = (row, other, _) -> sets.join(row, other);
    state.workers.rows(own, (_, from, to) -> near.visit(from, to, join));
    double[] ids = state.particles.read(Field.ID);
    double[] roots = new double[rows];
    Arrays.setAll(roots, row -> ids[sets.rootOf(row)]);
    Communicator ranks = state.communicator;
    return labelled(
        state, ranks.gather(ids, own), ranks.gather(ids, rows), ranks.gather(roots, rows));
  }

  /** Takes the ids of all particles, and pairs of ids that belong together. */
  private static Clusters labelled(
      WorldState state, double[] ids, double[] members, double[] roots) {
    int count = Math.toIntExact(state.particles.rows.total());
    int[] order = state.particles.ids.inOrder(ids, count);
    Long2IntOpenHashMap places = new Long2IntOpenHashMap(count);
    for (int place = 0; place < count; place++) {
      places.put((long) ids[order[place]], place);
    }
    DisjointSets sets = new DisjointSets(count);
    for (int i = 0; i < roots.length; i++) {
      sets.join(places.get((long) members[i]), places.get((long) roots[i]));
    }
    int[] labels = IntStream.range(0, count).map(sets::rootOf).toArray();
    int[] sizeOfRoot = new int[count];
    Arrays.stream(labels).forEach(root -> sizeOfRoot[root]++);
    int[] ranked = IntStream.range(0, count).filter(root -> sizeOfRoot[root] > 0).toArray();
    IntArrays.stableSort(ranked, (a, b) -> sizeOfRoot[b] - sizeOfRoot[a]);
    int[] labelOfRoot = new int[count];
    IntStream.range(0, ranked.length).forEach(label -> labelOfRoot[ranked[label]] = label);
    Arrays.setAll(labels, place -> labelOfRoot[labels[place]]);
    return new Clusters(Arrays.stream(ranked).map(root -> sizeOfRoot[root]).toArray(), labels);
  }
}
