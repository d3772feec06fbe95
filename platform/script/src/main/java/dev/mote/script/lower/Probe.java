package dev.mote.script.lower;

import dev.mote.api.Field;
import dev.mote.api.Particle;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The outer values that one path reaches: one for {@code state.wind}, and one for each element for
 * {@code species[i].mass}. Before each run it reads them again, after its parent has, and checks
 * that they are still of the kinds that the kernel was built for.
 */
final class Probe {
  /** The most kinds that one probe tells apart. */
  static final int MOST_KINDS = 32;

  private static final int MOST_ELEMENTS = 1 << 26;

  private final Interpreter interpreter;
  private final Consumer<Probe> filler;
  private final boolean single;
  private final List<Object> expected = new ArrayList<>();
  private int size;
  private Object[] values = {};
  private Object[] kinds = {};
  private @Nullable Particle[] handles = {};
  private double[] numbers = {};
  private double[] tags = {};
  private double[] starts = {};

  private Probe(Interpreter interpreter, boolean single, Consumer<Probe> filler) {
    this.interpreter = interpreter;
    this.single = single;
    this.filler = filler;
    filler.accept(this);
    for (int i = 0; i < size && expected.size() <= MOST_KINDS; i++) {
      if (kinds[i] != Kind.SKIPPED && !expected.contains(kinds[i])) {
        expected.add(kinds[i]);
      }
    }
    refresh(false);
  }

  /** The start of a path, such as a variable. */
  static Probe root(Interpreter interpreter, Supplier<Object> value) {
    return new Probe(
        interpreter,
        true,
        probe -> {
          probe.resize(1);
          probe.put(0, value.get());
        });
  }

  /** One value for each of this probe's, of which only those of one kind are read. */
  Probe map(Object kind, UnaryOperator<Object> read) {
    return new Probe(
        interpreter,
        single,
        probe -> {
          probe.resize(size);
          for (int i = 0; i < size; i++) {
            probe.put(i, kind.equals(kinds[i]) ? read.apply(values[i]) : Kind.SKIPPED);
          }
        });
  }

  /** The elements of all its arrays, end to end. */
  Probe elements() {
    return new Probe(interpreter, false, probe -> probe.concatenate(this));
  }

  private void concatenate(Probe arrays) {
    if (starts.length < arrays.size) {
      starts = new double[arrays.size];
    }
    size = 0;
    for (int i = 0; i < arrays.size; i++) {
      int start = size;
      starts[i] = start;
      Object array = arrays.values[i];
      long length = arrays.kinds[i] == Kind.ARRAY ? OuterArrays.length(array) : 0;
      if (start + length > MOST_ELEMENTS) {
        resize(1);
        put(0, Kind.COMPUTED);
        return;
      }
      resize(start + (int) length);
      if (length > 0 && OuterArrays.copyNumbers(array, (int) length, numbers, start)) {
        Arrays.fill(kinds, start, size, Kind.NUMBER);
        Arrays.fill(values, start, size, Kind.NUMBER);
      } else {
        for (int k = 0; k < length; k++) {
          put(start + k, OuterArrays.element(array, k));
        }
      }
    }
  }

  private void resize(int wanted) {
    size = wanted;
    if (wanted > values.length) {
      int capacity = Math.max(wanted, values.length + values.length / 2);
      values = Arrays.copyOf(values, capacity);
      kinds = Arrays.copyOf(kinds, capacity);
      handles = Arrays.copyOf(handles, capacity);
      numbers = Arrays.copyOf(numbers, capacity);
      tags = Arrays.copyOf(tags, capacity);
    }
  }

  // Identity is what makes the check cheap: an object that has not changed keeps its kind.
  @SuppressWarnings("ReferenceEquality")
  private void put(int slot, Object value) {
    if (value instanceof Number number) {
      values[slot] = Kind.NUMBER;
      kinds[slot] = Kind.NUMBER;
      numbers[slot] = number.doubleValue();
      return;
    }
    if (value != values[slot]) {
      values[slot] = value;
      Object kind = interpreter.classify(value);
      handles[slot] = kind instanceof Particle handle ? handle : null;
      kinds[slot] = kind instanceof Particle ? Kind.HANDLE : kind;
    }
    Particle handle = handles[slot];
    if (value instanceof Boolean truth) {
      numbers[slot] = truth ? 1 : 0;
    } else if (handle != null) {
      numbers[slot] = handle.alive() ? handle.get(Field.ID) : Double.NaN;
    }
  }

  /**
   * Reads the values again, and tells whether each is of an expected kind.
   *
   * @param exactly whether each expected kind must also still occur
   */
  boolean refresh(boolean exactly) {
    if (expected.size() > MOST_KINDS) {
      return true;
    }
    filler.accept(this);
    long seen = 0;
    int tag = -1;
    for (int i = 0; i < size; i++) {
      if (kinds[i] != Kind.SKIPPED) {
        if (tag < 0 || !expected.get(tag).equals(kinds[i])) {
          tag = expected.indexOf(kinds[i]);
        }
        if (tag < 0) {
          return false;
        }
        tags[i] = tag;
        seen |= 1L << tag;
      }
    }
    return !exactly || Long.bitCount(seen) == expected.size();
  }

  /** Whether its path has no run-time index, so that it has just one value. */
  boolean isSingle() {
    return single;
  }

  /** The kinds that it found first. */
  List<Object> expected() {
    return expected;
  }

  /** For each value: the number, 1 or 0 for a boolean, or a handle's id. It may run on beyond. */
  double[] numbers() {
    return numbers;
  }

  /** For each value: the index of its kind among those expected. */
  double[] tags() {
    return tags;
  }

  /** Of {@link #elements}: where each of the parent's arrays starts. */
  double[] starts() {
    return starts;
  }
}
