package dev.mote.kernel.call;

import java.util.Arrays;

/** Rows that callbacks have emitted, in order of emission. It keeps its memory when cleared. */
public final class EmittedRows {
  private Output[] types = {};
  private int[] starts = {};
  private double[] values = {};
  private int size;
  private int length;

  /** Starts a row, whose values {@link #append} must then give. */
  public void begin(Output type, double particle) {
    if (size == starts.length) {
      starts = Arrays.copyOf(starts, Math.multiplyExact(size + 16, 2));
      types = Arrays.copyOf(types, starts.length);
    }
    types[size] = type;
    starts[size++] = length;
    append(particle);
  }

  public void append(double value) {
    if (length == values.length) {
      values = Arrays.copyOf(values, Math.multiplyExact(length + 32, 2));
    }
    values[length++] = value;
  }

  /** Moves all rows of another list to the end of this one. */
  public void takeAll(EmittedRows other) {
    for (int row = 0; row < other.size; row++) {
      begin(other.type(row), other.particle(row));
      for (int column = 0; column < other.type(row).width(); column++) {
        append(other.value(row, column));
      }
    }
    other.clear();
  }

  public void clear() {
    size = 0;
    length = 0;
  }

  public int size() {
    return size;
  }

  public Output type(int row) {
    return types[row];
  }

  /** The id of the particle that emitted a row. */
  public double particle(int row) {
    return values[starts[row]];
  }

  public double value(int row, int column) {
    return values[starts[row] + 1 + column];
  }
}
