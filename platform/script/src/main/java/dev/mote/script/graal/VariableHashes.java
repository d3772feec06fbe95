package dev.mote.script.graal;

import com.oracle.truffle.api.interop.UnsupportedMessageException;
import com.oracle.truffle.api.object.Property;
import com.oracle.truffle.api.source.SourceSection;
import com.oracle.truffle.api.strings.TruffleString;
import com.oracle.truffle.js.runtime.BigInt;
import com.oracle.truffle.js.runtime.JSFrameUtil;
import com.oracle.truffle.js.runtime.JSRealm;
import com.oracle.truffle.js.runtime.Strings;
import com.oracle.truffle.js.runtime.builtins.JSArrayBufferObject;
import com.oracle.truffle.js.runtime.builtins.JSArrayBufferViewBase;
import com.oracle.truffle.js.runtime.builtins.JSArrayObject;
import com.oracle.truffle.js.runtime.builtins.JSFunctionObject;
import com.oracle.truffle.js.runtime.builtins.JSMapObject;
import com.oracle.truffle.js.runtime.builtins.JSProxyObject;
import com.oracle.truffle.js.runtime.builtins.JSSetObject;
import com.oracle.truffle.js.runtime.objects.JSDynamicObject;
import com.oracle.truffle.js.runtime.objects.JSObject;
import com.oracle.truffle.js.runtime.objects.JSProperty;
import com.oracle.truffle.js.runtime.objects.Null;
import com.oracle.truffle.js.runtime.objects.PropertyDescriptor;
import com.oracle.truffle.js.runtime.objects.Undefined;
import com.oracle.truffle.js.runtime.util.JSHashMap;
import dev.mote.api.Particle;
import dev.mote.api.expr.NotCompilable;
import dev.mote.api.expr.Spline;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.graalvm.polyglot.Context;
import org.graalvm.polyglot.Value;

/**
 * Hashes the values of the outer variables that callbacks can reach, without running any script
 * code. Equal values give equal hashes in every process. Use one only while no script runs on.
 */
public final class VariableHashes {
  /** Words that are not properties. It finds local variables too, which does no harm. */
  private static final Pattern NAME =
      Pattern.compile("(?<![\\p{L}\\p{N}_$]|(?<!\\.)\\.)[\\p{L}_$][\\p{L}\\p{N}_$]*");

  private record Hashed(long hash, List<JSFunctionObject> functions) {}

  private final ContextInspector inspector;
  private final Context context;
  private final IdentityHashMap<Object, Hashed> cache = new IdentityHashMap<>();

  /** The objects of {@code state}, which count by their place in it and not by their content. */
  private final IdentityHashMap<Object, Integer> held = new IdentityHashMap<>();

  public VariableHashes(ContextInspector inspector) {
    this.inspector = inspector;
    context = inspector.context();
    context.enter();
    try {
      Walk walk = new Walk();
      var _ = walk.from(JsFunction.global(context, JSRealm.get(null), "state").get());
      held.putAll(walk.seen);
    } finally {
      context.leave();
    }
  }

  /** By name, the variables that these functions mention, and those of the functions in them. */
  public Map<String, Long> of(List<Value> callbacks) {
    List<JSFunctionObject> functions = new ArrayList<>();
    for (Value callback : callbacks) {
      if (inspector.unwrap(callback) instanceof JSFunctionObject function) {
        functions.add(function);
      }
    }
    Map<String, Long> hashes = new LinkedHashMap<>();
    Set<JSFunctionObject> known = new LinkedHashSet<>(functions);
    context.enter();
    try {
      for (int i = 0; i < functions.size(); i++) {
        for (String name : names(functions.get(i))) {
          Object value = changeable(functions.get(i), name);
          if (!(value instanceof ValueKind)) {
            Hashed hashed = cache.computeIfAbsent(value, _ -> new Walk().from(value));
            hashes.merge(name, hashed.hash(), VariableHashes::mix);
            hashed.functions().stream().filter(known::add).forEach(functions::add);
          }
        }
      }
    } finally {
      context.leave();
    }
    return hashes;
  }

  private static List<String> names(JSFunctionObject function) {
    try {
      SourceSection text =
          function.getFunctionData().isBuiltin() ? null : function.getSourceLocation();
      return text == null || text.getSource().isInternal()
          ? List.of()
          : NAME.matcher(text.getCharacters())
              .results()
              .map(MatchResult::group)
              .distinct()
              .toList();
    } catch (UnsupportedMessageException _) {
      return List.of();
    }
  }

  /** A variable's value, or a {@link ValueKind} if there is none or nothing can change it. */
  private Object changeable(JSFunctionObject function, String name) {
    JsFunction.Slot slot;
    try {
      slot = new JsFunction(function).variable(name, cause -> new NotCompilable(cause, null));
    } catch (NotCompilable _) {
      // The scope uses eval, with or arguments, so only a global can be told.
      slot = null;
    }
    Object value;
    boolean constant;
    if (slot == null) {
      JSRealm realm = function.getRealm();
      value = JsFunction.global(context, realm, name).get();
      Property lexical =
          realm.getGlobalScope().getShape().getProperty(Strings.fromJavaString(name));
      constant = lexical != null && JSProperty.isConst(lexical);
    } else {
      value = slot.get();
      constant = JSFrameUtil.isConst(slot.frame().getFrameDescriptor(), slot.index());
    }
    return constant && !(value instanceof JSObject) ? ValueKind.MISSING : value;
  }

  private static long mix(long hash, long value) {
    long mixed = (31 * hash + value + 1) * 0x9E3779B97F4A7C15L;
    return mixed ^ (mixed >>> 29);
  }

  /** Goes through all that one value holds, breadth first, so that depth costs no stack. */
  private final class Walk {
    final IdentityHashMap<Object, Integer> seen = new IdentityHashMap<>();
    private final Deque<JSObject> waiting = new ArrayDeque<>();
    private final List<JSFunctionObject> functions = new ArrayList<>();
    private long hash;

    Hashed from(Object root) {
      add(root);
      while (!waiting.isEmpty()) {
        open(waiting.removeFirst());
      }
      return new Hashed(hash, functions);
    }

    private void add(Object value) {
      hash = mix(hash, code(value));
    }

    private long code(Object value) {
      return switch (value) {
        case BigInt whole -> whole.bigIntegerValue().hashCode();
        case Number number -> Double.doubleToLongBits(number.doubleValue());
        case TruffleString text -> text.toJavaStringUncached().hashCode();
        case Boolean truth -> truth.hashCode();
        case JSObject object when held.containsKey(object) -> ~held.get(object);
        case JSObject object ->
            seen.computeIfAbsent(
                object,
                _ -> {
                  waiting.add(object);
                  return seen.size();
                });
        case Object _ when Undefined.instance.equals(value) -> 1;
        case Object _ when Null.instance.equals(value) -> 2;
        case ValueKind _ -> 3;
        default ->
            switch (inspector.classify(value)) {
              case Particle particle -> particle.id();
              case Spline table -> table.hashCode();
              default -> 0;
            };
      };
    }

    private void open(JSObject object) {
      switch (object) {
        case JSProxyObject _ -> {}
        case JSArrayObject array -> addElements(array);
        case JSArrayBufferViewBase view -> add(view.getArrayBuffer());
        case JSArrayBufferObject.Heap buffer -> add(Arrays.hashCode(buffer.getByteArray()));
        case JSMapObject map -> addEntries(map.getMap(), true);
        case JSSetObject set -> addEntries(set.getMap(), false);
        case JSFunctionObject function when function.getFunctionData().isBuiltin() -> {}
        case JSFunctionObject function -> {
          functions.add(function);
          addProperties(function);
        }
        default -> {
          addProperties(object);
          add(object.getPrototypeOf());
        }
      }
    }

    /** It goes from element to element, since a sparse array may be very long. */
    private void addElements(JSArrayObject array) {
      long length = OuterArrays.length(array);
      add(length);
      for (long i = array.getArrayType().firstElementIndex(array);
          i < Math.min(length, Integer.MAX_VALUE);
          i = array.getArrayType().nextElementIndex(array, i)) {
        add(i);
        add(OuterArrays.element(array, (int) i));
      }
    }

    private void addEntries(JSHashMap entries, boolean withValues) {
      for (JSHashMap.Cursor entry = entries.getEntries(); entry.advance(); ) {
        add(entry.getKey());
        if (withValues) {
          add(entry.getValue());
        }
      }
    }

    /** By name, since a behaviour's {@code Map.of} has another order in each process. */
    private void addProperties(JSDynamicObject object) {
      List<Object> keys =
          object.ownPropertyKeys().stream()
              .filter(TruffleString.class::isInstance)
              .sorted(Comparator.comparing(Object::toString))
              .toList();
      for (Object key : keys) {
        PropertyDescriptor property = object.getOwnProperty(key);
        if (property != null && property.isDataDescriptor()) {
          add(key);
          add(property.getValue());
        }
      }
    }
  }
}
