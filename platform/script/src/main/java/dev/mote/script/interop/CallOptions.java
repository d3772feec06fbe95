package dev.mote.script.interop;

import dev.mote.api.MoteException;
import dev.mote.api.Names;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.BiFunction;
import org.graalvm.polyglot.Value;

/** The options object of one call, with its keys checked. An undefined option is one left out. */
public final class CallOptions {
  private final String owner;
  private final Map<String, Value> given = new LinkedHashMap<>();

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
      }
    }
  }

  public Map<String, Value> given() {
    return given;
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
