package dev.mote.script.lower.symbolic;

import dev.mote.api.Field;
import dev.mote.api.Grid;
import dev.mote.api.Particle;
import dev.mote.script.graal.ContextInspector;
import dev.mote.script.graal.OuterArrays;
import dev.mote.script.graal.ReusedNumber;
import dev.mote.script.graal.ValueKind;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The outer values that one path reaches: one for {@code state.wind}, and one for each element for
 * {@code species[i].mass}. Before each run it reads them again, after its parent has, and checks
 * that they are still of the kinds that the kernel was built for.
 */
public final class WatchedValue {
  /** The most kinds that a kernel branches on. Grids do not count, since it can look them up. */
  public static final int MOST_KINDS = 32;

  private static final int MOST_ELEMENTS = 1 << 26;

  private final ContextInspector inspector;
  private final Consumer<WatchedValue> filler;

  /** The array whose run-time index comes first on its path, if any. */
  private final @Nullable WatchedValue array;

  private final List<Object> expected = new ArrayList<>();
  private final Map<Object, Integer> tagOfKind = new HashMap<>();
  private final BitSet seen = new BitSet();
  private final ReusedNumber element = new ReusedNumber();
  private final int foundFirst;
  private int kindsBesideGrids;
  private int size;
  private Object[] values = {};
  private Object[] kinds = {};
  private @Nullable Particle[] handles = {};
  private double[] numbers = {};
  private double[] tags = {};
  private double[] starts = {};

  private WatchedValue(
      ContextInspector inspector, @Nullable WatchedValue array, Consumer<WatchedValue> filler) {
    this.inspector = inspector;
    this.array = array;
    this.filler = filler;
    filler.accept(this);
    for (int i = 0; i < size && !hasTooManyKinds(); i++) {
      if (kinds[i] != ValueKind.SKIPPED) {
        expect(kinds[i]);
      }
    }
    foundFirst = expected.size();
    refresh(false);
  }

  /** The start of a path, such as a variable. */
  public static WatchedValue root(ContextInspector inspector, Supplier<Object> value) {
    return new WatchedValue(
        inspector,
        null,
        watched -> {
          watched.resize(1);
          watched.put(0, value.get());
        });
  }

  /** One value for each of this one's, of which only those of one kind are read. */
  public WatchedValue map(Object kind, UnaryOperator<Object> read) {
    return new WatchedValue(
        inspector,
        array,
        watched -> {
          watched.resize(size);
          for (int i = 0; i < size; i++) {
            watched.put(i, kind.equals(kinds[i]) ? read.apply(values[i]) : ValueKind.SKIPPED);
          }
        });
  }

  /** The elements of all its arrays, end to end. */
  public WatchedValue elements() {
    return new WatchedValue(
        inspector, array == null ? this : array, watched -> watched.concatenate(this));
  }

  private void concatenate(WatchedValue arrays) {
    if (starts.length < arrays.size) {
      starts = new double[arrays.size];
    }
    size = 0;
    for (int i = 0; i < arrays.size; i++) {
      int start = size;
      starts[i] = start;
      Object array = arrays.values[i];
      long length = arrays.kinds[i] == ValueKind.ARRAY ? OuterArrays.length(array) : 0;
      if (start + length > MOST_ELEMENTS) {
        resize(1);
        put(0, ValueKind.COMPUTED);
        return;
      }
      resize(start + (int) length);
      if (length > 0 && OuterArrays.copyNumbers(array, (int) length, numbers, start)) {
        Arrays.fill(kinds, start, size, ValueKind.NUMBER);
        Arrays.fill(values, start, size, ValueKind.NUMBER);
      } else {
        for (int k = 0; k < length; k++) {
          put(start + k, OuterArrays.element(array, k, element));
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
      values[slot] = ValueKind.NUMBER;
      kinds[slot] = ValueKind.NUMBER;
      numbers[slot] = number.doubleValue();
      return;
    }
    if (value != values[slot]) {
      values[slot] = value;
      Object kind = inspector.classify(value);
      handles[slot] = kind instanceof Particle handle ? handle : null;
      kinds[slot] = kind instanceof Particle ? ValueKind.HANDLE : kind;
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
  public boolean refresh(boolean exactly) {
    if (hasTooManyKinds()) {
      return true;
    }
    filler.accept(this);
    seen.clear();
    int tag = -1;
    for (int i = 0; i < size; i++) {
      if (kinds[i] != ValueKind.SKIPPED) {
        if (tag < 0 || !expected.get(tag).equals(kinds[i])) {
          tag = tagOfKind.getOrDefault(kinds[i], -1);
          if (tag < 0) {
            return false;
          }
          seen.set(tag);
        }
        tags[i] = tag;
      }
    }
    return !exactly || seen.nextClearBit(0) >= foundFirst;
  }

  /** Expects one more kind, which the kernel itself may store. */
  public void expect(Object kind) {
    if (!tagOfKind.containsKey(kind)) {
      tagOfKind.put(kind, expected.size());
      expected.add(kind);
      kindsBesideGrids += kind instanceof Grid ? 0 : 1;
    }
  }

  /** If so, it has stopped collecting kinds, and no kernel can read it. */
  public boolean hasTooManyKinds() {
    return kindsBesideGrids > MOST_KINDS;
  }

  public int size() {
    return size;
  }

  /** The value at a position, if it is of this kind. */
  public @Nullable Object value(int position, Object kind) {
    return kind.equals(kinds[position]) ? values[position] : null;
  }

  /** Whether its path has no run-time index, so that it has just one value. */
  public boolean isSingle() {
    return array == null;
  }

  public @Nullable WatchedValue array() {
    return array;
  }

  /** Whether it has more than a few kinds besides grids, and nearly one for each value. */
  public boolean mostlyDiffer(int few) {
    return hasTooManyKinds() || (kindsBesideGrids > few && size <= 2 * kindsBesideGrids);
  }

  /** The kinds that it found first, and then those that it was told to expect. */
  public List<Object> expected() {
    return expected;
  }

  /** For each value: the number, 1 or 0 for a boolean, or a handle's id. It may run on beyond. */
  public double[] numbers() {
    return numbers;
  }

  /** For each value: the index of its kind among those expected. */
  public double[] tags() {
    return tags;
  }

  /** Of {@link #elements}: where each of the parent's arrays starts. */
  public double[] starts() {
    return starts;
  }
}
