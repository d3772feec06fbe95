package dev.mote.script.lower;

import com.oracle.truffle.api.strings.TruffleString;
import com.oracle.truffle.js.runtime.JSRealm;
import com.oracle.truffle.js.runtime.builtins.JSFunctionData;
import com.oracle.truffle.js.runtime.builtins.JSFunctionObject;
import com.oracle.truffle.js.runtime.builtins.JSOrdinary;
import com.oracle.truffle.js.runtime.builtins.JSProxyObject;
import com.oracle.truffle.js.runtime.objects.JSObject;
import com.oracle.truffle.js.runtime.objects.Null;
import com.oracle.truffle.js.runtime.objects.Undefined;
import dev.mote.script.lower.Bindings.Intrinsic;
import java.util.HashMap;
import java.util.Map;
import java.util.WeakHashMap;
import org.graalvm.polyglot.Context;
import org.graalvm.polyglot.Value;
import org.jspecify.annotations.Nullable;

/** What the lowering knows of one JavaScript context: its values' kinds and its functions' text. */
final class Interpreter {
  private final Context context;
  private final Bindings bindings;
  private final Map<JSFunctionObject, String> standard = new HashMap<>();
  private final Map<JSFunctionData, Routine> routines = new WeakHashMap<>();

  Interpreter(Context context, Bindings bindings) {
    this.context = context;
    this.bindings = bindings;
    context.initialize("js");
    context.enter();
    try {
      Library.names().forEach(this::noteStandard);
    } finally {
      context.leave();
    }
  }

  private void noteStandard(String path) {
    Object value = JSRealm.get(null).getGlobalObject();
    for (String part : path.split("\\.", -1)) {
      value = new PropertyReader(context, part).read(value, Kind.MISSING);
    }
    // A script may have put another function there already.
    if (value instanceof JSFunctionObject function
        && function.getFunctionData().isBuiltin()
        && ("." + path).endsWith("." + function.getFunctionData().getName())) {
      standard.put(function, path);
    }
  }

  /** GraalJS's own object for a function, or null for any other value. */
  @Nullable JSFunctionObject function(Value value) {
    // Value.as would give it too, but trips an assertion in Truffle; so it goes through an object.
    context.enter();
    try {
      JSObject holder = JSOrdinary.createWithNullPrototype(JSRealm.get(null).getContext());
      context.asValue(holder).putMember("held", value);
      return new PropertyReader(context, "held").own(holder) instanceof JSFunctionObject function
          ? function
          : null;
    } finally {
      context.leave();
    }
  }

  Context context() {
    return context;
  }

  Bindings bindings() {
    return bindings;
  }

  /** A name such as {@code Math.sin}, if this is the standard function that the library knows. */
  @Nullable String standardName(JSFunctionObject function) {
    return standard.get(function);
  }

  /** The function's syntax tree, or null if it has none. */
  @Nullable Routine routine(JSFunctionObject function) {
    return routines.computeIfAbsent(function.getFunctionData(), _ -> Routine.parse(function));
  }

  /** The kind of a value other than a number; for a handle, its particle. */
  Object classify(Object value) {
    return switch (value) {
      case Kind _, Kind.Fact _, Intrinsic _, String _ -> value;
      case TruffleString text -> text.toJavaStringUncached();
      case Boolean _ -> Kind.BOOLEAN;
      case Object _ when Undefined.instance.equals(value) -> Kind.UNDEFINED;
      case Object _ when Null.instance.equals(value) -> Kind.NULL;
      case Object _ when OuterArrays.isArray(value) -> Kind.ARRAY;
      default -> classifyObject(value);
    };
  }

  private Object classifyObject(Object object) {
    Value value = context.asValue(object);
    Object own = bindings.handle(value);
    own = own != null ? own : bindings.live(value);
    own = own != null ? own : bindings.intrinsic(value);
    if (own != null) {
      return own;
    }
    if (object instanceof JSFunctionObject) {
      return object;
    }
    return object instanceof JSObject && !(object instanceof JSProxyObject)
        ? Kind.OBJECT
        : Kind.FOREIGN;
  }
}
