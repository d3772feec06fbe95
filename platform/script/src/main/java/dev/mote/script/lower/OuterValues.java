package dev.mote.script.lower;

import dev.mote.api.Grid;
import dev.mote.api.expr.Code;
import dev.mote.api.expr.Expr;
import dev.mote.api.expr.Operator;
import dev.mote.api.expr.Spline;
import dev.mote.script.graal.ContextInspector;
import dev.mote.script.graal.JsFunction;
import dev.mote.script.graal.OuterArrays;
import dev.mote.script.graal.PropertyReader;
import dev.mote.script.graal.ValueKind;
import dev.mote.script.lower.OuterChanges.Target;
import dev.mote.script.lower.outer.Conflicts;
import dev.mote.script.lower.outer.DirectMembers;
import dev.mote.script.lower.outer.Flags;
import dev.mote.script.lower.outer.Place;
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
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.graalvm.polyglot.Context;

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
  private final Map<WatchedValue, Place> variables = new HashMap<>();
  private final Map<Num, WatchedValue> singles = new HashMap<>();

  /**
   * The arrays whose length the kernel is built around, so that loops over them have a known count.
   */
  private final Set<WatchedValue> unrollable = new HashSet<>();

  private boolean hasNews;
  private boolean refused;
  final Conflicts conflicts = new Conflicts();
  final Flags flags;

  OuterValues(Translation translation, ContextInspector inspector, SymbolicMath math) {
    this.translation = translation;
    this.inspector = inspector;
    this.math = math;
    flags = new Flags(math);
  }

  /** Reads all outer values again, and tells whether the outcome of the lowering still stands. */
  boolean refresh() {
    for (int i = 0; i < allWatched.size(); i++) {
      if (!allWatched.get(i).refresh(refused)) {
        return false;
      }
    }
    return flags.stand() && conflicts.stands();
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
    if (function.variable(name, translation::refuse) == null) {
      switch (name) {
        case "undefined" -> {
          return Nothing.UNDEFINED;
        }
        case "NaN" -> {
          return math.number(Double.NaN);
        }
        case "Infinity" -> {
          return math.number(Double.POSITIVE_INFINITY);
        }
        default -> {}
      }
    }
    Target target = target(function, name);
    return lenient && target.watched().get().expected().contains(ValueKind.UNDECLARED)
        ? Nothing.UNDEFINED
        : read(target, false);
  }

  Target target(JsFunction function, String name) {
    JsFunction.Slot slot = function.variable(name, translation::refuse);
    Context context = inspector.context();
    WatchedValue watched =
        slot == null
            ? watched(name, () -> WatchedValue.root(inspector, function.global(context, name)))
            : function.latest() == null
                ? watched(slot, () -> WatchedValue.root(inspector, slot.unboxed()))
                : watched(
                    List.of(function, name),
                    () -> WatchedValue.root(inspector, () -> function.latestValue(name)));
    Place place =
        variables.computeIfAbsent(
            watched,
            _ ->
                new Place(
                    new Place.Scope(
                        slot == null ? function.globalHolder(context, name) : () -> slot),
                    name));
    return new Target(place, math.number(0), math.number(0), name, () -> watched);
  }

  /** A property or element that the callback changes. */
  Target target(Outer object, Symbolic key, String name) {
    if (object.kind() == ValueKind.ARRAY && key instanceof Num index) {
      return new Target(
          Place.of(object, null), object.position(), index, name, () -> elementsOf(object));
    }
    String text = translation.operators.toText(key);
    if (object.kind() == ValueKind.ARRAY && PropertyReader.index(text) >= 0) {
      return target(object, math.number(PropertyReader.index(text)), name);
    }
    if (object.kind() != ValueKind.OBJECT) {
      throw translation.refuse("it changes " + name);
    }
    return property(object, text, name);
  }

  private Target property(Outer object, String key, String name) {
    PropertyReader reader = new PropertyReader(inspector.context(), key);
    return new Target(
        Place.of(object, key),
        object.position(),
        math.number(0),
        name,
        () -> child(object, key, value -> reader.read(value, ValueKind.UNDEFINED)));
  }

  private Symbolic read(Target target, boolean holes) {
    Supplier<Symbolic> fixed = () -> term(target.watched().get(), position(target), target.name());
    if (translation.turnValues.changes(target.place().key())) {
      return translation.turnValues.read(target, holes, fixed);
    }
    conflicts.note(
        target.place(), target.fixedIndex(), null, target.name(), translation.location());
    return fixed.get();
  }

  /** Fails unless a target holds a number, and gives its position among those watched. */
  Num requireNumber(Target target) {
    if (target.place().key() == null
        && target.place().holders() instanceof Place.Watched(WatchedValue arrays, Object kind)) {
      translation.members.requireWithin(
          target.index(), length(new Outer(arrays, kind, target.position())), target.name());
    }
    Num position = position(target);
    translation.operators.requireNumber(
        term(target.watched().get(), position, target.name()), target.name() + " is not a number");
    return position;
  }

  private Num position(Target target) {
    if (target.place().key() != null) {
      return target.position();
    }
    WatchedValue elements = target.watched().get();
    return target.place().holders() instanceof Place.Watched arrays && arrays.watched().isSingle()
        ? target.index()
        : math.apply(
            Operator.ADD,
            lookUp(elements, Aspect.STARTS, elements::starts, target.position()),
            target.index());
  }

  /** JavaScript's test of a number, which may be a flag. */
  SymbolicBool toTruth(Num number) {
    WatchedValue flag = singles.get(number);
    return flag == null ? math.toTruth(number) : flags.test(flag, math.toTruth(number));
  }

  /** A value that no variable leads to, such as a bound argument. */
  Symbolic fixed(Object value) {
    WatchedValue watched = watched(List.of(value), () -> WatchedValue.root(inspector, () -> value));
    return term(watched, math.number(0), "a bound value");
  }

  Symbolic member(Outer object, String key, String name) {
    if (object.kind() == ValueKind.FOREIGN
        || object.kind() instanceof Intrinsic
        || object.kind() instanceof Spline) {
      throw translation.refuse("it uses " + name);
    }
    if (object.kind() instanceof DirectMembers live) {
      if (key.equals("count") && live.isWorld() && translation.code.takesTurns()) {
        return new Num(translation.deferred.value(translation.code::count), null);
      }
      Symbolic member = derive(object, key, _ -> read(live, key), name);
      // Loops over the axes unroll if their count is known, and no world changes it.
      return key.equals("dimensions") && member instanceof Num
          ? math.number((Double) fact(object, key, _ -> read(live, key), name))
          : member;
    }
    int index = PropertyReader.index(key);
    if (object.kind() != ValueKind.ARRAY || (index < 0 && !key.equals("length"))) {
      return read(property(object, key, name), false);
    }
    if (index < 0 ? translation.turnValues.changes(null) : isLive(object)) {
      return index < 0
          ? translation.turnValues.length(object)
          : read(target(object, math.number(index), name), true);
    }
    conflicts.note(
        Place.of(object, index < 0 ? key : null), index, null, name, translation.location());
    if (index < 0 && unrollable.contains(object.watched())) {
      return math.number((double) (Long) fact(object, Aspect.LENGTH, OuterArrays::length, name));
    }
    return term(property(object, key, name).watched().get(), object.position(), name);
  }

  private static Object read(DirectMembers live, String key) {
    return Objects.requireNonNullElse(live.readDirectly(key), ValueKind.MISSING);
  }

  Num length(Outer array) {
    return (Num) member(array, "length", "an array's length");
  }

  /** An element at a run-time index. */
  Symbolic element(Outer array, Num index, String name) {
    if (!isLive(array)) {
      translation.members.requireWithin(index, length(array), name);
    }
    return read(target(array, index, name), true);
  }

  /**
   * A loop in the kernel would test for every name or function of an array in each of its turns.
   */
  private void noteChoice(WatchedValue watched) {
    WatchedValue array = watched.array();
    if (array != null
        && translation.flow.isInLoop()
        && watched.mostlyDiffer(LoopTranslator.FEW_BRANCHES)) {
      hasNews |= unrollable.add(array);
    }
  }

  /** Whether it has found an array, since the last call, whose loops are better unrolled. */
  boolean takeNews() {
    boolean had = hasNews;
    hasNews = false;
    return had;
  }

  /**
   * Turns may fill an empty array or its holes, and reading those must not end the path before that
   * shows.
   */
  private boolean isLive(Outer array) {
    if (translation.code.takesTurns()) {
      List<Object> kinds = elementsOf(array).expected();
      if (kinds.isEmpty() || kinds.contains(ValueKind.MISSING)) {
        translation.turnValues.note(Place.of(array, null), ValueKind.UNDEFINED);
      }
    }
    return translation.turnValues.changes(null);
  }

  /** The same for a loop over the array, which knows its length. */
  Symbolic elementWithin(Outer array, Num index, String name) {
    Double known = unrollable.contains(array.watched()) ? index.known() : null;
    return known == null
        ? read(target(array, index, name), false)
        : member(array, Integer.toString(known.intValue()), name);
  }

  private WatchedValue elementsOf(Outer array) {
    return watched(List.of(array.watched(), Aspect.ELEMENTS), array.watched()::elements);
  }

  /** All elements of an array, whose length the kernel is then built around. */
  List<Symbolic> elements(Outer array, String name) {
    long length = (Long) fact(array, Aspect.LENGTH, OuterArrays::length, name);
    if (length > MOST_SPREAD) {
      throw translation.refuse("it takes all of " + name + " at once, and that is long");
    }
    translation.flow.failUnless(
        math.equal(length(array), (double) length), name + " has changed its length");
    List<Symbolic> elements = new ArrayList<>();
    for (int i = 0; i < length; i++) {
      elements.add(member(array, Integer.toString(i), name));
    }
    return elements;
  }

  /** An object's own properties, whose names the kernel is then built around. */
  Map<String, Symbolic> properties(Outer object, String name) {
    Map<String, Symbolic> properties = new LinkedHashMap<>();
    keys(object, name).forEach(key -> properties.put(key, member(object, key, name + "." + key)));
    return properties;
  }

  List<String> keys(Outer object, String name) {
    UnaryOperator<Object> keys = value -> PropertyReader.keys(inspector.context(), value);
    return ((List<?>) fact(object, Aspect.KEYS, keys, name))
        .stream().map(String.class::cast).toList();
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
    noteChoice(watched);
    if (watched.hasTooManyKinds()) {
      throw translation.refuse(tooMany(name, kinds));
    }
    Supplier<Num> tag = () -> lookUp(watched, Aspect.TAGS, watched::tags, position);
    GridTranslator.Many grids = GridTranslator.Many.among(translation, kinds);
    List<Supplier<Symbolic>> terms = new ArrayList<>();
    List<Integer> tags = new ArrayList<>();
    for (int i = 0; i < kinds.size(); i++) {
      Object kind = kinds.get(i);
      if (grids == null || !grids.has(i, kind)) {
        tags.add(i);
        terms.add(() -> termOf(kind, watched, position, name));
      }
    }
    if (grids != null) {
      terms.add(() -> new Symbolic.Builtin(grids, tag.get()));
    }
    return termFrom(0, terms, i -> math.equal(tag.get(), tags.get(i)));
  }

  /** The first term whose test holds. The last has no test. */
  private Symbolic termFrom(int i, List<Supplier<Symbolic>> terms, IntFunction<SymbolicBool> test) {
    return i == terms.size() - 1
        ? terms.get(i).get()
        : translation.flow.branch(test.apply(i), terms.get(i), () -> termFrom(i + 1, terms, test));
  }

  private static String tooMany(String name, List<Object> kinds) {
    String held =
        kinds.stream()
            .map(kind ->
                switch (kind) {
                  case String _ -> "strings";
                  case JsFunction _, Intrinsic _ -> "functions";
                  case Spline _ -> "tables";
                  default -> "other values";
                })
            .distinct()
            .collect(Collectors.joining(" and "));
    return "%s may be any of more than %d different %s; store numbers there instead, or give each stage an array of at most %2$d"
        .formatted(name, WatchedValue.MOST_KINDS, held);
  }

  private Symbolic termOf(Object kind, WatchedValue watched, Num position, String name) {
    Supplier<Num> number = () -> lookUp(watched, Aspect.NUMBERS, watched::numbers, position);
    return switch (kind) {
      case String text -> new Text(text);
      case Grid grid -> GridTranslator.of(translation, grid);
      case ValueKind.NUMBER -> number.get();
      case ValueKind.BOOLEAN -> toTruth(number.get());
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
      Num uniform = uniforms.computeIfAbsent(key, _ -> math.uniform(() -> values.get()[0]));
      singles.put(uniform, watched);
      return uniform;
    }
    Deferred<Code.Table> table =
        tables.computeIfAbsent(key, _ -> Deferred.anywhere(() -> translation.code.table(values)));
    Deferred<Expr> index = position.expr();
    return new Num(translation.deferred.value(() -> table.get().at(index.get()), index), null);
  }
}
