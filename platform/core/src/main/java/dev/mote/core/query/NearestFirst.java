package dev.mote.core.query;

import java.util.Comparator;
import java.util.PriorityQueue;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Gives the particles in order of their distance from a probe, and looks no further than it must.
 */
final class NearestFirst implements Supplier<@Nullable Found> {
  private record Branch(double distance, int place, int node) {}

  private final Forest forest;
  private final DistanceProbe probe;
  private final double furthest;
  private final PriorityQueue<Branch> branches =
      new PriorityQueue<>(Comparator.comparingDouble(Branch::distance));
  private final PriorityQueue<Found> found = new PriorityQueue<>();

  NearestFirst(Forest forest, DistanceProbe probe, double furthest) {
    this.forest = forest;
    this.probe = probe;
    this.furthest = furthest;
    for (int place = 0; place < forest.size(); place++) {
      offer(place, 0);
    }
  }

  /** The next one, or null if none is left. */
  @Override
  public @Nullable Found get() {
    while (!branches.isEmpty()
        && (found.isEmpty() || branches.element().distance() <= found.element().distance())) {
      open(branches.remove());
    }
    return found.poll();
  }

  private void open(Branch branch) {
    KdTree tree = forest.tree(branch.place());
    int first = tree.first(branch.node());
    if (!tree.isLeaf(branch.node())) {
      offer(branch.place(), first);
      offer(branch.place(), first + 1);
      return;
    }
    for (int entry = first; entry < tree.end(branch.node()); entry++) {
      double distance = probe.toEntry(tree, entry);
      if (distance <= furthest && forest.holds(branch.place(), tree.rows[entry])) {
        found.add(new Found(distance, tree.id(entry), tree.rows[entry]));
      }
    }
  }

  private void offer(int place, int node) {
    double distance = probe.toNode(forest.tree(place), node);
    if (distance <= furthest) {
      branches.add(new Branch(distance, place, node));
    }
  }
}
