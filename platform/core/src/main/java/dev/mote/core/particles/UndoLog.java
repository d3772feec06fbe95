package dev.mote.core.particles;

import java.util.Arrays;
import java.util.List;
import java.util.Objects;

/** The old values of single cells, for steps that change too few of a column to copy it. */
final class UndoLog {
  private static final int ENTRY = 3;

  private double[] entries = new double[16 * ENTRY];
  private int length;

  int size() {
    return length / ENTRY;
  }

  /** Whether copying a column of so many rows is cheaper than more entries. */
  boolean isLong(long more, int rows) {
    return size() + more > 1024 + rows / 8;
  }

  void add(Column column, int row) {
    if (length == entries.length) {
      entries = Arrays.copyOf(entries, Math.multiplyExact(length, 2));
    }
    entries[length++] = column.field.index();
    entries[length++] = row;
    entries[length++] = column.get(row);
  }

  /** Puts back all but the first few values, once the columns have their old arrays again. */
  void undo(List<Column> columns, int kept) {
    for (; length > kept * ENTRY; length -= ENTRY) {
      double[] values = Objects.requireNonNull(columns.get((int) entries[length - 3]).values);
      values[(int) entries[length - 2]] = entries[length - 1];
    }
  }

  void clear() {
    length = 0;
  }
}
