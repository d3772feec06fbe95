package dev.mote.script.lower;

import dev.mote.api.Grid;
import dev.mote.api.expr.Code;
import dev.mote.api.expr.Expr;
import dev.mote.api.expr.Operator;
import dev.mote.script.graal.ContextInspector;
import dev.mote.script.graal.JsFunction;
import dev.mote.script.graal.OuterArrays;
import dev.mote.script.graal.PropertyReader;
import dev.mote.script.graal.ValueKind;
import dev.mote.script.lower.symbolic.Deferred;
import dev.mote.script.lower.symbolic.Symbolic;
import dev.mote.script.lower.symbolic.Symbolic.Body;
import dev.mote.script.lower.symbolic.Symbolic.Nothing;
import dev.mote.script.lower.symbolic.Symbolic.Num;
import dev.mote.script.lower.symbolic.Symbolic.Outer;
import dev.mote.script.lower.symbolic.Symbolic.Text;
import dev.mote.script.lower.symbolic.SymbolicBool;
import dev.mote.script.lower.symbolic.SymbolicMath;
import dev.mote.script.lower.symbolic.WatchedValue;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

/** Turns reads of outer values into uniforms and tables, and checks that their types stay. */
final class OuterValues {
  private static final int MOST_SPREAD = 64;

  private enum Aspect {
    ELEMENTS,
    NUMBERS,
    TAGS,
    STARTS,
    LENGTH,
    KEYS
  }

  private final Translation translation;
  private final ContextInspector inspector;
  private final SymbolicMath math;
  private final List<WatchedValue> allWatched = new ArrayList<>();
  private final Map<Object, WatchedValue> paths = new HashMap<>();
  private final Map<Object, Num> uniforms = new HashMap<>();
  private final Map<Object, Deferred<Code.Table>> tables = new HashMap<>();
  private boolean refused;

  OuterValues(Translation translation, ContextInspector inspector, SymbolicMath math) {
    this.translation = translation;
    this.inspector = inspector;
    this.math = math;
  }

  /** Reads all outer values again, and tells whether the outcome of the lowering still stands. */
  boolean refresh() {
    for (int i = 0; i < allWatched.size(); i++) {
      if (!allWatched.get(i).refresh(refused)) {
        return false;
      }
    }
    return true;
  }

  /** Notes that the callback did not compile, so that a kind that goes away is a change too. */
  void noteRefusal() {
    refused = true;
  }

  /**
   * An outer variable, as a function sees it.
   *
   * @param lenient whether an undeclared one is undefined, as for {@code typeof}
   */
  Symbolic variable(JsFunction function, String name, boolean lenient) {
    JsFunction.Slot slot = function.variable(name, translation::refuse);
    if (slot != null) {
      return term(watched(slot, () -> WatchedValue.root(inspector, slot)), math.number(0), name);
    }
    return switch (name) {
      case "undefined" -> Nothing.UNDEFINED;
      case "NaN" -> math.number(Double.NaN);
      case "Infinity" -> math.number(Double.POSITIVE_INFINITY);
      default -> {
        Supplier<Object> global = function.global(inspector.context(), name);
        WatchedValue watched = watched(name, () -> WatchedValue.root(inspector, global));
        yield lenient && watched.expected().contains(ValueKind.UNDECLARED)
            ? Nothing.UNDEFINED
            : term(watched, math.number(0), name);
      }
    };
  }

  /** A value that no variable leads to, such as a bound argument. */
  Symbolic fixed(Object value) {
    WatchedValue watched = watched(List.of(value), () -> WatchedValue.root(inspector, () -> value));
    return term(watched, math.number(0), "a bound value");
  }

  Symbolic member(Outer object, String key, String name) {
    if (object.kind() == ValueKind.FOREIGN || object.kind() instanceof Intrinsic) {
      throw translation.refuse("it uses " + name);
    }
    if (object.kind() instanceof DirectMembers live) {
      Symbolic member = derive(object, key, _ -> read(live, key), name);
      // Loops over the axes unroll if their count is known, and no world changes it.
      return key.equals("dimensions") && member instanceof Num
          ? math.number((Double) fact(object, key, _ -> read(live, key), name))
          : member;
    }
    PropertyReader reader = new PropertyReader(inspector.context(), key);
    return derive(object, key, value -> reader.read(value, ValueKind.UNDEFINED), name);
  }

  private static Object read(DirectMembers live, String key) {
    return Objects.requireNonNullElse(live.readDirectly(key), ValueKind.MISSING);
  }

  Num length(Outer array) {
    return (Num) member(array, "length", "an array's length");
  }

  /** An element at a run-time index, which must be within the array. */
  Symbolic element(Outer array, Num index, String name) {
    WatchedValue parent = array.watched();
    WatchedValue elements = watched(List.of(parent, Aspect.ELEMENTS), parent::elements);
    Num position =
        parent.isSingle()
            ? index
            : math.apply(
                Operator.ADD,
                lookUp(elements, Aspect.STARTS, elements::starts, array.position()),
                index);
    return term(elements, position, name);
  }

  /** All elements of an array, whose length the kernel is then built around. */
  List<Symbolic> elements(Outer array, String name) {
    long length = (Long) fact(array, Aspect.LENGTH, OuterArrays::length, name);
    if (length > MOST_SPREAD) {
      throw translation.refuse("it takes all of " + name + " at once, and that is long");
    }
    List<Symbolic> elements = new ArrayList<>();
    for (int i = 0; i < length; i++) {
      elements.add(member(array, Integer.toString(i), name));
    }
    return elements;
  }

  /** An object's own properties, whose names the kernel is then built around. */
  Map<String, Symbolic> properties(Outer object, String name) {
    UnaryOperator<Object> keys = value -> PropertyReader.keys(inspector.context(), value);
    Map<String, Symbolic> properties = new LinkedHashMap<>();
    for (Object key : (List<?>) fact(object, Aspect.KEYS, keys, name)) {
      properties.put((String) key, member(object, (String) key, name + "." + key));
    }
    return properties;
  }

  private Object fact(Outer of, Object aspect, UnaryOperator<Object> read, String name) {
    List<Object> found =
        child(of, List.of(aspect), value -> new ValueKind.Fact(read.apply(value))).expected();
    if (found.size() != 1) {
      throw translation.refuse("it takes all of " + name + " at once, and its shape varies");
    }
    return ((ValueKind.Fact) found.getFirst()).value();
  }

  private Symbolic derive(Outer of, Object aspect, UnaryOperator<Object> read, String name) {
    return term(child(of, aspect, read), of.position(), name);
  }

  private WatchedValue child(Outer of, Object aspect, UnaryOperator<Object> read) {
    return watched(
        List.of(of.watched(), of.kind(), aspect), () -> of.watched().map(of.kind(), read));
  }

  private WatchedValue watched(Object path, Supplier<WatchedValue> make) {
    return paths.computeIfAbsent(
        path,
        _ -> {
          WatchedValue watched = make.get();
          allWatched.add(watched);
          return watched;
        });
  }

  private Symbolic term(WatchedValue watched, Num position, String name) {
    List<Object> kinds = watched.expected();
    if (kinds.isEmpty()) {
      throw translation.flow.fail(name + " has no such element");
    }
    if (kinds.size() > WatchedValue.MOST_KINDS) {
      throw translation.refuse(name + " may be any of many strings or functions");
    }
    return termFrom(0, watched, position, name);
  }

  private Symbolic termFrom(int tag, WatchedValue watched, Num position, String name) {
    Supplier<Symbolic> term = () -> termOf(watched.expected().get(tag), watched, position, name);
    if (tag == watched.expected().size() - 1) {
      return term.get();
    }
    SymbolicBool tagged = math.equal(lookUp(watched, Aspect.TAGS, watched::tags, position), tag);
    return translation.flow.branch(tagged, term, () -> termFrom(tag + 1, watched, position, name));
  }

  private Symbolic termOf(Object kind, WatchedValue watched, Num position, String name) {
    Supplier<Num> number = () -> lookUp(watched, Aspect.NUMBERS, watched::numbers, position);
    return switch (kind) {
      case String text -> new Text(text);
      case Grid grid -> GridTranslator.of(translation, grid);
      case ValueKind.NUMBER -> number.get();
      case ValueKind.BOOLEAN -> math.equal(number.get(), 1);
      case ValueKind.UNDEFINED -> Nothing.UNDEFINED;
      case ValueKind.NULL -> Nothing.NULL;
      case ValueKind.HANDLE -> translation.particles.other(Body.Role.HANDLE, number.get());
      case ValueKind.MISSING, ValueKind.UNDECLARED ->
          throw translation.flow.fail(name + " has no value");
      case ValueKind.COMPUTED ->
          throw translation.refuse("it reads " + name + ", which is not plain data");
      default -> new Outer(watched, kind, position);
    };
  }

  private Num lookUp(WatchedValue watched, Aspect aspect, Supplier<double[]> values, Num position) {
    Object key = List.of(watched, aspect);
    if (watched.isSingle()) {
      return uniforms.computeIfAbsent(key, _ -> math.uniform(() -> values.get()[0]));
    }
    Deferred<Code.Table> table =
        tables.computeIfAbsent(key, _ -> Deferred.anywhere(() -> translation.code.table(values)));
    Deferred<Expr> index = position.expr();
    return new Num(translation.deferred.value(() -> table.get().at(index.get()), index), null);
  }
}
