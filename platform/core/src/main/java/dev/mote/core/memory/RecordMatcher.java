package dev.mote.core.memory;

import dev.mote.core.neighbours.EntryLists;
import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;

/** One thread's search, among what a particle remembers, for the record of each of its entries. */
final class RecordMatcher {
  /** A wall whose normal has turned by more than 45° in one step is another wall. */
  private static final double LEAST_COSINE = Math.sqrt(0.5);

  private static final int MOST_SCANNED = 32;

  /** For each pair that the particle remembers: its key, and then its numbers. */
  final DoubleArrayList records = new DoubleArrayList();

  private final int length;
  private final MemoryLayout layout;
  private final Long2IntOpenHashMap byPartner = new Long2IntOpenHashMap();

  RecordMatcher(MemoryLayout layout) {
    this.layout = layout;
    length = layout.offset(true);
    byPartner.defaultReturnValue(-1);
  }

  /**
   * Ends a record that the caller has added. A blank one about a particle is dropped: in a small
   * wrapped box two images of a partner can be listed, and only one is in range.
   */
  void endRecord() {
    int start = records.size() - length;
    if (!layout.walls() && layout.isInitial(records.elements(), start + layout.keyLength())) {
      records.size(start);
    }
  }

  /** Copies the numbers of each record to its entry in a row's list, and drops the records. */
  void assign(EntryLists lists, int row, double[][] keys, MemoryValues values) {
    double[] all = records.elements();
    int first = lists.first(row);
    int end = records.isEmpty() ? first : lists.end(row);
    boolean indexed = !layout.walls() && records.size() > MOST_SCANNED * length;
    for (int record = 0; indexed && record < records.size(); record += length) {
      byPartner.put((long) all[record], record);
    }
    for (int entry = first; entry < end; entry += EntryLists.STRIDE) {
      int record =
          layout.walls()
              ? ofWall(keys, entry, first, end)
              : indexed ? byPartner.get((long) keys[0][entry]) : ofPartner(keys[0][entry]);
      for (int index = 0; record >= 0 && index < length - layout.keyLength(); index++) {
        values.numbers[values.start(index) + entry] = all[record + layout.keyLength() + index];
      }
    }
    for (int record = 0; indexed && record < records.size(); record += length) {
      byPartner.remove((long) all[record]);
    }
    records.clear();
  }

  private int ofPartner(double id) {
    double[] all = records.elements();
    for (int record = 0; record < records.size(); record += length) {
      if (all[record] == id) {
        return record;
      }
    }
    return -1;
  }

  /**
   * A surface has no id across its seams, so an entry and a record match if each is the other's
   * closest in direction.
   */
  private int ofWall(double[][] normals, int entry, int first, int end) {
    int best = -1;
    double cosine = LEAST_COSINE;
    for (int record = 0; record < records.size(); record += length) {
      if (cosine(record, normals, entry) > cosine) {
        best = record;
        cosine = cosine(record, normals, entry);
      }
    }
    for (int other = first; best >= 0 && other < end; other += EntryLists.STRIDE) {
      double rival = cosine(best, normals, other);
      if (rival > cosine || (rival == cosine && other < entry)) {
        return -1;
      }
    }
    return best;
  }

  private double cosine(int record, double[][] normals, int entry) {
    double[] all = records.elements();
    return all[record] * normals[0][entry]
        + all[record + 1] * normals[1][entry]
        + all[record + 2] * normals[2][entry];
  }
}
