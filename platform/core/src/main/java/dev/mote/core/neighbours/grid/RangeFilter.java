package dev.mote.core.neighbours.grid;

import dev.mote.core.parallel.Workers;
import dev.mote.kernel.call.Blocks;
import dev.mote.kernel.cpu.Simd;
import dev.mote.kernel.cpu.WarmUp;
import java.util.Arrays;

/**
 * The choice, among some blocks' candidates, of those within reach of any particle of their block.
 * It works in floats with a margin for their rounding: a few too many do no harm. Candidates wait
 * in pieces of one vector, so that a single loop with no branch runs over those of many blocks.
 */
public final class RangeFilter implements WarmUp.Loop {
  /** How far the vector twin may read and write past the end. */
  static final int OVERRUN = 64;

  /** The floats in a vector. */
  static final int PIECE = 2 * Blocks.WIDTH;

  private static final WarmUp WARM_UP = new WarmUp();
  private static final int PIECES_IN_A_PROBE = 4;

  /** What takes a piece to the next of its stretch. */
  private static final long NEXT_PIECE = ((long) PIECE << 32) - PIECE;

  final PencilGrid grid;
  private final boolean vector;

  /** The scaled x of the chunk's particles, then y, then z. A short block repeats its last. */
  final float[] own = new float[3 * Workers.CHUNK];

  float squaredReach;

  /** From the top: the first site in 32 bits, the block in 16, and how many sites follow. */
  long[] pieces = new long[OVERRUN];

  public int pieceCount;
  public int candidates;

  /** The chosen rows, and where each block's end. */
  public int[] list = {};

  int length;
  int[] ends = {};

  public RangeFilter(PencilGrid grid, boolean vector) {
    this.grid = grid;
    this.vector = vector && Simd.AVAILABLE;
  }

  /**
   * Starts the list of a chunk of rows, none of them further than {@code extent} along any axis.
   */
  public void start(double[][] anchors, int from, int to, double reach, double extent, int[] ends) {
    for (int axis = 0; axis < grid.dimensions; axis++) {
      int first = axis * Workers.CHUNK;
      int end = first + to - from;
      grid.scale(axis, anchors[axis], from, own, first, to - from);
      Arrays.fill(own, end, Math.ceilDiv(end, Blocks.WIDTH) * Blocks.WIDTH, own[end - 1]);
    }
    float generous = grid.scaled(reach) + Math.max(1, grid.scaled(extent)) * 0x1p-20f;
    squaredReach = generous * generous;
    this.ends = ends;
    length = 0;
    pieceCount = 0;
    candidates = 0;
  }

  /** The processor cannot foresee a stretch's length, so this writes four pieces whatever it is. */
  public void enqueue(Stretches stretches, int block) {
    int room = pieceCount + stretches.count + stretches.candidates / PIECE + 4;
    if (pieces.length < room) {
      pieces = Arrays.copyOf(pieces, 2 * room);
    }
    long[] queue = pieces;
    int count = pieceCount;
    for (int i = 0; i < stretches.count; i++) {
      int site = stretches.start(i);
      int end = stretches.end(i);
      do {
        int size = Math.min(end - site, 4 * PIECE);
        long piece = ((long) site << 32) | ((long) block << 16) | size;
        for (int k = 0; k < 4; k++) {
          queue[count + k] = piece + k * NEXT_PIECE;
        }
        count += (size + PIECE - 1) >>> Integer.numberOfTrailingZeros(PIECE);
        site += size;
      } while (site < end);
    }
    pieceCount = count;
    candidates += stretches.candidates;
  }

  /** Makes sure that the list has room for some more rows. */
  public void reserve(int more) {
    if (list.length < length + more + OVERRUN) {
      list = Arrays.copyOf(list, Math.multiplyExact(2, length + more + OVERRUN));
    }
  }

  /** Appends those of the waiting candidates that are chosen. */
  void flush() {
    reserve(candidates);
    if (vector) {
      WARM_UP.run(this, 0, pieceCount, PIECES_IN_A_PROBE);
    } else {
      run(false, 0, pieceCount);
    }
    pieceCount = 0;
    candidates = 0;
  }

  @Override
  public long work(int from, int to) {
    return (long) to - from;
  }

  @Override
  public void run(boolean byVector, int from, int to) {
    length = byVector ? VectorRangeFilter.select(this, from, to) : select(from, to);
  }

  private int select(int from, int to) {
    int next = length;
    for (int i = from; i < to; i++) {
      int first = (int) (pieces[i] >>> 32);
      int block = (int) pieces[i] >>> 16;
      int end = first + Math.min((char) pieces[i], PIECE);
      for (int site = first; site < end; site++) {
        list[next] = grid.rows[site];
        next += reaches(block * Blocks.WIDTH, site) ? 1 : 0;
      }
      ends[block] = next;
    }
    return next;
  }

  private boolean reaches(int firstLane, int site) {
    float x = grid.coordinates[0][site];
    float y = grid.coordinates[1][site];
    boolean solid = grid.dimensions == 3;
    float z = solid ? grid.coordinates[2][site] : 0;
    int least = Integer.MAX_VALUE;
    for (int i = 0; i < Blocks.WIDTH; i++) {
      int lane = firstLane + i;
      float dx = x - own[lane];
      float squared = plusSquare(dx * dx, y - own[Workers.CHUNK + lane]);
      squared = solid ? plusSquare(squared, z - own[2 * Workers.CHUNK + lane]) : squared;
      // Floats that are not negative order as their bits do, and an int minimum is one instruction.
      least = Math.min(least, Float.floatToRawIntBits(squared));
    }
    return least < Float.floatToRawIntBits(squaredReach);
  }

  private static float plusSquare(float sum, float value) {
    return Simd.FUSED ? Math.fma(value, value, sum) : sum + value * value;
  }
}
