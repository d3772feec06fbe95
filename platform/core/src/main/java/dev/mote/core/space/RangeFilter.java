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

  private long[] spare = {};

  /**
   * The vector twin's pieces of the stretches: each one's first site, and the sites from there on.
   */
  int[] pieceStarts = {};

  int[] pieceSizes = {};

  int stretchCount;
  int candidates;

  RangeFilter(Grid grid) {
    this.grid = grid;
  }

  void start(double[][] anchors, int from, int to, double reach) {
    int furthestBits = Float.floatToRawIntBits(1);
    for (int lane = 0; lane < Simd.WIDTH; lane++) {
      int row = Math.min(from + lane, to - 1);
      furthestBits = Math.max(furthestBits, place(0, lane, anchors[0][row]));
      furthestBits = Math.max(furthestBits, place(1, lane, anchors[1][row]));
      if (grid.dimensions == 3) {
        furthestBits = Math.max(furthestBits, place(2, lane, anchors[2][row]));
      }
    }

    float furthest = Float.intBitsToFloat(furthestBits);
    float generous = (float) grid.scaled(reach) + furthest * 0x1p-20f;
    squaredReach = generous * generous;
    stretchCount = 0;
    candidates = 0;
  }

  /** Returns the bits of the scaled coordinate's size. */
  private int place(int axis, int lane, double coordinate) {
    float scaled = grid.scaled(axis, coordinate);
    own[axis * Simd.WIDTH + lane] = scaled;
    return Float.floatToRawIntBits(scaled) & Integer.MAX_VALUE;
  }

  static long stretch(int from, int to) {
    return ((long) from << 32) | to;
  }

  /** The stretches, with room for some more. */
  long[] roomFor(int more) {
    if (stretchCount + more > stretches.length) {
      stretches = Arrays.copyOf(stretches, 2 * (stretchCount + more));
    }
    return stretches;
  }

  void add(int from, int to) {
    roomFor(1)[stretchCount++] = stretch(from, to);
    candidates += to - from;
  }

  /** Makes one ordered run of stretches out of two, with no site in it twice. */
  void merge() {
    long[] runs = stretches;
    int count = stretchCount;
    stretches = spare;
    spare = runs;
    int split = 1;
    while (split < count && runs[split - 1] <= runs[split]) {
      split++;
    }
    stretchCount = 0;
    candidates = 0;
    for (int i = 0, a = 0, b = split, covered = 0; i < count; i++) {
      long next = b >= count || (a < split && runs[a] < runs[b]) ? runs[a++] : runs[b++];
      int from = Math.max(covered, (int) (next >>> 32));
      int to = (int) next;
      if (from < to) {
        add(from, to);
        covered = to;
      }
    }
  }

  void reservePieces(int pieces) {
    if (pieceStarts.length < pieces + OVERRUN) {
      pieceStarts = new int[2 * pieces + OVERRUN];
      pieceSizes = new int[2 * pieces + OVERRUN];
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
