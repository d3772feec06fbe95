package dev.mote.core.neighbours.grid;

import dev.mote.core.parallel.Workers;
import dev.mote.core.state.Growth;
import java.util.Arrays;

/**
 * Fills a {@link PencilGrid} in linear time: a counting sort into pencils, then a sort within each.
 */
public final class GridSort {
  private final PencilGrid grid;
  private final Workers workers;
  private final PencilSort[] pencilSorts;
  private final Workers.Task findBounds = this::findBounds;
  private final Workers.Task countBins = this::countBins;
  private final Workers.Task scatter = this::scatter;
  private final Workers.Task sortPencils = this::sortPencils;
  private final Workers.Task numberRows = this::numberRows;

  private double[][] anchors = {};
  private double[] ids = {};
  private int owned;
  private int sites;
  private int share;

  /** For each share of the sites: the least and most pencil along y, then z. */
  private final int[][] bounds;

  private final int[][] counts;
  private int bins;
  private int firstY;
  private int firstZ;
  private int spanY;

  /** The keys that occur, when they are too far apart to give every key between them a bin. */
  private long[] sparseKeys = {};

  private boolean sparse;
  private int[] binsThenOrder = {};
  private int[] binnedThenNewRows = {};

  public GridSort(PencilGrid grid, Workers workers) {
    this.grid = grid;
    this.workers = workers;
    bounds = new int[workers.threads()][4];
    counts = new int[workers.threads()][0];
    pencilSorts = new PencilSort[workers.threads()];
    Arrays.setAll(pencilSorts, worker -> new PencilSort(grid));
  }

  /** Sorts the first {@code sites} rows, of which those from {@code owned} on are ghosts. */
  public void sort(double[][] anchors, double[] ids, int owned, int sites) {
    this.anchors = anchors;
    this.ids = ids;
    this.owned = owned;
    this.sites = sites;
    if (binnedThenNewRows.length < sites) {
      binsThenOrder = new int[Growth.roomy(sites)];
      binnedThenNewRows = new int[Growth.roomy(sites)];
    }
    share = workers.pays(sites) ? Math.ceilDiv(sites, workers.threads()) : sites;
    workers.run(sites, share, true, findBounds);
    chooseBins();
    workers.run(sites, share, true, countBins);
    listPencils();
    workers.run(sites, share, true, scatter);
    int grain = (int) Math.max(1, (long) grid.pencils * Workers.CHUNK / sites);
    workers.run(grid.pencils, grain, workers.pays(sites), sortPencils);
    grid.firstRows[0] = 0;
    for (int pencil = 0; pencil < grid.pencils; pencil++) {
      grid.firstRows[pencil + 1] += grid.firstRows[pencil];
    }
    workers.run(grid.pencils, grain, workers.pays(sites), numberRows);
  }

  /** The old row of each particle, in the new order. */
  public int[] order() {
    return binsThenOrder;
  }

  /** The new row of each particle, in the old order. */
  public int[] newRows() {
    return binnedThenNewRows;
  }

  private int shares() {
    return Math.ceilDiv(sites, share);
  }

  private void findBounds(int worker, int from, int to) {
    for (int axis = 1; axis < grid.dimensions; axis++) {
      double[] values = anchors[axis];
      double least = values[from];
      double most = least;
      for (int row = from; row < to; row++) {
        least = values[row] < least ? values[row] : least;
        most = values[row] > most ? values[row] : most;
      }
      bounds[from / share][2 * axis - 2] = grid.pencilAt(axis, least);
      bounds[from / share][2 * axis - 1] = grid.pencilAt(axis, most);
    }
  }

  private void chooseBins() {
    int[] all = bounds[0];
    for (int other = 1; other < shares(); other++) {
      for (int i = 0; i < 4; i += 2) {
        all[i] = Math.min(all[i], bounds[other][i]);
        all[i + 1] = Math.max(all[i + 1], bounds[other][i + 1]);
      }
    }
    firstY = all[0];
    firstZ = all[2];
    spanY = all[1] - all[0] + 1;
    long span = (long) spanY * (all[3] - all[2] + 1);
    sparse = span > 1024 + sites / 2;
    bins = sparse ? listSparseKeys() : (int) span;
  }

  private int listSparseKeys() {
    if (sparseKeys.length < sites) {
      sparseKeys = new long[Growth.roomy(sites)];
    }
    // Rows are mostly still in order, so dropping repeats first leaves little to sort.
    int length = 0;
    for (int row = 0; row < sites; row++) {
      length = appendIfNew(length, PencilGrid.key(pencilY(row), pencilZ(row)));
    }
    Arrays.sort(sparseKeys, 0, length);
    int distinct = 0;
    for (int i = 0; i < length; i++) {
      distinct = appendIfNew(distinct, sparseKeys[i]);
    }
    return distinct;
  }

  private int appendIfNew(int length, long key) {
    if (length > 0 && sparseKeys[length - 1] == key) {
      return length;
    }
    sparseKeys[length] = key;
    return length + 1;
  }

  private int pencilY(int row) {
    return grid.pencilAt(1, anchors[1][row]);
  }

  private int pencilZ(int row) {
    return grid.dimensions == 3 ? grid.pencilAt(2, anchors[2][row]) : 0;
  }

  private void countBins(int worker, int from, int to) {
    if (counts[from / share].length < bins) {
      counts[from / share] = new int[Growth.roomy(bins)];
    }
    int[] count = counts[from / share];
    Arrays.fill(count, 0, bins, 0);
    if (sparse) {
      findSparseBins(from, to);
    } else {
      Arrays.fill(binsThenOrder, from, to, 0);
      grid.addPencils(1, anchors[1], firstY, 1, binsThenOrder, from, to);
      if (grid.dimensions == 3) {
        grid.addPencils(2, anchors[2], firstZ, spanY, binsThenOrder, from, to);
      }
    }
    for (int row = from; row < to; row++) {
      count[binsThenOrder[row]]++;
    }
  }

  private void findSparseBins(int from, int to) {
    int bin = 0;
    for (int row = from; row < to; row++) {
      long key = PencilGrid.key(pencilY(row), pencilZ(row));
      bin = sparseKeys[bin] == key ? bin : Arrays.binarySearch(sparseKeys, 0, bins, key);
      binsThenOrder[row] = bin;
    }
  }

  /** Turns the counts into the place where each share writes each bin. */
  private void listPencils() {
    grid.reservePencils(Math.min(bins, sites));
    int shares = shares();
    int pencils = 0;
    int next = 0;
    for (int bin = 0; bin < bins; bin++) {
      int first = next;
      for (int part = 0; part < shares; part++) {
        int count = counts[part][bin];
        counts[part][bin] = next;
        next += count;
      }
      if (next > first) {
        grid.keys[pencils] =
            sparse ? sparseKeys[bin] : PencilGrid.key(firstY + bin % spanY, firstZ + bin / spanY);
        grid.firstSites[pencils++] = first;
      }
    }
    grid.firstSites[pencils] = next;
    grid.pencils = pencils;
  }

  private void scatter(int worker, int from, int to) {
    int[] next = counts[from / share];
    for (int row = from; row < to; row++) {
      binnedThenNewRows[next[binsThenOrder[row]]++] = row;
    }
  }

  private void sortPencils(int worker, int from, int to) {
    for (int pencil = from; pencil < to; pencil++) {
      pencilSorts[worker].sort(pencil, binnedThenNewRows, anchors, ids);
      int particles = 0;
      for (int site = grid.firstSites[pencil]; site < grid.firstSites[pencil + 1]; site++) {
        particles += grid.rows[site] < owned ? 1 : 0;
      }
      grid.firstRows[pencil + 1] = particles;
    }
  }

  private void numberRows(int worker, int from, int to) {
    int next = grid.firstRows[from];
    int end = grid.firstSites[to];
    for (int site = grid.firstSites[from]; site < end; site++) {
      int old = grid.rows[site];
      if (old < owned) {
        binsThenOrder[next] = old;
        binnedThenNewRows[old] = next;
        grid.rows[site] = next++;
      }
    }
  }
}
