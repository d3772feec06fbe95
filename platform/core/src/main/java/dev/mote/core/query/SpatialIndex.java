package dev.mote.core.query;

import dev.mote.api.Box;
import dev.mote.core.particles.Particles;
import java.util.ArrayList;
import java.util.List;

/** The searches behind the queries. Several threads may search at once, while nothing changes. */
public final class SpatialIndex {
  private final Particles particles;
  private final Forest forest;

  public SpatialIndex(Particles particles) {
    this.particles = particles;
    forest = new Forest(particles);
    particles.watch(forest);
  }

  /** Those closer than the radius, in order. */
  public List<Found> near(Box box, double[] point, double radius) {
    PointProbe probe = new PointProbe(box, point);
    List<Found> found = new ArrayList<>(24);
    List<Tree> trees = forest.trees();
    for (int place = 0; place < trees.size(); place++) {
      near(place, trees.get(place), 0, probe, radius, found);
    }
    found.sort(null);
    return found;
  }

  private void near(
      int place, Tree tree, int node, PointProbe probe, double radius, List<Found> found) {
    double limit = probe.roughLimit(radius);
    int first = tree.first(node);
    if (!tree.isLeaf(node)) {
      boolean left = !(probe.roughSquaredToNode(tree, first) > limit);
      boolean right = !(probe.roughSquaredToNode(tree, first + 1) > limit);
      if (left) {
        near(place, tree, first, probe, radius, found);
      }
      if (right) {
        near(place, tree, first + 1, probe, radius, found);
      }
      return;
    }
    for (int entry = first, end = tree.end(node); entry < end; entry++) {
      if (probe.roughSquaredToEntry(tree, entry) <= limit) {
        double distance = probe.toEntry(tree, entry);
        if (distance < radius && forest.holds(place, tree.rows[entry])) {
          found.add(new Found(distance, tree.id(entry), tree.rows[entry]));
        }
      }
    }
  }

  /** Those closer than the radius, one at a time. */
  public NearestFirst around(Box box, double[] point, double radius) {
    return new NearestFirst(forest, new PointProbe(box, point), Math.nextDown(radius));
  }

  /** Those whose spheres a ray meets within a length, one at a time. */
  public NearestFirst along(double[] start, double[] direction, double length) {
    return new NearestFirst(
        forest, new RayProbe(particles, start, direction), Math.min(length, Double.MAX_VALUE));
  }

  /** Those with {@code min <= position < max}, by id. */
  public List<Found> within(double[] min, double[] max) {
    List<Found> found = new ArrayList<>();
    List<Tree> trees = forest.trees();
    for (int place = 0; place < trees.size(); place++) {
      within(place, trees.get(place), 0, min, max, found);
    }
    found.sort(null);
    return found;
  }

  private void within(
      int place, Tree tree, int node, double[] min, double[] max, List<Found> found) {
    for (int axis = 0; axis < min.length; axis++) {
      if (tree.most(node, axis) < min[axis] || tree.least(node, axis) >= max[axis]) {
        return;
      }
    }
    if (!tree.isLeaf(node)) {
      within(place, tree, tree.first(node), min, max, found);
      within(place, tree, tree.first(node) + 1, min, max, found);
      return;
    }
    for (int entry = tree.first(node); entry < tree.end(node); entry++) {
      boolean inside = forest.holds(place, tree.rows[entry]);
      for (int axis = 0; axis < min.length; axis++) {
        inside &=
            tree.coordinate(entry, axis) >= min[axis] && tree.coordinate(entry, axis) < max[axis];
      }
      if (inside) {
        found.add(new Found(0, tree.id(entry), tree.rows[entry]));
      }
    }
  }
}
