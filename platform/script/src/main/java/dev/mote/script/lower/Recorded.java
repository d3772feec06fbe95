package dev.mote.script.lower;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A value of the expression builder that will exist once the {@link Tape} plays. */
final class Recorded<T> {
  private final int serial;
  private final Supplier<T> make;
  private final List<Recorded<?>> inputs;
  private boolean needed;
  private @Nullable T value;

  Recorded(int serial, Supplier<T> make, Recorded<?>... inputs) {
    this.serial = serial;
    this.make = make;
    this.inputs = new ArrayList<>(List.of(inputs));
  }

  /** A constant, uniform or table: it is valid anywhere, and is made when it is first used. */
  static <T> Recorded<T> anywhere(Supplier<T> make) {
    return new Recorded<>(0, make);
  }

  /** A function of this value alone, which is valid wherever this is. */
  <R> Recorded<R> derive(Function<T, R> function) {
    return new Recorded<>(serial, () -> function.apply(get()), this);
  }

  /** Its place in the order of recording. */
  int serial() {
    return serial;
  }

  T get() {
    if (value == null) {
      value = make.get();
    }
    return value;
  }

  boolean isNeeded() {
    return needed;
  }

  /** Has it made when the tape plays, with all that it depends on. */
  void need() {
    Deque<Recorded<?>> open = new ArrayDeque<>();
    open.push(this);
    while (!open.isEmpty()) {
      Recorded<?> next = open.pop();
      if (!next.needed) {
        next.needed = true;
        open.addAll(next.inputs);
      }
    }
  }

  /** Adds an input, as each assignment does to a variable. */
  void dependOn(Recorded<?> input) {
    inputs.add(input);
    if (needed) {
      input.need();
    }
  }
}
