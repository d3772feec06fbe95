package dev.mote.script.lower;

import com.oracle.truffle.js.runtime.builtins.JSFunctionObject;
import com.oracle.truffle.js.runtime.objects.JSDynamicObject;
import com.oracle.truffle.js.runtime.objects.Undefined;
import dev.mote.api.expr.Code;
import dev.mote.api.expr.Expr;
import dev.mote.api.expr.Operator;
import dev.mote.script.lower.Bindings.Intrinsic;
import dev.mote.script.lower.Bindings.LiveObject;
import dev.mote.script.lower.Term.Body;
import dev.mote.script.lower.Term.Nothing;
import dev.mote.script.lower.Term.Num;
import dev.mote.script.lower.Term.Outer;
import dev.mote.script.lower.Term.Text;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

/** Turns reads of outer values into uniforms and tables, and watches what the kernel relies on. */
final class Surroundings {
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
  private final Interpreter interpreter;
  private final Algebra algebra;
  private final List<Probe> probes = new ArrayList<>();
  private final Map<Object, Probe> paths = new HashMap<>();
  private final Map<Object, Num> uniforms = new HashMap<>();
  private final Map<Object, Recorded<Code.Table>> tables = new HashMap<>();
  private boolean refused;

  Surroundings(Translation translation, Interpreter interpreter, Algebra algebra) {
    this.translation = translation;
    this.interpreter = interpreter;
    this.algebra = algebra;
  }

  /** Reads all outer values again, and tells whether the outcome of the lowering still stands. */
  boolean refresh() {
    for (int i = 0; i < probes.size(); i++) {
      if (!probes.get(i).refresh(refused)) {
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
  Term variable(JSFunctionObject function, String name, boolean lenient) {
    OuterVariables.Slot slot = OuterVariables.find(function, name, translation::refuse);
    if (slot != null) {
      return term(probe(slot, () -> Probe.root(interpreter, slot)), algebra.number(0), name);
    }
    return switch (name) {
      case "undefined" -> Nothing.UNDEFINED;
      case "NaN" -> algebra.number(Double.NaN);
      case "Infinity" -> algebra.number(Double.POSITIVE_INFINITY);
      default -> {
        Supplier<Object> global =
            OuterVariables.global(interpreter.context(), function.getRealm(), name);
        Probe probe = probe(name, () -> Probe.root(interpreter, global));
        yield lenient && probe.expected().contains(Kind.UNDECLARED)
            ? Nothing.UNDEFINED
            : term(probe, algebra.number(0), name);
      }
    };
  }

  /** A value that no variable leads to, such as a bound argument. */
  Term fixed(Object value) {
    Probe probe = probe(List.of(value), () -> Probe.root(interpreter, () -> value));
    return term(probe, algebra.number(0), "a bound value");
  }

  Term member(Outer object, String key, String name) {
    if (object.kind() == Kind.FOREIGN || object.kind() instanceof Intrinsic) {
      throw translation.refuse("it uses " + name);
    }
    if (object.kind() instanceof LiveObject live) {
      Term member = derive(object, key, _ -> read(live, key), name);
      // Loops over the axes unroll if their count is known, and no world changes it.
      return key.equals("dimensions") && member instanceof Num
          ? algebra.number((Double) fact(object, key, _ -> read(live, key), name))
          : member;
    }
    PropertyReader reader = new PropertyReader(interpreter.context(), key);
    return derive(object, key, value -> reader.read(value, Undefined.instance), name);
  }

  private static Object read(LiveObject live, String key) {
    return Objects.requireNonNullElse(live.read(key), Kind.MISSING);
  }

  Num length(Outer array) {
    return (Num) member(array, "length", "an array's length");
  }

  /** An element at a run-time index, which must be within the array. */
  Term element(Outer array, Num index, String name) {
    Probe parent = array.probe();
    Probe elements = probe(List.of(parent, Aspect.ELEMENTS), parent::elements);
    Num position =
        parent.isSingle()
            ? index
            : algebra.apply(
                Operator.ADD,
                lookUp(elements, Aspect.STARTS, elements::starts, array.position()),
                index);
    return term(elements, position, name);
  }

  /** All elements of an array, whose length the kernel is then built around. */
  List<Term> elements(Outer array, String name) {
    long length = (Long) fact(array, Aspect.LENGTH, OuterArrays::length, name);
    if (length > MOST_SPREAD) {
      throw translation.refuse("it takes all of " + name + " at once, and that is long");
    }
    List<Term> elements = new ArrayList<>();
    for (int i = 0; i < length; i++) {
      elements.add(member(array, Integer.toString(i), name));
    }
    return elements;
  }

  /** An object's own properties, whose names the kernel is then built around. */
  Map<String, Term> properties(Outer object, String name) {
    UnaryOperator<Object> keys =
        value -> PropertyReader.keys(interpreter.context(), (JSDynamicObject) value);
    Map<String, Term> properties = new LinkedHashMap<>();
    for (Object key : (List<?>) fact(object, Aspect.KEYS, keys, name)) {
      properties.put((String) key, member(object, (String) key, name + "." + key));
    }
    return properties;
  }

  private Object fact(Outer of, Object aspect, UnaryOperator<Object> read, String name) {
    List<Object> found =
        child(of, List.of(aspect), value -> new Kind.Fact(read.apply(value))).expected();
    if (found.size() != 1) {
      throw translation.refuse("it takes all of " + name + " at once, and its shape varies");
    }
    return ((Kind.Fact) found.getFirst()).value();
  }

  private Term derive(Outer of, Object aspect, UnaryOperator<Object> read, String name) {
    return term(child(of, aspect, read), of.position(), name);
  }

  private Probe child(Outer of, Object aspect, UnaryOperator<Object> read) {
    return probe(List.of(of.probe(), of.kind(), aspect), () -> of.probe().map(of.kind(), read));
  }

  private Probe probe(Object path, Supplier<Probe> make) {
    return paths.computeIfAbsent(
        path,
        _ -> {
          Probe probe = make.get();
          probes.add(probe);
          return probe;
        });
  }

  private Term term(Probe probe, Num position, String name) {
    List<Object> kinds = probe.expected();
    if (kinds.isEmpty()) {
      throw translation.flow().fail(name + " has no such element");
    }
    if (kinds.size() > Probe.MOST_KINDS) {
      throw translation.refuse(name + " may be any of many strings or functions");
    }
    return termFrom(0, probe, position, name);
  }

  private Term termFrom(int tag, Probe probe, Num position, String name) {
    Supplier<Term> term = () -> termOf(probe.expected().get(tag), probe, position, name);
    if (tag == probe.expected().size() - 1) {
      return term.get();
    }
    Truth tagged = algebra.equal(lookUp(probe, Aspect.TAGS, probe::tags, position), tag);
    return translation.flow().branch(tagged, term, () -> termFrom(tag + 1, probe, position, name));
  }

  private Term termOf(Object kind, Probe probe, Num position, String name) {
    Supplier<Num> number = () -> lookUp(probe, Aspect.NUMBERS, probe::numbers, position);
    return switch (kind) {
      case String text -> new Text(text);
      case Kind.NUMBER -> number.get();
      case Kind.BOOLEAN -> algebra.equal(number.get(), 1);
      case Kind.UNDEFINED -> Nothing.UNDEFINED;
      case Kind.NULL -> Nothing.NULL;
      case Kind.HANDLE -> translation.particles().other(Body.Role.HANDLE, number.get());
      case Kind.MISSING, Kind.UNDECLARED -> throw translation.flow().fail(name + " has no value");
      case Kind.COMPUTED ->
          throw translation.refuse("it reads " + name + ", which is not plain data");
      default -> new Outer(probe, kind, position);
    };
  }

  private Num lookUp(Probe probe, Aspect aspect, Supplier<double[]> values, Num position) {
    Object key = List.of(probe, aspect);
    if (probe.isSingle()) {
      return uniforms.computeIfAbsent(key, _ -> algebra.uniform(() -> values.get()[0]));
    }
    Recorded<Code.Table> table =
        tables.computeIfAbsent(key, _ -> Recorded.anywhere(() -> translation.code().table(values)));
    Recorded<Expr> index = position.expr();
    return new Num(translation.tape().value(() -> table.get().at(index.get()), index), null);
  }
}
