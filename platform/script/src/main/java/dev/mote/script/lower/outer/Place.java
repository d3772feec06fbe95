package dev.mote.script.lower.outer;

import dev.mote.script.graal.OuterWriter;
import dev.mote.script.lower.symbolic.Symbolic;
import dev.mote.script.lower.symbolic.WatchedValue;
import java.util.Collections;
import java.util.HashSet;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Where a path leads: one key in each of the holders that it reaches.
 *
 * @param key the name of a variable or property, or null for all elements of an array
 */
public record Place(Holders holders, @Nullable String key) {
  /** The holders of the present run, by position. See {@link OuterWriter} for what they can be. */
  public sealed interface Holders {
    int size();

    /** Null if the value at this position is of another kind. */
    @Nullable Object get(int position);
  }

  /** What holds a variable. */
  public record Scope(Supplier<Object> holder) implements Holders {
    @Override
    public int size() {
      return 1;
    }

    @Override
    public Object get(int position) {
      return holder.get();
    }
  }

  /** The watched objects or arrays of one kind. */
  public record Watched(WatchedValue watched, Object kind) implements Holders {
    @Override
    public int size() {
      return watched.size();
    }

    @Override
    public @Nullable Object get(int position) {
      return watched.value(position, kind);
    }
  }

  public static Place of(Symbolic.Outer object, @Nullable String key) {
    return new Place(new Watched(object.watched(), object.kind()), key);
  }

  /** Whether any of its holders passes a test. */
  public boolean any(Predicate<Object> test) {
    for (int position = 0; position < holders.size(); position++) {
      Object holder = holders.get(position);
      if (holder != null && test.test(holder)) {
        return true;
      }
    }
    return false;
  }

  /** Whether a change here may show in another place with the same key. */
  boolean shows(Place other) {
    Set<Object> changed = new HashSet<>();
    for (int position = 0; position < holders.size(); position++) {
      Object holder = holders.get(position);
      if (holder != null) {
        changed.add(OuterWriter.memory(holder));
      }
    }
    return other.any(holder ->
        changed.contains(OuterWriter.memory(holder))
            || (key != null && !Collections.disjoint(changed, OuterWriter.prototypes(holder))));
  }
}
