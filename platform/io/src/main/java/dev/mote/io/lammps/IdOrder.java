package dev.mote.io.lammps;

import dev.mote.api.plugin.Source;
import dev.mote.io.text.TextLines;
import java.util.Arrays;

/** Puts atoms in order of id. LAMMPS lists them as its processors happen to hold them. */
final class IdOrder {
  private final double[] sorted;

  /** The file's row for each place in the order. */
  private final int[] rows;

  private final boolean inOrder;

  /** Takes each row's id and line, and refuses an id that comes twice. */
  IdOrder(double[] ids, double[] lines, Source source) {
    sorted = ids.clone();
    Arrays.sort(sorted);
    rows = new int[ids.length];
    Arrays.fill(rows, -1);
    inOrder = Arrays.equals(ids, sorted);
    for (int row = 0; row < ids.length; row++) {
      if (ids[row] == 0 && hasIds()) {
        throw source.error((long) lines[row], "an atom's id must be 1 or more, unless all are 0");
      }
      boolean repeats = hasIds() && row > 0 && ids[row] == ids[row - 1];
      int place = inOrder ? (repeats ? row - 1 : row) : placeOf(ids[row]);
      if (rows[place] >= 0) {
        throw source.error(
            (long) lines[row],
            "the id "
                + (long) ids[row]
                + " is taken by the atom on line "
                + (long) lines[rows[place]]);
      }
      rows[place] = row;
    }
  }

  /** False if all ids are 0. The atoms then keep the file's order. */
  boolean hasIds() {
    return sorted.length == 0 || sorted[sorted.length - 1] > 0;
  }

  /** Below 0 if no atom has this id. */
  int placeOf(double id) {
    return Arrays.binarySearch(sorted, id);
  }

  /** The place of the atom that a word names. */
  int placeOf(TextLines lines, int word) {
    long id = LammpsSyntax.id(lines, word);
    int place = placeOf((double) id);
    if (place < 0 || id == 0) {
      throw lines.error("there is no atom with the id " + id);
    }
    return place;
  }

  double[] arrange(double[] column) {
    return inOrder ? column : Arrays.stream(rows).mapToDouble(row -> column[row]).toArray();
  }
}
