package dev.mote.script.interop;

import dev.mote.api.MoteException;
import dev.mote.api.Require;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.graalvm.polyglot.Value;
import org.graalvm.polyglot.proxy.Proxy;
import org.jspecify.annotations.Nullable;

/** Reads JavaScript values as Java ones. Errors call the value {@code what}. */
public final class JsValues {
  private static final int LONGEST_QUOTE = 40;

  private JsValues() {}

  public static double number(String what, Value value) {
    if (!value.fitsInDouble()) {
      throw refusal(what, "a number", value);
    }
    return value.asDouble();
  }

  /** What a field stores: a number, or 1 or 0 for a boolean. */
  public static double fieldValue(String what, Value value) {
    if (value.isBoolean()) {
      return value.asBoolean() ? 1 : 0;
    }
    return number(what, value);
  }

  public static long count(String what, Value value) {
    return Require.count(what, number(what, value));
  }

  public static boolean flag(String what, Value value) {
    if (!value.isBoolean()) {
      throw refusal(what, "true or false", value);
    }
    return value.asBoolean();
  }

  public static String text(String what, Value value) {
    if (!value.isString()) {
      throw refusal(what, "a string", value);
    }
    return value.asString();
  }

  public static Value function(String what, Value value) {
    if (!value.canExecute()) {
      throw refusal(what, "a function", value);
    }
    return value;
  }

  public static boolean isObject(Value value) {
    return value.hasMembers()
        && !value.isString()
        && !value.hasArrayElements()
        && !value.canExecute();
  }

  public static Value object(String what, Value value) {
    if (!isObject(value)) {
      throw refusal(what, "an object", value);
    }
    return value;
  }

  public static double[] numbers(String what, Value value) {
    if (!value.hasArrayElements()) {
      throw refusal(what, "an array of numbers", value);
    }
    return elements(value, element -> number("each element of " + what, element)).stream()
        .mapToDouble(Double::doubleValue)
        .toArray();
  }

  public static <T> List<T> elements(Value array, Function<Value, T> reader) {
    List<T> items = new ArrayList<>();
    for (long i = 0, count = array.getArraySize(); i < count; i++) {
      items.add(reader.apply(array.getArrayElement(i)));
    }
    return items;
  }

  public static boolean isTruthy(Value value) {
    if (value.isBoolean()) {
      return value.asBoolean();
    }
    if (value.fitsInDouble()) {
      return Math.abs(value.asDouble()) > 0;
    }
    return value.isString() ? !value.asString().isEmpty() : !value.isNull();
  }

  /** The Java object behind a value, if it is one of mote's. */
  public static @Nullable Proxy proxy(Value value) {
    return value.isProxyObject() ? value.asProxyObject() : null;
  }

  /** An error such as {@code dt must be a number, not the string '1'}. */
  public static MoteException refusal(String what, String expected, Value value) {
    return new MoteException(what + " must be " + expected + ", not " + describe(value));
  }

  private static String describe(Value value) {
    if (value.isString()) {
      String text = value.asString();
      boolean cut = text.length() > LONGEST_QUOTE;
      return "the string '" + (cut ? text.substring(0, LONGEST_QUOTE) + "..." : text) + "'";
    }
    if (value.canExecute()) {
      return "a function";
    }
    if (value.hasArrayElements()) {
      return "an array";
    }
    if (proxy(value) instanceof EngineObject live) {
      return live.noun();
    }
    if (value.fitsInDouble()) {
      return Require.text(value.asDouble());
    }
    return value.hasMembers() ? "an object" : value.toString();
  }
}
