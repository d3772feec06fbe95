package dev.mote.core.stages;

import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;

/** What behaviours keep besides their columns: named arrays, which a failed step puts back. */
public final class Memories {
  private static final class Memory {
    final double[] values;
    final double[] saved;

    Memory(double[] values) {
      this.values = values;
      this.saved = values.clone();
    }
  }

  private final Map<String, Memory> all = new LinkedHashMap<>();

  public double[] named(String name, int length) {
    Memory known = all.get(name);
    if (known == null || known.values.length != length) {
      known = new Memory(known == null ? new double[length] : Arrays.copyOf(known.values, length));
      all.put(name, known);
    }
    return known.values;
  }

  void begin() {
    all.forEach(
        (_, memory) -> System.arraycopy(memory.values, 0, memory.saved, 0, memory.saved.length));
  }

  void rollBack() {
    all.forEach(
        (_, memory) -> System.arraycopy(memory.saved, 0, memory.values, 0, memory.saved.length));
  }
}
