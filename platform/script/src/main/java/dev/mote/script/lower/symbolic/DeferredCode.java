package dev.mote.script.lower.symbolic;

import dev.mote.api.expr.Code;
import dev.mote.script.lower.symbolic.Symbolic.Num;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/**
 * The calls to make on a {@link Code}, held back until the whole callback is lowered. So an attempt
 * at a loop can be dropped, its variables declared afterwards, and unused values left out.
 */
public final class DeferredCode {
  private final Code code;
  private List<Runnable> steps = new ArrayList<>();
  private int serial;

  public DeferredCode(Code code) {
    this.code = code;
  }

  /** The serial of the latest value. */
  public int serial() {
    return serial;
  }

  /** Records a value, which is made at this point if anything needs it. */
  public <T> Deferred<T> value(Supplier<T> make, Deferred<?>... inputs) {
    Deferred<T> value = new Deferred<>(++serial, make, inputs);
    steps.add(() -> {
      if (value.isNeeded()) {
        value.get();
      }
    });
    return value;
  }

  /** Records a call that is always made, and takes effect where a condition holds. */
  public void effect(SymbolicBool where, Runnable call, Deferred<?>... inputs) {
    for (Deferred<?> input : inputs) {
      input.need();
    }
    if (where.is(true)) {
      steps.add(call);
    } else if (!where.is(false)) {
      where.condition().need();
      steps.add(() -> code.when(where.condition().get(), call));
    }
  }

  public Deferred<Code.Variable> variable(Num initial) {
    return value(() -> code.variable(initial.expr().get()), initial.expr());
  }

  public Num read(Deferred<Code.Variable> variable) {
    return new Num(value(() -> variable.get().get(), variable), null);
  }

  public void assign(Deferred<Code.Variable> variable, Num value) {
    variable.dependOn(value.expr());
    steps.add(() -> {
      if (variable.isNeeded()) {
        variable.get().set(value.expr().get());
      }
    });
  }

  /** Records into another list for a while. */
  public <T> T into(List<Runnable> other, Supplier<T> recording) {
    List<Runnable> before = steps;
    steps = other;
    try {
      return recording.get();
    } finally {
      steps = before;
    }
  }

  public void append(List<Runnable> more) {
    steps.addAll(more);
  }

  /** Gives an action that drops whatever is recorded from now on. */
  public Runnable mark() {
    List<Runnable> marked = steps;
    int size = marked.size();
    return () -> marked.subList(size, marked.size()).clear();
  }

  public void emit() {
    steps.forEach(Runnable::run);
  }
}
