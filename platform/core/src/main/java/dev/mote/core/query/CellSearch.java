package dev.mote.core.query;

import static dev.mote.core.query.LinkedCells.ENTRY;
import static dev.mote.core.query.LinkedCells.ID;
import static dev.mote.core.query.LinkedCells.NODE;
import static dev.mote.core.query.LinkedCells.NONE;
import static dev.mote.core.query.LinkedCells.ROW;

import dev.mote.api.Box;

/** Searches the {@link LinkedCells} around a point. One object serves many searches in turn. */
final class CellSearch {
  /**
   * It gives up once it has looked at this many cells and particles, if few of those were found.
   */
  private static final int PATIENCE = 1024;

  private static final int MOST_FOR_EACH_FOUND = 16;

  /** The entries between two such decisions. */
  private static final int BATCH = 64;

  /** With fewer particles than this, the entries are likely to be in the cache. */
  private static final int CACHED_ROWS = 10_000;

  /** Of stretches, and of entries in each. */
  private static final int MOST_PREFETCHED = 64;

  private static final int DOUBLES_IN_CACHE_LINE = 8;

  private final LinkedCells cells;
  private final Matches found;
  private final int[] first = new int[3];
  private final int[] spans = {1, 1, 1};
  private double centreX;
  private double centreY;
  private double centreZ;

  /** Whether it reaches across the faces of an upright box. */
  private boolean crosses;

  private double radius;

  /** No match has a greater {@link #squared}. Infinite across the faces of a tilted box. */
  private double limit;

  private long seen;

  /** Kept so that the reads of {@link #prefetch} are not optimised away. */
  @SuppressWarnings("UnusedVariable")
  private double prefetched;

  CellSearch(LinkedCells cells, Matches found) {
    this.cells = cells;
    this.found = found;
  }

  boolean isOf(LinkedCells other) {
    return cells.equals(other);
  }

  /** Returns false if it gives up. */
  boolean run(Box box, PointProbe probe, double radius) {
    findCells(box, probe, radius);
    if (!scanAll()) {
      return false;
    }
    // Within an upright box, the squares have the bits of the probe's distances.
    measure(probe, probe.isPlain());
    return true;
  }

  private void findCells(Box box, PointProbe probe, double radius) {
    crosses = false;
    seen = 0;
    centreX = probe.inside(0);
    centreY = probe.inside(1);
    centreZ = box.dimensions() == 3 ? probe.inside(2) : 0;
    this.radius = radius;
    double reach = probe.generous(radius);
    limit = reach * reach;
    for (int axis = 0; axis < box.dimensions(); axis++) {
      double at = probe.upright(axis);
      double along = box.leans(axis) ? reach * box.size(axis) / box.width(axis) : reach;
      double low = cells.place(axis, at - along);
      double high = cells.place(axis, at + along);
      if (box.wraps(axis) && (at - along <= box.origin(axis) || at + along >= box.max(axis))) {
        first[axis] = (int) ((long) low & (cells.counts[axis] - 1));
        spans[axis] = (int) Math.min(high - low + 1, cells.counts[axis]);
        crosses = !box.isTilted();
        limit = crosses ? limit : Double.POSITIVE_INFINITY;
      } else {
        first[axis] = cells.clamp(axis, low);
        spans[axis] = cells.clamp(axis, high) - first[axis] + 1;
      }
    }
  }

  private boolean scanAll() {
    int end = Math.min(first[0] + spans[0], cells.counts[0]);
    int wrapped = first[0] + spans[0] - end;
    if (cells.rows > CACHED_ROWS && spans[1] * spans[2] <= MOST_PREFETCHED) {
      prefetch(end);
    }
    for (int z = 0; z < spans[2]; z++) {
      for (int y = 0; y < spans[1]; y++) {
        int line = line(y, z);
        if (!scan(line + first[0], line + end) || (wrapped > 0 && !scan(line, line + wrapped))) {
          return false;
        }
      }
    }
    return true;
  }

  /** The first cell of a line along x. The counts are powers of two. */
  private int line(int y, int z) {
    return (((first[2] + z) & (cells.counts[2] - 1)) * cells.counts[1]
            + ((first[1] + y) & (cells.counts[1] - 1)))
        * cells.counts[0];
  }

  /** Reads from every stretch before any is scanned, so that their cache misses overlap. */
  private void prefetch(int end) {
    int[] bounds = new int[2 * spans[1] * spans[2]];
    for (int z = 0, i = 0; z < spans[2]; z++) {
      for (int y = 0; y < spans[1]; y++) {
        bounds[i++] = cells.starts[line(y, z) + first[0]];
        bounds[i++] = cells.starts[line(y, z) + end];
      }
    }
    double sum = 0;
    for (int i = 0; i < bounds.length; i += 2) {
      int last = ENTRY * Math.min(bounds[i + 1], bounds[i] + MOST_PREFETCHED);
      for (int at = ENTRY * bounds[i]; at < last; at += DOUBLES_IN_CACHE_LINE) {
        sum += cells.entries[at];
      }
    }
    prefetched = sum;
  }

  /** Searches consecutive cells, and returns whether it is worth going on. */
  private boolean scan(int fromCell, int toCell) {
    int end = cells.starts[toCell];
    for (int from = cells.starts[fromCell]; from < end; from += BATCH) {
      int count = Math.min(BATCH, end - from);
      sift(from, from + count);
      if (givesUpAfter(count)) {
        return false;
      }
    }
    for (int cell = fromCell; cells.anyLinked && cell < toCell; cell++) {
      for (int entry = cells.heads[cell]; entry != NONE; entry = cells.nodes[NODE * entry]) {
        double squared = squared(entry);
        if (squared <= limit) {
          found.add(squared, 0, entry);
        }
        if (givesUpAfter(1)) {
          return false;
        }
      }
    }
    seen += toCell - fromCell;
    return true;
  }

  /**
   * Lists the entries of a stretch that are still there and within the limit, with their squares.
   */
  private void sift(int from, int to) {
    found.reserve(to - from);
    double[] squares = found.distances;
    int[] listed = found.rows;
    int size = found.size;
    // Squares order as their bits do, which gives a comparison with no branch to mispredict.
    long beyond = Double.doubleToRawLongBits(limit) + 1;
    for (int entry = from; entry < to; entry++) {
      double squared = squared(entry);
      squares[size] = squared;
      listed[size] = entry;
      long here = ~Double.doubleToRawLongBits(cells.entries[ENTRY * entry + ROW]);
      size += (int) (((Double.doubleToRawLongBits(squared) - beyond) & here) >>> 63);
    }
    found.size = size;
  }

  private double squared(int entry) {
    double dx = cells.entries[ENTRY * entry] - centreX;
    double dy = cells.entries[ENTRY * entry + 1] - centreY;
    double dz = cells.entries[ENTRY * entry + 2] - centreZ;
    if (crosses) {
      dx = shorter(dx, cells.periods[0]);
      dy = shorter(dy, cells.periods[1]);
      dz = shorter(dz, cells.periods[2]);
    }
    return dx * dx + dy * dy + dz * dz;
  }

  private static double shorter(double difference, double period) {
    return 2 * Math.abs(difference) > period ? period - Math.abs(difference) : difference;
  }

  /** Turns the listed entries into matches. */
  private void measure(PointProbe probe, boolean exact) {
    int size = 0;
    for (int i = 0; i < found.size; i++) {
      int at = ENTRY * found.rows[i];
      double distance = exact ? Math.sqrt(found.distances[i]) : probe.distance(cells.entries, at);
      int row = (int) cells.entries[at + ROW];
      found.distances[size] = distance;
      found.ids[size] = cells.entries[at + ID];
      found.rows[size] = Math.max(row, ~row);
      size += distance < radius ? 1 : 0;
    }
    found.size = size;
  }

  private boolean givesUpAfter(int more) {
    seen += more;
    return seen > PATIENCE
        && (limit == Double.POSITIVE_INFINITY
            ? radius < limit
            : seen > PATIENCE + (long) MOST_FOR_EACH_FOUND * found.size);
  }
}
