package dev.mote.core.query;

import dev.mote.api.Box;
import dev.mote.core.particles.Particles;
import java.util.ArrayList;
import java.util.List;

/** The searches behind the queries. Several threads may search at once, while nothing changes. */
public final class SpatialIndex {
  private static final ThreadLocal<BallSearch> SEARCHES = ThreadLocal.withInitial(BallSearch::new);

  private final Particles particles;
  private final Forest forest;

  public SpatialIndex(Particles particles) {
    this.particles = particles;
    forest = new Forest(particles);
    particles.edits.watch(forest);
  }

  /** Those closer than the radius, in any order. */
  public List<Found> near(Box box, double[] point, double radius) {
    PointProbe probe = new PointProbe(box, point);
    BallSearch search = SEARCHES.get();
    List<Found> finds = new ArrayList<>();
    for (int place = 0; place < forest.size(); place++) {
      Entries among = place == 0 ? forest.cells() : forest.tree(place);
      if (!search.run(among, box, probe, radius)) {
        among = forest.tree(place);
        search.run(among, box, probe, radius);
      }
      for (int i = 0; i < search.length; i++) {
        int entry = search.entries[i];
        double distance = probe.toEntry(among, entry);
        if (distance < radius && forest.holds(place, among.rows[entry])) {
          finds.add(new Found(distance, among.id(entry), among.rows[entry]));
        }
      }
    }

    return finds;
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

  /** Those with {@code min <= position < max}, in any order. */
  public List<Found> within(double[] min, double[] max) {
    List<Found> found = new ArrayList<>();
    for (int place = 0; place < forest.size(); place++) {
      within(place, forest.tree(place), 0, min, max, found);
    }

    return found;
  }

  private void within(
      int place, KdTree tree, int node, double[] min, double[] max, List<Found> found) {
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
