package dev.mote.cluster.domain;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.stream.IntStream;

/**
 * Which rank has which part of space, by recursive bisection. No result depends on it, so a sample
 * of the particles is enough to place the cuts.
 */
public final class Regions {
  private static final double TOLERATED_EXCESS = 1.05;
  private static final double URGENT_EXCESS = 1.5;
  private static final int MIGRATIONS_BETWEEN_CUTS = 16;
  private static final int SAMPLES = 8192;
  private static final int FEWEST_SAMPLES_A_RANK = 64;

  /** A sample has three coordinates, and the number of particles that it stands for. */
  private static final int SAMPLE = 4;

  private final RankCommunicator communicator;

  /** By the first rank above a cut: the cut's axis and place. */
  private final int[] axes;

  private final double[] cuts;
  private final double[] low = new double[3];
  private final double[] high = new double[3];
  private int migrations = -1;

  public Regions(RankCommunicator communicator) {
    this.communicator = communicator;
    axes = new int[communicator.size()];
    cuts = new double[communicator.size()];
  }

  /** Cuts anew if the shares have become uneven. */
  void balance(double[][] points, int dimensions, int count, long total) {
    double excess =
        (double) communicator.max((long) count) / Math.ceil((double) total / communicator.size());
    boolean due = migrations >= MIGRATIONS_BETWEEN_CUTS && excess > TOLERATED_EXCESS;
    if (migrations++ >= 0 && !due && excess <= URGENT_EXCESS) {
      return;
    }
    migrations = 0;
    int taken = Math.min(count, Math.max(FEWEST_SAMPLES_A_RANK, SAMPLES / communicator.size()));
    double[] own = new double[SAMPLE * taken];
    for (int i = 0; i < taken; i++) {
      // Not evenly spaced, which could fall in step with a lattice.
      int row = (int) ((i + i * Math.E % 1) * count / taken);
      for (int axis = 0; axis < dimensions; axis++) {
        own[SAMPLE * i + axis] = points[axis][row];
      }
      own[SAMPLE * i + 3] = (double) count / taken;
    }
    double[] all = communicator.gather(own, own.length);
    Arrays.fill(low, Double.NEGATIVE_INFINITY);
    Arrays.fill(high, Double.POSITIVE_INFINITY);
    cut(
        IntStream.range(0, all.length / SAMPLE)
            .mapToObj(i -> Arrays.copyOfRange(all, SAMPLE * i, SAMPLE * (i + 1)))
            .toArray(double[][]::new),
        0,
        communicator.size());
  }

  private void cut(double[][] samples, int first, int end) {
    if (end - first == 1) {
      return;
    }
    int middle = (first + end) / 2;
    int axis = widest(samples);
    Arrays.sort(samples, Comparator.comparingDouble(sample -> sample[axis]));
    double wanted =
        Arrays.stream(samples).mapToDouble(sample -> sample[3]).sum()
            * (middle - first)
            / (end - first);
    int below = 0;
    for (double weight = 0; below < samples.length - 1 && weight < wanted; below++) {
      weight += samples[below][3];
    }
    axes[middle] = axis;
    cuts[middle] = samples.length == 0 ? 0 : samples[below][axis];
    if (communicator.rank() >= first && communicator.rank() < middle) {
      high[axis] = Math.min(high[axis], cuts[middle]);
    } else if (communicator.rank() >= middle && communicator.rank() < end) {
      low[axis] = Math.max(low[axis], cuts[middle]);
    }
    cut(Arrays.copyOfRange(samples, 0, below), first, middle);
    cut(Arrays.copyOfRange(samples, below, samples.length), middle, end);
  }

  /** Pencils run along x, so that axis is cut only if it is clearly the longest. */
  private static int widest(double[][] samples) {
    double[] widths = new double[3];
    Arrays.setAll(
        widths,
        axis -> {
          var along =
              Arrays.stream(samples).mapToDouble(sample -> sample[axis]).summaryStatistics();
          return (along.getMax() - along.getMin()) * (axis == 0 ? 0.8 : 1);
        });
    int across = widths[2] > widths[1] ? 2 : 1;
    return widths[0] > widths[across] ? 0 : across;
  }

  int ownerOf(double[] point) {
    int first = 0;
    for (int end = communicator.size(); end - first > 1; ) {
      int middle = (first + end) / 2;
      if (point[axes[middle]] < cuts[middle]) {
        end = middle;
      } else {
        first = middle;
      }
    }
    return first;
  }

  /** This rank's lower bound along an axis. */
  double low(int axis) {
    return low[axis];
  }

  /** Its upper bound, which belongs to the next. */
  double high(int axis) {
    return high[axis];
  }

  /** Lists the ranks whose regions may come within reach of a point. */
  void near(double[] point, double reach, IntArrayList found) {
    found.clear();
    near(point, reach, found, 0, communicator.size());
  }

  private void near(double[] point, double reach, IntArrayList found, int first, int end) {
    if (end - first == 1) {
      found.add(first);
      return;
    }
    int middle = (first + end) / 2;
    if (point[axes[middle]] - reach <= cuts[middle]) {
      near(point, reach, found, first, middle);
    }
    if (point[axes[middle]] + reach >= cuts[middle]) {
      near(point, reach, found, middle, end);
    }
  }
}
