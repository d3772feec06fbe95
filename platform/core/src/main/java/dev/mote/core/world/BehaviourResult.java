package dev.mote.core.world;

import dev.mote.api.MoteException;
import dev.mote.api.plugin.Callable;
import dev.mote.core.stages.Owner;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a behaviour gave back. Its user gets a copy that holds none of the plugin's objects, whose
 * functions call those of the present version; so a reload reaches them, and a removal frees the
 * code.
 */
final class BehaviourResult {
  private final Owner owner;
  private final Map<String, Callable> functions = new LinkedHashMap<>();
  private @Nullable Object copy;

  BehaviourResult(Owner owner) {
    this.owner = owner;
  }

  void set(@Nullable Object offered) {
    functions.clear();
    copy = copy(offered, "result");
  }

  void withdraw() {
    functions.clear();
  }

  @Nullable Object copy() {
    return copy;
  }

  /** Whether it has no functions, and so no need to follow a reload. */
  boolean isData() {
    return functions.isEmpty();
  }

  private @Nullable Object copy(@Nullable Object value, String path) {
    return switch (value) {
      case null -> null;
      case Number number -> number.doubleValue();
      case Boolean _, String _ -> value;
      case double[] numbers -> numbers.clone();
      case Callable function -> {
        functions.put(path, function);
        yield (Callable) arguments -> copy(call(path, arguments), path + "()");
      }
      case List<?> items -> {
        List<@Nullable Object> copies = new ArrayList<>();
        items.forEach(item -> copies.add(copy(item, path + "[" + copies.size() + "]")));
        yield Collections.unmodifiableList(copies);
      }
      case Map<?, ?> members -> {
        Map<String, @Nullable Object> copies = new LinkedHashMap<>();
        members.forEach(
            (key, member) -> copies.put(String.valueOf(key), copy(member, path + "." + key)));
        yield Collections.unmodifiableMap(copies);
      }
      default ->
          throw new MoteException(
              owner
                  + " gave a "
                  + value.getClass().getName()
                  + " as its "
                  + path
                  + ", which scripts cannot take");
    };
  }

  private @Nullable Object call(String path, List<Object> arguments) {
    Callable function = functions.get(path);
    if (function == null) {
      throw new MoteException(owner + " has been removed, or no longer offers this function");
    }
    return owner.guard(function, () -> function.call(arguments));
  }
}
