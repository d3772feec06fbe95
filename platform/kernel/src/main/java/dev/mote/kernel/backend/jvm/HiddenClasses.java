package dev.mote.kernel.backend.jvm;

import java.lang.invoke.MethodHandles;
import java.util.LinkedHashMap;
import java.util.SequencedMap;
import java.util.function.Supplier;

/**
 * Recent generated code, so that a stage that is defined again starts warm. The JVM unloads the
 * other classes once no kernel has them.
 */
final class HiddenClasses<T> {
  private static final int KEPT = 128;

  private final SequencedMap<String, T> recent = new LinkedHashMap<>();

  /** Takes a text that decides the code. */
  synchronized T find(String key, Supplier<T> make) {
    T code = recent.computeIfAbsent(key, _ -> make.get());
    recent.putLast(key, code);
    if (recent.size() > KEPT) {
      recent.pollFirstEntry();
    }
    return code;
  }

  synchronized boolean isEmpty() {
    return recent.isEmpty();
  }

  /** Loads a class of this package, and makes an instance. */
  static <C> C define(byte[] bytes, Class<C> type) {
    try {
      Class<?> hidden = MethodHandles.lookup().defineHiddenClass(bytes, true).lookupClass();
      return hidden.asSubclass(type).getConstructor().newInstance();
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("cannot load a generated kernel", e);
    }
  }
}
