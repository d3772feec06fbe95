package dev.mote.io.text;

import dev.mote.api.MoteException;
import java.util.Arrays;

/** Numbers whose memory grows as they are read, whatever count a header claims. */
public final class GrowingColumn {
  private double[] values = new double[8];
  private int size;

  public void add(double value) {
    if (size == values.length) {
      if (size >= TextLines.MOST_ROWS) {
        throw new MoteException("it has more than " + TextLines.MOST_ROWS + " rows");
      }
      values = Arrays.copyOf(values, Math.min(2 * size, TextLines.MOST_ROWS));
    }
    values[size++] = value;
  }

  public int size() {
    return size;
  }

  /** The numbers, in an array of their own. */
  public double[] toArray() {
    return Arrays.copyOf(values, size);
  }
}
