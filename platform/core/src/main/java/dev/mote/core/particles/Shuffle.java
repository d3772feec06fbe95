package dev.mote.core.particles;

import java.util.ArrayList;
import java.util.List;

/**
 * A step's first reordering, kept so that a failure can undo it. Columns that the step has done
 * little else to then need not keep their old arrays.
 */
final class Shuffle {
  private final List<Column> columns = new ArrayList<>();
  private int[] order = {};
  private int rows;
  private int logged;

  boolean isEmpty() {
    return columns.isEmpty();
  }

  /** Notes that the particle in row {@code order[i]} goes to row i, after the log's entries. */
  void begin(int[] order, int rows, UndoLog log) {
    if (this.order.length < rows) {
      this.order = new int[IntList.roomy(rows)];
    }
    System.arraycopy(order, 0, this.order, 0, rows);
    this.rows = rows;
    logged = log.size();
  }

  void add(Column column) {
    columns.add(column);
  }

  /** The size that the log had at the time. */
  int logged() {
    return isEmpty() ? 0 : logged;
  }

  /** Puts the rows back by swaps, which need no memory. */
  void undo() {
    for (int row = 0; row < rows && !isEmpty(); row++) {
      while (order[row] != row) {
        int home = order[row];
        for (int i = 0; i < columns.size(); i++) {
          columns.get(i).swap(row, home);
        }
        order[row] = order[home];
        order[home] = home;
      }
    }
    clear();
  }

  void clear() {
    columns.clear();
  }
}
