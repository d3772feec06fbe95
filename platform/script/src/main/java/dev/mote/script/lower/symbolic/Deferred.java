package dev.mote.script.lower.symbolic;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A value of the expression builder that will exist once the {@link DeferredCode} is emitted. */
public final class Deferred<T> {
  private final int serial;
  private final Supplier<T> make;
  private final List<Deferred<?>> inputs;
  private boolean needed;
  private @Nullable T value;

  Deferred(int serial, Supplier<T> make, Deferred<?>... inputs) {
    this.serial = serial;
    this.make = make;
    this.inputs = new ArrayList<>(List.of(inputs));
  }

  /** A constant, uniform or table: it is valid anywhere, and is made when it is first used. */
  public static <T> Deferred<T> anywhere(Supplier<T> make) {
    return new Deferred<>(0, make);
  }

  /** A function of this value alone, which is valid wherever this is. */
  <R> Deferred<R> derive(Function<T, R> function) {
    return new Deferred<>(serial, () -> function.apply(get()), this);
  }

  /** Its place in the order of recording. */
  public int serial() {
    return serial;
  }

  public T get() {
    if (value == null) {
      value = make.get();
    }
    return value;
  }

  boolean isNeeded() {
    return needed;
  }

  /** Has it made when the deferred code is emitted, with all that it depends on. */
  public void need() {
    Deque<Deferred<?>> open = new ArrayDeque<>();
    open.push(this);
    while (!open.isEmpty()) {
      Deferred<?> next = open.pop();
      if (!next.needed) {
        next.needed = true;
        open.addAll(next.inputs);
      }
    }
  }

  /** Adds an input, as each assignment does to a variable. */
  void dependOn(Deferred<?> input) {
    inputs.add(input);
    if (needed) {
      input.need();
    }
  }
}
