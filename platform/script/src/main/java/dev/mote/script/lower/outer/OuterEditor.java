package dev.mote.script.lower.outer;

import dev.mote.api.expr.Code;
import dev.mote.script.graal.JsFunction;
import dev.mote.script.graal.OuterArrays;
import dev.mote.script.graal.OuterWriter;
import dev.mote.script.graal.PropertyReader;
import dev.mote.script.graal.ValueKind;
import dev.mote.script.lower.symbolic.WatchedValue;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import org.graalvm.polyglot.Context;
import org.jspecify.annotations.Nullable;

/** Stores a kernel's changes in the script's values, and has them undone if the step fails. */
public final class OuterEditor {
  private final Context context;
  private final Consumer<Runnable> onFailure;
  private final Map<String, PropertyReader> readers = new HashMap<>();

  public OuterEditor(Context context, Consumer<Runnable> onFailure) {
    this.context = context;
    this.onFailure = onFailure;
  }

  /**
   * Gives {@link ValueKind#MISSING} for an element that is not there, and for a property that is
   * not the holder's own.
   */
  Object read(Object holder, @Nullable String key, int index) {
    if (holder instanceof JsFunction.Slot slot) {
      return slot.get();
    }
    if (key == null) {
      return index < OuterArrays.length(holder)
          ? OuterArrays.element(holder, index)
          : ValueKind.MISSING;
    }
    return readers.computeIfAbsent(key, _ -> new PropertyReader(context, key)).readOwn(holder);
  }

  /** Writes values at some indices, and gives an array a new length unless that is negative. */
  void write(Object holder, @Nullable String key, int[] indices, Object[] values, int length) {
    Object[] before = new Object[indices.length];
    Arrays.setAll(before, i -> read(holder, key, indices[i]));
    int lengthBefore = length < 0 ? length : (int) OuterArrays.length(holder);
    onFailure.accept(() -> store(holder, key, indices, before, lengthBefore));
    store(holder, key, indices, values, length);
  }

  private void store(
      Object holder, @Nullable String key, int[] indices, Object[] values, int length) {
    context.enter();
    try {
      for (int i = 0; i < indices.length; i++) {
        if (length < 0 || indices[i] < length) {
          OuterWriter.write(holder, key, indices[i], values[i]);
        }
      }
      if (length >= 0 && length != OuterArrays.length(holder)) {
        OuterWriter.setLength(holder, length);
      }
    } finally {
      context.leave();
    }
  }

  public void push(Place array, int position, Object value) {
    Object holder = Objects.requireNonNull(array.holders().get(position));
    int end = (int) OuterArrays.length(holder);
    write(holder, null, new int[] {end}, new Object[] {value}, end + 1);
  }

  /** The numbers of a place, in the order in which they are watched. */
  public Code.Target target(Place place, WatchedValue numbers) {
    return new Numbers(this, place, numbers);
  }

  private record Numbers(OuterEditor editor, Place place, WatchedValue watched)
      implements Code.Target {
    @Override
    public double get(int at) {
      int position = position(at);
      return ((Number) editor.read(holder(position), place.key(), index(position, at)))
          .doubleValue();
    }

    @Override
    public void set(int at, double value) {
      int position = position(at);
      editor.write(
          holder(position), place.key(), new int[] {index(position, at)}, new Object[] {value}, -1);
    }

    private Object holder(int position) {
      return Objects.requireNonNull(place.holders().get(position));
    }

    private int index(int position, int at) {
      return place.key() == null ? at - (int) watched.starts()[position] : 0;
    }

    /**
     * For elements it is the last array that starts no later. Starts are whole, so the search never
     * hits one.
     */
    private int position(int at) {
      return place.key() == null
          ? -Arrays.binarySearch(watched.starts(), 0, place.holders().size(), at + 0.5) - 2
          : at;
    }
  }
}
