package dev.mote.core.parallel;

import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Sets a thread's context class loader while a plugin's code runs. Libraries find their services
 * and resources through it.
 */
public final class ContextLoader {
  private ContextLoader() {}

  public static @Nullable ClassLoader current() {
    return Thread.currentThread().getContextClassLoader();
  }

  /** Gives the loader to put back afterwards. It allocates nothing, and so suits a step. */
  @SuppressWarnings("ReferenceEquality")
  public static @Nullable ClassLoader swap(@Nullable ClassLoader loader) {
    ClassLoader outer = current();
    if (outer != loader) {
      Thread.currentThread().setContextClassLoader(loader);
    }
    return outer;
  }

  public static <T extends @Nullable Object> T call(
      @Nullable ClassLoader loader, Supplier<T> code) {
    ClassLoader outer = swap(loader);
    try {
      return code.get();
    } finally {
      swap(outer);
    }
  }

  public static void run(@Nullable ClassLoader loader, Runnable code) {
    ClassLoader outer = swap(loader);
    try {
      code.run();
    } finally {
      swap(outer);
    }
  }

  /** The same task, which runs with the present loader whenever it is run. */
  public static Runnable bind(Runnable task) {
    ClassLoader loader = current();
    return () -> run(loader, task);
  }
}
