package dev.mote.script.graal;

import com.oracle.truffle.api.object.Property;
import com.oracle.truffle.js.runtime.JSFrameUtil;
import com.oracle.truffle.js.runtime.JSRealm;
import com.oracle.truffle.js.runtime.JSRuntime;
import com.oracle.truffle.js.runtime.Strings;
import com.oracle.truffle.js.runtime.array.ScriptArray;
import com.oracle.truffle.js.runtime.builtins.JSArray;
import com.oracle.truffle.js.runtime.builtins.JSArrayObject;
import com.oracle.truffle.js.runtime.builtins.JSOrdinary;
import com.oracle.truffle.js.runtime.builtins.JSProxyObject;
import com.oracle.truffle.js.runtime.builtins.JSTypedArrayObject;
import com.oracle.truffle.js.runtime.objects.JSDynamicObject;
import com.oracle.truffle.js.runtime.objects.JSObject;
import com.oracle.truffle.js.runtime.objects.JSProperty;
import com.oracle.truffle.js.runtime.objects.Null;
import com.oracle.truffle.js.runtime.objects.Undefined;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.DoubleUnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Changes variables, properties and elements without running any script code. A holder is an
 * object, an array or a {@link JsFunction.Slot}, and a null key stands for an array's elements. To
 * write or to make a value, the context must be entered.
 */
public final class OuterWriter {
  private OuterWriter() {}

  /** Whether a plain assignment would store a value there, and do nothing else. */
  public static boolean isWritable(Object holder, @Nullable String key) {
    return switch (holder) {
      case JsFunction.Slot slot ->
          !JSFrameUtil.isConst(slot.frame().getFrameDescriptor(), slot.index());
      case JSTypedArrayObject typed when key == null -> conversion(typed) != null;
      case JSArrayObject plain when key == null -> {
        ScriptArray type = plain.getArrayType();
        yield plain.getJSClass() == JSArray.INSTANCE
            && type.isExtensible()
            && !type.isLengthNotWritable();
      }
      case JSObject object when key != null -> {
        Property property = object.getShape().getProperty(Strings.fromJavaString(key));
        yield property != null
            && JSProperty.isData(property)
            && JSProperty.isWritable(property)
            && !JSProperty.isDataSpecial(property)
            && !JSProperty.isConst(property);
      }
      default -> false;
    };
  }

  /**
   * What a typed array makes of a number that it stores. Null for any other holder, and for the
   * rare types.
   */
  public static @Nullable DoubleUnaryOperator conversion(Object holder) {
    if (!(holder instanceof JSTypedArrayObject typed)) {
      return null;
    }
    return switch (typed.getArrayType().getFactory()) {
      case Float64Array -> value -> value;
      case Float32Array -> value -> (float) value;
      case Int32Array -> JSRuntime::toInt32;
      case Uint32Array -> value -> (double) Integer.toUnsignedLong(JSRuntime.toInt32(value));
      case Int16Array -> value -> (short) JSRuntime.toInt32(value);
      case Uint16Array -> value -> JSRuntime.toInt32(value) & 0xffff;
      case Int8Array -> value -> (byte) JSRuntime.toInt32(value);
      case Uint8Array -> value -> JSRuntime.toInt32(value) & 0xff;
      default -> null;
    };
  }

  /**
   * What has the holder's values: itself, or the buffer of a typed array, which others may share.
   */
  public static Object memory(Object holder) {
    return holder instanceof JSTypedArrayObject typed ? typed.getArrayBuffer() : holder;
  }

  /** The objects from which a holder inherits properties. */
  public static List<Object> prototypes(Object holder) {
    List<Object> chain = new ArrayList<>();
    for (Object at = holder;
        at instanceof JSObject object && !(at instanceof JSProxyObject);
        at = chain.getLast()) {
      chain.add(object.getPrototypeOf());
    }
    return chain;
  }

  /** Takes a value as {@link #value} does. A {@link ValueKind#MISSING} element is a hole. */
  public static void write(Object holder, @Nullable String key, int index, Object value) {
    if (holder instanceof JsFunction.Slot slot) {
      slot.frame().setObject(slot.index(), value(value));
    } else if (key != null) {
      JSObject.set((JSDynamicObject) holder, Strings.fromJavaString(key), value(value));
    } else if (value == ValueKind.MISSING) {
      JSObject.delete((JSDynamicObject) holder, index);
    } else {
      JSObject.set((JSDynamicObject) holder, index, value(value));
    }
  }

  public static void setLength(Object array, int length) {
    write(array, "length", 0, length);
  }

  /**
   * GraalJS's form of a Java number, string, list or map, or of undefined or null as a {@link
   * ValueKind}.
   */
  private static Object value(Object value) {
    return switch (value) {
      case Double number -> JSRuntime.doubleToNarrowestNumber(number);
      case String text -> Strings.fromJavaString(text);
      case ValueKind kind -> kind == ValueKind.NULL ? Null.instance : Undefined.instance;
      case List<?> list -> {
        JSRealm realm = JSRealm.get(null);
        yield JSArray.createZeroBasedObjectArray(
            realm.getContext(), realm, list.stream().map(OuterWriter::value).toArray());
      }
      case Map<?, ?> properties -> {
        JSRealm realm = JSRealm.get(null);
        JSObject object = JSOrdinary.create(realm.getContext(), realm);
        properties.forEach((key, member) ->
            JSRuntime.createDataProperty(
                object, Strings.fromJavaString((String) key), value(member)));
        yield object;
      }
      default -> value;
    };
  }

  public static boolean isUndefined(Object value) {
    return Undefined.instance.equals(value);
  }

  public static boolean isNull(Object value) {
    return Null.instance.equals(value);
  }
}
