package dev.mote.script.lower;

import dev.mote.script.graal.ContextInspector;
import dev.mote.script.graal.PropertyReader;
import dev.mote.script.graal.ValueKind;
import dev.mote.script.lower.symbolic.LocalSlot;
import dev.mote.script.lower.symbolic.Symbolic;
import dev.mote.script.lower.symbolic.Symbolic.Body;
import dev.mote.script.lower.symbolic.Symbolic.Builtin;
import dev.mote.script.lower.symbolic.Symbolic.Layout;
import dev.mote.script.lower.symbolic.Symbolic.Local;
import dev.mote.script.lower.symbolic.Symbolic.Nothing;
import dev.mote.script.lower.symbolic.Symbolic.Num;
import dev.mote.script.lower.symbolic.Symbolic.Outer;
import dev.mote.script.lower.symbolic.Symbolic.Text;
import dev.mote.script.lower.symbolic.SymbolicBool;
import dev.mote.script.lower.symbolic.SymbolicMath;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BinaryOperator;
import java.util.function.Function;

/** Makes local objects and arrays, and reads and writes the properties of any value. */
record MemberTranslator(Translation translation) {
  private static final int MOST_KEYS = 64;

  Local object(Map<String, Symbolic> properties) {
    return local(false, properties);
  }

  Local array(List<? extends Symbolic> elements) {
    Map<String, Symbolic> properties = new LinkedHashMap<>();
    elements.forEach(element -> properties.put(Integer.toString(properties.size()), element));
    return local(true, properties);
  }

  private Local local(boolean array, Map<String, Symbolic> properties) {
    ControlFlow flow = translation.flow;
    Map<String, LocalSlot> slots = new LinkedHashMap<>();
    properties.forEach((key, value) -> slots.put(key, flow.slot(value)));
    return new Local(array, flow.slot(new Layout(slots)));
  }

  Symbolic get(Symbolic object, String key, String name) {
    return get(object, new Text(key), name);
  }

  /** Reads a property. The name is how messages speak of it. */
  Symbolic get(Symbolic object, Symbolic key, String name) {
    return translation.flow.each(object, key, (one, which) -> read(one, which, name));
  }

  private Symbolic read(Symbolic object, Symbolic key, String name) {
    if (object instanceof Nothing) {
      throw translation.flow.fail("cannot read " + name);
    }
    if (object instanceof Builtin builtin) {
      return builtin.members().get(builtin, key, name);
    }
    if (key instanceof Num index && !isFixedIndex(index)) {
      return element(object, index, name);
    }
    String text = translation.operators.toText(key);
    return switch (object) {
      case Body body -> translation.particles.get(body, text);
      case Outer outer -> translation.outerValues.member(outer, text, name);
      case Local local -> withSlots(local, slots -> property(local, slots, text, name));
      case Text string when text.equals("length") ->
          translation.math.number(string.value().length());
      default -> throw translation.refuse("it uses " + name);
    };
  }

  private static boolean isFixedIndex(Num index) {
    Double known = index.known();
    return known != null && known == known.intValue();
  }

  private Symbolic property(Local local, Map<String, LocalSlot> slots, String key, String name) {
    LocalSlot slot = slots.get(key);
    if (slot != null) {
      return translation.flow.get(slot);
    }
    if (local.array() && key.equals("length")) {
      return translation.math.number(slots.size());
    }
    if (key.equals("__proto__")) {
      throw translation.refuse("it uses " + name);
    }
    Object prototype = ContextInspector.prototype(local.array());
    return get(translation.outerValues.fixed(prototype), key, name);
  }

  private Symbolic element(Symbolic array, Num index, String name) {
    if (!ArrayTranslator.isArray(array)) {
      return get(array, key(array, index, name), name);
    }
    if (array instanceof Outer outer) {
      return translation.outerValues.element(outer, index, name);
    }
    requireWithin(index, (Num) get(array, "length", name), name);
    return elementWithin(array, index, name);
  }

  /**
   * Turns a varying number into one of the keys of an object such as {@code { 0: a, 1: b }}. Any
   * other key stays as it is.
   */
  Symbolic key(Symbolic object, Symbolic key, String name) {
    if (!(key instanceof Num index) || isFixedIndex(index) || ArrayTranslator.isArray(object)) {
      return key;
    }
    return switch (object) {
      case Local local -> withSlots(local, slots -> among(slots.keySet(), index, name));
      case Outer outer when outer.kind() == ValueKind.OBJECT ->
          among(translation.outerValues.keys(outer, name), index, name);
      default -> among(List.of(), index, name);
    };
  }

  private Symbolic among(Collection<String> keys, Num index, String name) {
    SymbolicMath math = translation.math;
    List<Symbolic.Case> cases =
        keys.stream()
            .filter(key -> key.matches("0|-?[1-9][0-9]{0,8}"))
            .map(key -> new Symbolic.Case(math.equal(index, Integer.parseInt(key)), new Text(key)))
            .toList();
    if (cases.isEmpty() || cases.size() > MOST_KEYS) {
      throw translation.refuse("it uses " + name + " at a varying index, and that is not an array");
    }
    translation.flow.failUnless(
        cases.stream().map(Symbolic.Case::when).reduce(math.truth(false), math::or),
        name + " has no such key");
    return ValueMerger.of(cases);
  }

  /** An element of an array, at an index that is sure to be within it. */
  Symbolic elementWithin(Symbolic array, Num index, String name) {
    if (array instanceof Builtin(FoundArray found, var _)) {
      return found.element(index);
    }
    if (array instanceof Outer outer) {
      return translation.outerValues.elementWithin(outer, index, name);
    }
    ControlFlow flow = translation.flow;
    return withSlots(
        (Local) array,
        slots -> {
          Symbolic found = null;
          int i = 0;
          for (LocalSlot slot : slots.values()) {
            SymbolicBool here = translation.math.equal(index, i++);
            found =
                found == null
                    ? flow.get(slot)
                    : translation.merger.merge(here, flow.get(slot), found);
          }
          return found == null ? Nothing.UNDEFINED : found;
        });
  }

  void requireWithin(Num index, Num length, String name) {
    SymbolicMath math = translation.math;
    SymbolicBool inRange = math.and(math.atMost(math.number(0), index), math.less(index, length));
    translation.flow.failUnless(math.and(inRange, math.isWhole(index)), name + " is out of range");
  }

  void set(Symbolic object, Symbolic key, Symbolic value, String name) {
    change(object, key, name, (one, which) -> write(one, which, value, name));
  }

  /** Goes on with each case of an object and a key that are assigned to. */
  Symbolic change(Symbolic object, Symbolic key, String name, BinaryOperator<Symbolic> change) {
    ControlFlow flow = translation.flow;
    return flow.each(
        object,
        key,
        (one, which) -> {
          if (one instanceof Nothing || which instanceof Nothing) {
            throw flow.fail("cannot write " + name);
          }
          return flow.each(key(one, which, name), known -> change.apply(one, known));
        });
  }

  private Symbolic write(Symbolic object, Symbolic key, Symbolic value, String name) {
    switch (object) {
      case Body body -> translation.particles.set(body, translation.operators.toText(key), value);
      case Local local -> withSlots(local, slots -> writeLocal(local, slots, key, value, name));
      case Outer outer ->
          translation.outerChanges.assign(translation.outerValues.target(outer, key, name), value);
      default -> throw translation.refuse("it changes " + name);
    }
    return Nothing.UNDEFINED;
  }

  private Symbolic writeLocal(
      Local local, Map<String, LocalSlot> slots, Symbolic key, Symbolic value, String name) {
    ControlFlow flow = translation.flow;
    flow.requireOwn(local.layout());
    if (local.array() && key instanceof Num index && !isFixedIndex(index)) {
      if (slots.isEmpty()) {
        throw translation.refuse("it grows an array at a varying index, in " + name);
      }
      requireWithin(index, translation.math.number(slots.size()), name);
      int i = 0;
      for (LocalSlot slot : slots.values()) {
        SymbolicBool here = translation.math.equal(index, i++);
        flow.set(slot, translation.merger.merge(here, value, flow.get(slot)));
      }
      return Nothing.UNDEFINED;
    }
    String text = translation.operators.toText(key);
    LocalSlot slot = slots.get(text);
    if (slot != null) {
      flow.set(slot, value);
    } else if (local.array()
        ? PropertyReader.index(text) == slots.size()
        : !text.equals("__proto__")) {
      Map<String, LocalSlot> more = new LinkedHashMap<>(slots);
      more.put(text, flow.slot(value));
      flow.set(local.layout(), new Layout(more));
    } else {
      throw translation.refuse("it changes " + name);
    }
    return Nothing.UNDEFINED;
  }

  private Symbolic withSlots(Local local, Function<Map<String, LocalSlot>, Symbolic> use) {
    ControlFlow flow = translation.flow;
    return flow.each(flow.get(local.layout()), layout -> use.apply(((Layout) layout).slots()));
  }

  /** Goes on with the properties that spreading a value copies. */
  Symbolic withProperties(
      Symbolic value, String name, Function<Map<String, Symbolic>, Symbolic> use) {
    return translation.flow.each(
        value,
        one ->
            switch (one) {
              case Local local -> withSlots(local, slots -> use.apply(values(slots)));
              case Body body -> use.apply(translation.particles.fields(body));
              case Outer outer when outer.kind() == ValueKind.OBJECT ->
                  use.apply(translation.outerValues.properties(outer, name));
              case Nothing _, Num _, SymbolicBool _ -> use.apply(Map.of());
              default -> throw translation.refuse("it spreads " + name);
            });
  }

  private Map<String, Symbolic> values(Map<String, LocalSlot> slots) {
    Map<String, Symbolic> values = new LinkedHashMap<>();
    slots.forEach((key, slot) -> values.put(key, translation.flow.get(slot)));
    return values;
  }
}
