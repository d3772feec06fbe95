package dev.mote.script.interop;

import java.util.List;
import org.graalvm.polyglot.Value;
import org.graalvm.polyglot.proxy.ProxyExecutable;
import org.jspecify.annotations.Nullable;

/**
 * Turns JavaScript values into text for people. The layout is in format.js, loaded on first need.
 */
public final class ValueFormatter {
  private final Prelude prelude;
  private @Nullable Value layout;

  public ValueFormatter(Prelude prelude) {
    this.prelude = prelude;
  }

  /** One value, with strings in quotes. */
  String inspect(Value value) {
    return layout().invokeMember("inspect", value).asString();
  }

  /** A result at the prompt, with fewer items of a list of objects. */
  public String result(Value value, boolean colour) {
    return layout().invokeMember("result", value, colour).asString();
  }

  /** The line that {@code console.log} prints for these arguments. */
  public String line(List<Value> values) {
    if (values.isEmpty()) {
      return "";
    }
    boolean plain = values.size() == 1 && values.getFirst().isString();
    return (plain ? values.getFirst() : layout().invokeMember("line", values.toArray())).asString();
  }

  private Value layout() {
    if (layout == null) {
      layout = prelude.load("format.js", (ProxyExecutable) values -> plain(values[0]));
    }
    return layout;
  }

  /** A plain copy of a Java object or the text that stands for it; other values as they are. */
  private Object plain(Value value) {
    return switch (JsValues.proxy(value)) {
      case EngineObject live -> {
        String summary = live.summary();
        yield summary == null ? prelude.object(live.copy()) : summary;
      }
      case GlobalFunction function -> "[Function: " + function.name() + "]";
      case null -> value;
      default -> "[Function (anonymous)]";
    };
  }
}
