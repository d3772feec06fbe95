package dev.mote.core.memory;

import dev.mote.api.Checkpoint;
import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * One stage's memory in a checkpoint.
 *
 * @param rows the records, each after the id of its particle
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
record SavedPairMemory(String stage, MemoryLayout layout, double[] rows) {
  private static final String ENTRY = "pairMemory";

  /** Writes nothing if nothing is remembered, so that an older mote can read the file. */
  static void save(List<SavedPairMemory> all, Checkpoint checkpoint) {
    List<SavedPairMemory> filled = all.stream().filter(one -> one.rows.length > 0).toList();
    if (!filled.isEmpty()) {
      checkpoint.putTexts(ENTRY, filled.stream().map(SavedPairMemory::stage).toList());
    }
    for (int index = 0; index < filled.size(); index++) {
      String entry = ENTRY + "." + index;
      MemoryLayout layout = filled.get(index).layout;
      checkpoint.putTexts(entry + ".names", layout.names());
      checkpoint.putNumbers(
          entry + ".initial", layout.initial().stream().mapToDouble(Double::doubleValue).toArray());
      checkpoint.putWholes(entry + ".walls", layout.walls() ? 1 : 0);
      checkpoint.putNumbers(entry + ".records", filled.get(index).rows);
    }
  }

  static List<SavedPairMemory> read(Checkpoint checkpoint) {
    List<String> stages = checkpoint.has(ENTRY) ? checkpoint.texts(ENTRY) : List.of();
    return IntStream.range(0, stages.size())
        .mapToObj(index -> read(stages.get(index), ENTRY + "." + index, checkpoint))
        .toList();
  }

  private static SavedPairMemory read(String stage, String entry, Checkpoint checkpoint) {
    List<String> names = checkpoint.texts(entry + ".names");
    MemoryLayout layout =
        new MemoryLayout(
            names,
            Arrays.stream(checkpoint.numbers(entry + ".initial", names.size())).boxed().toList(),
            checkpoint.wholes(entry + ".walls", 1)[0] != 0);
    double[] rows = checkpoint.numbers(entry + ".records");
    if (rows.length % (1 + layout.recordLength()) != 0) {
      throw Checkpoint.damaged(entry + ".records", "ends within a record");
    }
    return new SavedPairMemory(stage, layout, rows);
  }

  Map<Long, DoubleArrayList> byParticle() {
    Map<Long, DoubleArrayList> records = new HashMap<>();
    for (int start = 0; start < rows.length; start += 1 + layout.recordLength()) {
      DoubleArrayList own = records.computeIfAbsent((long) rows[start], _ -> new DoubleArrayList());
      own.addElements(own.size(), rows, start + 1, layout.recordLength());
    }
    return records;
  }
}
