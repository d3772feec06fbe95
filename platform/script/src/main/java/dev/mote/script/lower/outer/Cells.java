package dev.mote.script.lower.outer;

import dev.mote.script.graal.OuterArrays;
import dev.mote.script.graal.OuterWriter;
import dev.mote.script.graal.ValueKind;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.DoubleUnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A working copy of one variable, property or array, for a kernel that takes turns. It reads each
 * value when that is first used.
 */
public final class Cells {
  /** What a cell holds. */
  public enum Content {
    NUMBER,
    FALSE,
    TRUE,
    UNDEFINED,
    NULL,
    HOLE,
    /** An object, string or function from before the run. It stays where it is. */
    FIXED,
    /** Only the interpreter can tell. */
    UNKNOWN;

    /** The number by which a kernel knows it. */
    @SuppressWarnings("EnumOrdinal") // It is never stored.
    public double code() {
      return ordinal();
    }
  }

  /** An index may lie this far beyond the end. Further out, the array is better left sparse. */
  private static final int LONGEST_GAP = 1 << 22;

  private static final int MOST_ELEMENTS = 1 << 26;

  private final OuterEditor editor;
  private final Object holder;
  private final @Nullable String key;
  private final boolean writable;
  private final @Nullable DoubleUnaryOperator conversion;
  private final BitSet changed = new BitSet();
  private final Map<Integer, Object> made = new HashMap<>();
  private @Nullable Content[] contents = {};
  private double[] numbers = {};
  private int length;

  /**
   * The index of the first cell that is kept. A log that is only pushed to needs none of its old
   * ones.
   */
  private int first;

  Cells(OuterEditor editor, Object holder, @Nullable String key) {
    this.editor = editor;
    this.holder = holder;
    this.key = key;
    length = key == null ? (int) Math.min(OuterArrays.length(holder), MOST_ELEMENTS) : 1;
    first = length;
    writable = OuterWriter.isWritable(holder, key);
    conversion = key == null ? OuterWriter.conversion(holder) : null;
  }

  public int length() {
    return length;
  }

  /** NaN for anything but a number. */
  public double number(double index) {
    return content(index) == Content.NUMBER ? numbers[(int) index - first] : Double.NaN;
  }

  public Content content(double index) {
    int at = (int) index;
    if (at != index || at < 0 || at >= MOST_ELEMENTS) {
      return Content.UNKNOWN;
    }
    if (at >= length) {
      return Content.HOLE;
    }
    Content known = at >= first && at - first < contents.length ? contents[at - first] : null;
    return known != null ? known : load(at);
  }

  private Content load(int index) {
    Object value = editor.read(holder, key, index);
    Content content =
        switch (value) {
          case Number _ -> Content.NUMBER;
          case Boolean truth -> truth ? Content.TRUE : Content.FALSE;
          case ValueKind.MISSING -> key == null ? Content.HOLE : inherited();
          default ->
              OuterWriter.isUndefined(value)
                  ? Content.UNDEFINED
                  : OuterWriter.isNull(value) ? Content.NULL : Content.FIXED;
        };
    put(index, content, value instanceof Number number ? number.doubleValue() : 0);
    return content;
  }

  /** A prototype's property may be changed under another name. */
  private Content inherited() {
    return OuterWriter.prototypes(holder).stream()
            .anyMatch(prototype -> OuterWriter.isWritable(prototype, key))
        ? Content.UNKNOWN
        : Content.FIXED;
  }

  private void put(int index, Content content, double number) {
    if (index < first || index - first >= contents.length) {
      int shift = index < first ? first : 0;
      first -= shift;
      int capacity = Math.max(shift + contents.length, (index - first) * 3 / 2 + 1);
      @Nullable Content[] moreContents = new Content[capacity];
      double[] moreNumbers = new double[capacity];
      System.arraycopy(contents, 0, moreContents, shift, contents.length);
      System.arraycopy(numbers, 0, moreNumbers, shift, numbers.length);
      contents = moreContents;
      numbers = moreNumbers;
    }
    contents[index - first] = content;
    numbers[index - first] = number;
  }

  /**
   * Takes the value as a number too, for a typed array. Returns false if the interpreter must do
   * it.
   */
  public boolean set(double index, Content content, double number) {
    Content old = content(index);
    int at = (int) index;
    if (!writable
        || old == Content.FIXED
        || old == Content.UNKNOWN
        || at - length > LONGEST_GAP
        || (conversion != null && at >= length)) {
      return false;
    }
    while (length < at) {
      change(length++, Content.HOLE, 0);
    }
    length = Math.max(length, at + 1);
    change(
        at,
        conversion == null ? content : Content.NUMBER,
        conversion == null ? number : conversion.applyAsDouble(number));
    return true;
  }

  private void change(int index, Content content, double number) {
    put(index, content, number);
    changed.set(index);
  }

  /** Appends an object, array or string, which the kernel cannot read again. */
  public boolean pushMade(Object value) {
    made.put(length, value);
    return conversion == null && set(length, Content.UNKNOWN, 0);
  }

  /** Drops the last element, if there is one. */
  public boolean pop() {
    if (conversion != null || !writable || (length > 0 && !set(length - 1, Content.HOLE, 0))) {
      return false;
    }
    length = Math.max(0, length - 1);
    return true;
  }

  void commit() {
    if (!changed.isEmpty()) {
      int[] indices = changed.stream().toArray();
      Object[] values = new Object[indices.length];
      Arrays.setAll(values, i -> value(indices[i]));
      editor.write(holder, key, indices, values, key == null ? length : -1);
    }
  }

  private Object value(int index) {
    return switch (content(index)) {
      case NUMBER -> numbers[index - first];
      case FALSE -> false;
      case TRUE -> true;
      case UNDEFINED -> ValueKind.UNDEFINED;
      case NULL -> ValueKind.NULL;
      case HOLE -> ValueKind.MISSING;
      case FIXED, UNKNOWN -> Objects.requireNonNull(made.get(index));
    };
  }

  boolean isOf(Object other) {
    return holder.equals(other);
  }
}
