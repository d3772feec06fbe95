package dev.mote.script.lower;

import com.oracle.truffle.js.runtime.JSRealm;
import dev.mote.script.lower.Term.Body;
import dev.mote.script.lower.Term.Layout;
import dev.mote.script.lower.Term.Local;
import dev.mote.script.lower.Term.Nothing;
import dev.mote.script.lower.Term.Num;
import dev.mote.script.lower.Term.Outer;
import dev.mote.script.lower.Term.Text;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** Makes local objects and arrays, and reads and writes the properties of any value. */
final class Members {
  private final Translation translation;

  Members(Translation translation) {
    this.translation = translation;
  }

  Local object(Map<String, Term> properties) {
    return local(false, properties);
  }

  Local array(List<? extends Term> elements) {
    Map<String, Term> properties = new LinkedHashMap<>();
    elements.forEach(element -> properties.put(Integer.toString(properties.size()), element));
    return local(true, properties);
  }

  private Local local(boolean array, Map<String, Term> properties) {
    Flow flow = translation.flow();
    Map<String, Cell> cells = new LinkedHashMap<>();
    properties.forEach((key, value) -> cells.put(key, flow.cell(value)));
    return new Local(array, flow.cell(new Layout(cells)));
  }

  Term get(Term object, String key, String name) {
    return get(object, new Text(key), name);
  }

  /** Reads a property. The name is how messages speak of it. */
  Term get(Term object, Term key, String name) {
    Flow flow = translation.flow();
    return flow.each(object, one -> flow.each(key, which -> read(one, which, name)));
  }

  private Term read(Term object, Term key, String name) {
    if (object instanceof Nothing) {
      throw translation.flow().fail("cannot read " + name);
    }
    if (key instanceof Num index && !isFixedIndex(index)) {
      return element(object, index, name);
    }
    String text = translation.operators().toText(key);
    return switch (object) {
      case Body body -> translation.particles().get(body, text);
      case Outer outer -> translation.surroundings().member(outer, text, name);
      case Local local -> withCells(local, cells -> property(local, cells, text, name));
      case Text string when text.equals("length") ->
          translation.algebra().number(string.value().length());
      default -> throw translation.refuse("it uses " + name);
    };
  }

  private static boolean isFixedIndex(Num index) {
    Double known = index.known();
    return known != null && known == known.intValue();
  }

  private Term property(Local local, Map<String, Cell> cells, String key, String name) {
    Cell cell = cells.get(key);
    if (cell != null) {
      return translation.flow().get(cell);
    }
    if (local.array() && key.equals("length")) {
      return translation.algebra().number(cells.size());
    }
    if (key.equals("__proto__")) {
      throw translation.refuse("it uses " + name);
    }
    JSRealm realm = JSRealm.get(null);
    Object prototype = local.array() ? realm.getArrayPrototype() : realm.getObjectPrototype();
    return get(translation.surroundings().fixed(prototype), key, name);
  }

  private Term element(Term array, Num index, String name) {
    if (array instanceof Outer outer && outer.kind() == Kind.ARRAY) {
      requireWithin(index, translation.surroundings().length(outer), name);
    } else if (array instanceof Local local && local.array()) {
      requireWithin(index, (Num) get(local, "length", name), name);
    } else {
      throw translation.refuse(
          "it reads " + name + " at a varying index, and that is not an array");
    }
    return elementWithin(array, index, name);
  }

  /** An element of an array, at an index that is sure to be within it. */
  Term elementWithin(Term array, Num index, String name) {
    if (array instanceof Outer outer) {
      return translation.surroundings().element(outer, index, name);
    }
    Flow flow = translation.flow();
    return withCells(
        (Local) array,
        cells -> {
          Term found = null;
          int i = 0;
          for (Cell cell : cells.values()) {
            Truth here = translation.algebra().equal(index, i++);
            found =
                found == null
                    ? flow.get(cell)
                    : translation.choices().merge(here, flow.get(cell), found);
          }
          return found == null ? Nothing.UNDEFINED : found;
        });
  }

  private void requireWithin(Num index, Num length, String name) {
    Algebra algebra = translation.algebra();
    Truth inRange =
        algebra.and(algebra.atMost(algebra.number(0), index), algebra.less(index, length));
    translation
        .flow()
        .failUnless(algebra.and(inRange, algebra.isWhole(index)), name + " is out of range");
  }

  void set(Term object, Term key, Term value, String name) {
    Flow flow = translation.flow();
    flow.each(object, one -> flow.each(key, which -> write(one, which, value, name)));
  }

  private Term write(Term object, Term key, Term value, String name) {
    switch (object) {
      case Nothing _ -> throw translation.flow().fail("cannot write " + name);
      case Body body ->
          translation.particles().set(body, translation.operators().toText(key), value);
      case Local local -> withCells(local, cells -> writeLocal(local, cells, key, value, name));
      case Outer _ -> throw translation.refuse("it changes " + name + ", which is outside it");
      default -> throw translation.refuse("it changes " + name);
    }
    return Nothing.UNDEFINED;
  }

  private Term writeLocal(Local local, Map<String, Cell> cells, Term key, Term value, String name) {
    Flow flow = translation.flow();
    if (local.array() && key instanceof Num index && !isFixedIndex(index)) {
      if (cells.isEmpty()) {
        throw translation.refuse("it grows an array at a varying index, in " + name);
      }
      requireWithin(index, translation.algebra().number(cells.size()), name);
      int i = 0;
      for (Cell cell : cells.values()) {
        Truth here = translation.algebra().equal(index, i++);
        flow.set(cell, translation.choices().merge(here, value, flow.get(cell)));
      }
      return Nothing.UNDEFINED;
    }
    String text = translation.operators().toText(key);
    Cell cell = cells.get(text);
    if (cell != null) {
      flow.set(cell, value);
    } else if (local.array()
        ? PropertyReader.index(text) == cells.size()
        : !text.equals("__proto__")) {
      Map<String, Cell> more = new LinkedHashMap<>(cells);
      more.put(text, flow.cell(value));
      flow.set(local.layout(), new Layout(more));
    } else {
      throw translation.refuse("it changes " + name);
    }
    return Nothing.UNDEFINED;
  }

  private Term withCells(Local local, Function<Map<String, Cell>, Term> use) {
    Flow flow = translation.flow();
    return flow.each(flow.get(local.layout()), layout -> use.apply(((Layout) layout).cells()));
  }

  /** Goes on with the properties that spreading a value copies. */
  Term withProperties(Term value, String name, Function<Map<String, Term>, Term> use) {
    return translation
        .flow()
        .each(
            value,
            one ->
                switch (one) {
                  case Local local -> withCells(local, cells -> use.apply(values(cells)));
                  case Body body -> use.apply(translation.particles().fields(body));
                  case Outer outer when outer.kind() == Kind.OBJECT ->
                      use.apply(translation.surroundings().properties(outer, name));
                  case Nothing _, Num _, Truth _ -> use.apply(Map.of());
                  default -> throw translation.refuse("it spreads " + name);
                });
  }

  private Map<String, Term> values(Map<String, Cell> cells) {
    Map<String, Term> values = new LinkedHashMap<>();
    cells.forEach((key, cell) -> values.put(key, translation.flow().get(cell)));
    return values;
  }
}
