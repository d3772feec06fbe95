package dev.mote.core.selection;

import dev.mote.api.Box;
import dev.mote.api.Field;
import dev.mote.core.domain.Directory;
import dev.mote.core.model.WorldState;
import dev.mote.core.parallel.Workers;
import dev.mote.core.particles.Buffers;
import dev.mote.core.particles.Rows;
import dev.mote.core.state.Growth;
import dev.mote.core.topology.LinkSet;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The living links of a set that have an end on this rank, oldest first, and their arms: the
 * vectors from each end to the next, the short way round.
 */
final class LinkArms implements Workers.Task {
  private final WorldState state;
  private final String name;
  final int size;
  private final Directory.PairEnds ends;

  /** Their capacity is that of all the arrays with a value for each link. */
  final Buffers buffers = new Buffers();

  /** By arm and axis, with a value for each link. */
  final double[][][] arms;

  /** For each link, what {@code Iteration.EachLink} describes. */
  double[] numbers = {};

  double[] places = {};
  double[] counts = {};

  /**
   * For each end of each link. One on another rank is the complement of its place in {@link
   * #remote}.
   */
  int[] rows = {};

  int count;
  private long[] ids = {};
  private int[] livingPlaces = {};
  private int living;
  private final double[][] own = new double[3][0];
  private final double[][] remote = new double[3][0];
  private @Nullable LinkSet listed;
  private long edits;

  private long arrangement;

  LinkArms(WorldState state, String name, int size) {
    this.state = state;
    this.name = name;
    this.size = size;
    ends = state.directory.newPairEnds();
    arms = new double[size - 1][3][0];
  }

  LinkSet set() {
    return state.links.read(name, size);
  }

  /** Finds the present arms, and returns false if no rank has a link. It is collective. */
  boolean update() {
    LinkSet set = set();
    boolean changed = !set.equals(listed) || edits != set.edits();
    if (state.communicator.any(changed || arrangement != state.particles.edits.arrangement())) {
      if (state.communicator.any(changed || living < set.size() || state.links.mayDangle())) {
        list(set);
      }
      locate();
    }
    if (living == 0) {
      return false;
    }
    for (int axis = 0; axis < state.box().dimensions(); axis++) {
      own[axis] = state.particles.read(Field.position(axis));
      remote[axis] = ends.fetch(own[axis], remote[axis]);
    }
    state.workers.rows(count, this);
    return true;
  }

  /** Notes the ids of the living links, which outlast a new order of the particles. */
  private void list(LinkSet set) {
    makeRoom(set.size());
    living = 0;
    for (int link = 0; link < set.size(); link++) {
      if (set.alive(link)) {
        for (int end = 0; end < size; end++) {
          ids[size * living + end] = set.id(link, end);
        }
        livingPlaces[living++] = link;
      }
    }
    listed = set;
    edits = set.edits();
  }

  private void locate() {
    arrangement = state.particles.edits.arrangement();
    ends.locate(ids, size, size * living, rows);
    count = 0;
    for (int link = 0; link < living; link++) {
      boolean here = false;
      for (int end = 0; end < size; end++) {
        rows[size * count + end] = rows[size * link + end];
        here |= rows[size * link + end] >= 0;
      }
      numbers[count] = link + 1;
      places[count] = livingPlaces[link];
      counts[count] = rows[size * count] >= 0 ? 1 : 0;
      count += here ? 1 : 0;
    }
  }

  private void makeRoom(int links) {
    if (buffers.capacity() > links) {
      return;
    }
    int capacity = Rows.capacityFor(Growth.roomy(links));
    buffers.reset(capacity);
    ids = new long[Math.multiplyExact(size, capacity)];
    rows = new int[ids.length];
    livingPlaces = new int[capacity];
    numbers = new double[capacity];
    places = new double[capacity];
    counts = new double[capacity];
    for (double[][] arm : arms) {
      Arrays.setAll(arm, _ -> new double[capacity]);
    }
  }

  @Override
  public void run(int worker, int from, int to) {
    Box box = state.box();
    for (int arm = 0; arm < arms.length; arm++) {
      for (int axis = 0; axis < box.dimensions(); axis++) {
        subtract(arm, axis, from, to);
      }
      double[] x = arms[arm][0];
      double[] y = arms[arm][1];
      double[] z = arms[arm][2];
      double sure = surelyShortest(box);
      for (int link = from; link < to; link++) {
        double dx = x[link];
        double dy = y[link];
        double dz = z[link];
        if (dx * dx + dy * dy + dz * dz > sure) {
          for (int axis = 0; axis < box.dimensions(); axis++) {
            arms[arm][axis][link] = box.nearestImage(axis, dx, dy, dz);
          }
        }
      }
    }
  }

  private void subtract(int arm, int axis, int from, int to) {
    double[] here = own[axis];
    double[] away = remote[axis];
    double[] along = arms[arm][axis];
    for (int link = from; link < to; link++) {
      int tail = rows[size * link + arm];
      int head = rows[size * link + arm + 1];
      along[link] = (head >= 0 ? here[head] : away[~head]) - (tail >= 0 ? here[tail] : away[~tail]);
    }
  }

  /** A squared length up to which a vector is its own nearest image, whatever the tilt. */
  static double surelyShortest(Box box) {
    double least = Double.POSITIVE_INFINITY;
    for (int axis = 0; axis < box.dimensions(); axis++) {
      least = box.wraps(axis) ? Math.min(least, box.size(axis)) : least;
    }
    return least * least / 4;
  }
}
