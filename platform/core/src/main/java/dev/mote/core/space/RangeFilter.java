package dev.mote.core.space;

import dev.mote.kernel.Simd;
import java.util.Arrays;

/**
 * One block's candidates, as stretches of sites, and the choice of those within reach of any of its
 * particles. It works in floats with a margin for their rounding: a few too many do no harm.
 */
final class RangeFilter {
  /** How far the vector twin may read and write past the end. */
  static final int OVERRUN = 64;

  final Grid grid;

  /** The scaled x of the block's particles, then y, then z. A short block repeats its last. */
  final float[] own = new float[3 * Simd.WIDTH];

  float squaredReach;

  /** Each has its first site in the upper half, and the one after its last in the lower. */
  long[] stretches = new long[32];

  int stretchCount;
  int candidates;

  RangeFilter(Grid grid) {
    this.grid = grid;
  }

  void start(double[][] anchors, int from, int to, double reach) {
    float furthest = 1;
    for (int axis = 0; axis < grid.dimensions; axis++) {
      for (int lane = 0; lane < Simd.WIDTH; lane++) {
        float scaled = grid.scaled(axis, anchors[axis][Math.min(from + lane, to - 1)]);
        own[axis * Simd.WIDTH + lane] = scaled;
        furthest = Math.abs(scaled) > furthest ? Math.abs(scaled) : furthest;
      }
    }

    float generous = (float) grid.scaled(reach) + furthest * 0x1p-20f;
    squaredReach = generous * generous;
    stretchCount = 0;
    candidates = 0;
  }

  void add(int from, int to) {
    if (stretchCount == stretches.length) {
      stretches = Arrays.copyOf(stretches, 2 * stretchCount);
    }
    stretches[stretchCount++] = ((long) from << 32) | to;
    candidates += to - from;
  }

  /** Puts the stretches in order and joins those that overlap. */
  void merge() {
    Arrays.sort(stretches, 0, stretchCount);
    int count = stretchCount;
    stretchCount = 0;
    candidates = 0;
    for (int i = 0, covered = 0; i < count; i++) {
      int from = Math.max(covered, (int) (stretches[i] >>> 32));
      int to = (int) stretches[i];
      if (from < to) {
        add(from, to);
        covered = to;
      }
    }
  }

  /** Appends the chosen rows to a list, and returns its new length. */
  int select(int[] list, int length) {
    for (int i = 0; i < stretchCount; i++) {
      for (int site = (int) (stretches[i] >>> 32); site < (int) stretches[i]; site++) {
        list[length] = grid.rows[site];
        length += reaches(site) ? 1 : 0;
      }
    }
    return length;
  }

  private boolean reaches(int site) {
    float x = grid.coordinates[0][site];
    float y = grid.coordinates[1][site];
    float z = grid.dimensions == 3 ? grid.coordinates[2][site] : 0;
    int least = Integer.MAX_VALUE;
    for (int lane = 0; lane < Simd.WIDTH; lane++) {
      float dx = x - own[lane];
      float squared = plusSquare(dx * dx, y - own[Simd.WIDTH + lane]);
      squared = plusSquare(squared, z - own[2 * Simd.WIDTH + lane]);
      // Floats that are not negative order as their bits do, and an int minimum is one instruction.
      least = Math.min(least, Float.floatToRawIntBits(squared));
    }
    return least < Float.floatToRawIntBits(squaredReach);
  }

  private static float plusSquare(float sum, float value) {
    return Simd.FUSED ? Math.fma(value, value, sum) : sum + value * value;
  }
}
