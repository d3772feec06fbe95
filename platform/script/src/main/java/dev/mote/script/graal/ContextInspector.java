package dev.mote.script.graal;

import com.oracle.truffle.api.strings.TruffleString;
import com.oracle.truffle.js.runtime.JSRealm;
import com.oracle.truffle.js.runtime.builtins.JSFunctionData;
import com.oracle.truffle.js.runtime.builtins.JSFunctionObject;
import com.oracle.truffle.js.runtime.builtins.JSOrdinary;
import com.oracle.truffle.js.runtime.builtins.JSProxyObject;
import com.oracle.truffle.js.runtime.objects.JSObject;
import com.oracle.truffle.js.runtime.objects.Null;
import com.oracle.truffle.js.runtime.objects.Undefined;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.WeakHashMap;
import java.util.function.Function;
import org.graalvm.polyglot.Context;
import org.graalvm.polyglot.Value;
import org.graalvm.polyglot.proxy.Proxy;
import org.jspecify.annotations.Nullable;

/** Finds the kinds of a context's values and the text of its functions, and runs no script code. */
public final class ContextInspector {
  private final Context context;
  private final Function<Proxy, @Nullable Object> meaning;
  private final Map<JSFunctionObject, String> standard = new HashMap<>();
  private final Map<JSFunctionData, FunctionSource> sources = new WeakHashMap<>();

  /**
   * @param standardNames the paths, such as {@code Math.sin}, of the functions to recognize
   * @param meaning the kind of one of mote's proxies, or null if it has none
   */
  public ContextInspector(
      Context context, List<String> standardNames, Function<Proxy, @Nullable Object> meaning) {
    this.context = context;
    this.meaning = meaning;

    context.enter();
    try {
      standardNames.forEach(this::noteStandard);
    } finally {
      context.leave();
    }
  }

  private void noteStandard(String path) {
    Object value = JSRealm.get(null).getGlobalObject();
    for (String part : path.split("\\.", -1)) {
      value = new PropertyReader(context, part).read(value, ValueKind.MISSING);
    }
    // A script may have put another function there already.
    if (value instanceof JSFunctionObject function
        && function.getFunctionData().isBuiltin()
        && ("." + path).endsWith("." + function.getFunctionData().getName())) {
      standard.put(function, path);
    }
  }

  /** GraalJS's own object for a value. */
  public Object unwrap(Value value) {
    // Value.as would give it too, but trips an assertion in Truffle; so it goes through an object.
    context.enter();
    try {
      JSObject holder = JSOrdinary.createWithNullPrototype(JSRealm.get(null).getContext());
      context.asValue(holder).putMember("held", value);
      return new PropertyReader(context, "held").read(holder, ValueKind.MISSING);
    } finally {
      context.leave();
    }
  }

  public Context context() {
    return context;
  }

  /** {@code Array.prototype} or {@code Object.prototype}. The context must be entered. */
  public static Object prototype(boolean ofArrays) {
    JSRealm realm = JSRealm.get(null);
    return ofArrays ? realm.getArrayPrototype() : realm.getObjectPrototype();
  }

  /** A name such as {@code Math.sin}, if this is the standard function that was named. */
  public @Nullable String standardName(JsFunction function) {
    return standard.get(function.object());
  }

  /** The function's syntax tree, or null if it has none. */
  public @Nullable FunctionSource source(JsFunction function) {
    JSFunctionObject object = function.object();
    return sources.computeIfAbsent(object.getFunctionData(), _ -> FunctionSource.parse(object));
  }

  /** The kind of a value other than a number; for a handle, its particle. */
  public Object classify(Object value) {
    return switch (value) {
      case ValueKind _, ValueKind.Fact _, JsFunction _, String _ -> value;
      case TruffleString text -> text.toJavaStringUncached();
      case Boolean _ -> ValueKind.BOOLEAN;
      case Object _ when Undefined.instance.equals(value) -> ValueKind.UNDEFINED;
      case Object _ when Null.instance.equals(value) -> ValueKind.NULL;
      case Object _ when OuterArrays.isArray(value) -> ValueKind.ARRAY;
      default -> classifyObject(value);
    };
  }

  private Object classifyObject(Object object) {
    Value value = context.asValue(object);
    Object own = value.isProxyObject() ? meaning.apply(value.asProxyObject()) : null;
    if (own != null) {
      return own;
    }
    if (object instanceof JSFunctionObject function) {
      return new JsFunction(function);
    }
    return object instanceof JSObject && !(object instanceof JSProxyObject)
        ? ValueKind.OBJECT
        : ValueKind.FOREIGN;
  }
}
