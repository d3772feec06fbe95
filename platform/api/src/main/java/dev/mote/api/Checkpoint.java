package dev.mote.api;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/**
 * All that a run needs to go on to the bit, as named lists of doubles, whole numbers and texts.
 * Asking for an entry that is missing, or of another kind or length, is refused.
 */
public final class Checkpoint {
  /** One list. Treat its array as read-only. */
  public sealed interface Entry {}

  /** Doubles that are fetched when asked for, so that only one column need be copied at a time. */
  public record Numbers(Supplier<double[]> values) implements Entry {}

  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  public record Wholes(long[] values) implements Entry {}

  public record Texts(List<String> values) implements Entry {}

  /** What an engine's host keeps in its checkpoints, such as a script's {@code state}. */
  public interface Cargo {
    String pack();

    /** Checks what {@link #pack} gave, changing nothing, and returns what puts it in force. */
    Runnable unpack(String text);

    /** What the engine calls. Override it to put further entries, for data that is not text. */
    default String pack(Checkpoint checkpoint) {
      return pack();
    }

    /** What the engine calls. Override it to read the further entries. */
    default Runnable unpack(String text, Checkpoint checkpoint) {
      return unpack(text);
    }
  }

  private final Map<String, Entry> entries = new LinkedHashMap<>();

  /** In the order in which they were put. */
  public Map<String, Entry> entries() {
    return Collections.unmodifiableMap(entries);
  }

  public boolean has(String name) {
    return entries.containsKey(name);
  }

  public void put(String name, Entry entry) {
    entries.put(name, entry);
  }

  public void putNumbers(String name, double... values) {
    put(name, new Numbers(() -> values));
  }

  public void putWholes(String name, long... values) {
    put(name, new Wholes(values));
  }

  public void putTexts(String name, List<String> values) {
    put(name, new Texts(List.copyOf(values)));
  }

  public double[] numbers(String name) {
    return entry(name, Numbers.class).values().get();
  }

  public double[] numbers(String name, int length) {
    double[] values = numbers(name);
    requireLength(name, values.length, length);
    return values;
  }

  public long[] wholes(String name) {
    return entry(name, Wholes.class).values();
  }

  public long[] wholes(String name, int length) {
    requireLength(name, wholes(name).length, length);
    return wholes(name);
  }

  public List<String> texts(String name) {
    return entry(name, Texts.class).values();
  }

  public List<String> texts(String name, int length) {
    requireLength(name, texts(name).size(), length);
    return texts(name);
  }

  /** The error for an entry whose values make no sense. */
  public static MoteException damaged(String name, String fault) {
    return new MoteException("it is damaged: its entry '" + name + "' " + fault);
  }

  private <E extends Entry> E entry(String name, Class<E> kind) {
    Entry entry = entries.get(name);
    if (!kind.isInstance(entry)) {
      throw damaged(name, entry == null ? "is missing" : "is of the wrong kind");
    }
    return kind.cast(entry);
  }

  private static void requireLength(String name, int length, int expected) {
    if (length != expected) {
      throw damaged(name, "has " + length + " values, not " + expected);
    }
  }
}
