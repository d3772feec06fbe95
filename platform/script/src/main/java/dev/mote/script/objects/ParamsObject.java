package dev.mote.script.objects;

import dev.mote.api.Parameter;
import dev.mote.api.Parameters;
import dev.mote.script.interop.EngineObject;
import dev.mote.script.interop.JsValues;
import dev.mote.script.interop.ScriptErrors;
import dev.mote.script.lower.outer.DirectMembers;
import java.util.List;
import org.graalvm.polyglot.Value;
import org.jspecify.annotations.Nullable;

/** The global {@code params}. */
public final class ParamsObject extends EngineObject implements DirectMembers {
  private final Parameters parameters;

  public ParamsObject(ScriptErrors errors, Parameters parameters) {
    super(errors);
    this.parameters = parameters;
  }

  /** A JavaScript value as the value of the parameter {@code name}. */
  public static Object value(String name, Value value) {
    if (value.isBoolean()) {
      return value.asBoolean();
    }
    if (value.isString()) {
      return value.asString();
    }
    if (value.fitsInDouble()) {
      return value.asDouble();
    }
    throw JsValues.refusal("parameter '" + name + "'", "a number, a string or a boolean", value);
  }

  @Override
  public @Nullable Object readDirectly(String key) {
    return has(key) ? read(key) : null;
  }

  @Override
  protected List<String> keys() {
    return parameters.list().stream().map(Parameter::name).toList();
  }

  @Override
  protected boolean has(String key) {
    return parameters.has(key);
  }

  @Override
  protected Object read(String key) {
    return parameters.get(key);
  }

  @Override
  protected void write(String key, Value value) {
    parameters.set(key, value(key, value));
  }
}
