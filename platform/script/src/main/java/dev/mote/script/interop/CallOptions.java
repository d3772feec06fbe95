package dev.mote.script.interop;

import dev.mote.api.MoteException;
import dev.mote.api.Names;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.function.BiFunction;
import org.graalvm.polyglot.Value;

/** The options object of one call, with its keys checked. An undefined option is one left out. */
public final class CallOptions {
  private final String owner;
  private final Map<String, Value> given = new LinkedHashMap<>();
  private final Set<String> nulls = new HashSet<>();

  /** Reads {@code object}, which may be undefined, for the global called {@code owner}. */
  public CallOptions(Prelude prelude, String owner, List<String> known, Value object) {
    this.owner = owner;
    if (object.isNull()) {
      return;
    }
    for (String key : prelude.keys(JsValues.object("the options of " + owner, object))) {
      if (!known.contains(key)) {
        throw Names.unknown(owner + " option", key, known);
      }
      Value value = object.getMember(key);
      if (!value.isNull()) {
        given.put(key, value);
      } else if (value.toString().equals("null")) {
        nulls.add(key);
      }
    }
  }

  public Map<String, Value> given() {
    return given;
  }

  /** Whether the option is {@code null}, which all other methods take as left out. */
  public boolean isNull(String key) {
    return nulls.contains(key);
  }

  public Optional<Value> find(String key) {
    return Optional.ofNullable(given.get(key));
  }

  /** The option as a reader such as {@link JsValues#text} gives it. */
  public <T> Optional<T> find(String key, BiFunction<String, Value, T> reader) {
    return find(key).map(value -> reader.apply(key, value));
  }

  public Value required(String key) {
    return find(key)
        .orElseThrow(() -> new MoteException(owner + " needs the option '" + key + "'"));
  }

  public OptionalDouble number(String key) {
    return find(key, JsValues::number).map(OptionalDouble::of).orElseGet(OptionalDouble::empty);
  }
}
