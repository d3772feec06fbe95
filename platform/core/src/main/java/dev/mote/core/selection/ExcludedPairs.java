package dev.mote.core.selection;

import dev.mote.api.Exclusion;
import dev.mote.api.Field;
import dev.mote.core.model.WorldState;
import dev.mote.core.neighbours.EntryLists;
import dev.mote.core.parallel.Workers;
import dev.mote.core.topology.LinkPaths;
import dev.mote.kernel.call.EntrySlots;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Takes the pairs that a stage excludes out of its lists, so that its callback never meets them,
 * and gives the others their weights.
 */
final class ExcludedPairs implements Workers.Task {
  private final WorldState state;
  private final Exclusion exclusion;
  private final int depth;
  private final boolean scales;

  /** By the number of links between the two, with 0 for further apart. */
  private final double[] weights = {1, 1, 1, 1};

  private final EntryLists lists;
  private @Nullable LinkPaths paths;
  private double[] ids = {};
  private double[] entryWeights = {};

  ExcludedPairs(WorldState state, Exclusion exclusion, EntryLists lists) {
    this.state = state;
    this.exclusion = exclusion;
    this.lists = lists;
    depth = exclusion.depth();
    scales = exclusion.scales();
    for (int apart = 1; apart <= depth; apart++) {
      weights[apart] = exclusion.weight(apart);
    }
  }

  /** Looks at the links, and returns whether they have changed. All ranks must ask. */
  boolean update() {
    LinkPaths before = paths;
    paths = state.links.paths(exclusion.links(), depth);
    return state.communicator.any(!paths.equals(before));
  }

  /** Call it on new lists, once the ghosts have their ids. */
  void filter() {
    ids = state.particles.read(Field.ID);
    if (scales) {
      entryWeights = lists.input(EntrySlots.WEIGHT);
      Arrays.fill(entryWeights, 0, lists.length(), 1);
    }
    int rows = state.particles.count();
    state.workers.run(rows, Workers.CHUNK, state.workers.pays(rows), this);
  }

  @Override
  public void run(int worker, int from, int to) {
    LinkPaths known = Objects.requireNonNull(paths);
    for (int row = from; row < to; row++) {
      int node = known.nodeOf((long) ids[row]);
      if (node >= 0) {
        filter(row, known, node);
      }
    }
    lists.trim(from, to);
  }

  private void filter(int row, LinkPaths known, int node) {
    int[] others = lists.blocks.rows;
    int first = lists.first(row);
    int end = lists.end(row);
    int kept = first;
    for (int entry = first; entry < end; entry += EntryLists.STRIDE) {
      int other = others[entry];
      double weight = weights[known.length(node, (long) ids[other])];
      others[entry] = row;
      if (weight != 0) {
        others[kept] = other;
        if (scales) {
          entryWeights[kept] = weight;
        }
        kept += EntryLists.STRIDE;
      }
    }
    lists.counts[row] = (kept - first) / EntryLists.STRIDE;
  }
}
