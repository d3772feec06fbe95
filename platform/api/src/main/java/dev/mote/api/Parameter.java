package dev.mote.api;

import java.util.OptionalDouble;

/**
 * A named setting that users may change while a world runs.
 *
 * @param value a {@code Double}, a {@code String} or a {@code Boolean}
 * @param min with {@code max}, the span of its slider; values outside it are allowed
 */
public record Parameter(
    String name, Object value, OptionalDouble min, OptionalDouble max, OptionalDouble step) {
  public Parameter {
    if (!(value instanceof Double || value instanceof String || value instanceof Boolean)) {
      throw new MoteException("parameter '" + name + "' must be a number, a string or a boolean");
    }
    if (min.isPresent() && max.isPresent() && !(min.getAsDouble() <= max.getAsDouble())) {
      throw new MoteException("the min of parameter '" + name + "' is above its max");
    }
    step.ifPresent(size -> Require.positive("the step of parameter '" + name + "'", size));
  }

  /** A parameter with no slider. */
  public static Parameter of(String name, Object value) {
    OptionalDouble none = OptionalDouble.empty();
    return new Parameter(name, value, none, none, none);
  }

  public Parameter withValue(Object value) {
    return new Parameter(name, value, min, max, step);
  }
}
