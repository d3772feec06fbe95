package dev.mote.script;

import dev.mote.api.Parameter;
import dev.mote.api.Parameters;
import dev.mote.script.lower.Bindings;
import java.util.List;
import org.graalvm.polyglot.Value;

/** The global {@code params}. */
final class ParamsObject extends LiveMembers {
  private final Parameters parameters;

  ParamsObject(Session session) {
    super(session.errors());
    parameters = session.engine().parameters();
  }

  /** A JavaScript value as the value of the parameter {@code name}. */
  static Object value(String name, Value value) {
    if (value.isBoolean()) {
      return value.asBoolean();
    }
    if (value.isString()) {
      return value.asString();
    }
    if (value.fitsInDouble()) {
      return value.asDouble();
    }
    throw Values.refusal("parameter '" + name + "'", "a number, a string or a boolean", value);
  }

  /** The same members, for kernels to read with no JavaScript in between. */
  Bindings.LiveObject direct() {
    return key -> has(key) ? read(key) : null;
  }

  @Override
  List<String> keys() {
    return parameters.list().stream().map(Parameter::name).toList();
  }

  @Override
  boolean has(String key) {
    return parameters.has(key);
  }

  @Override
  Object read(String key) {
    return parameters.get(key);
  }

  @Override
  void write(String key, Value value) {
    parameters.set(key, value(key, value));
  }
}
