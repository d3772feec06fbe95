package dev.mote.script.objects;

import dev.mote.api.Link;
import dev.mote.api.MoteException;
import dev.mote.script.interop.EngineObject;
import dev.mote.script.interop.JsValues;
import dev.mote.script.interop.ScriptErrors;
import java.util.List;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import org.graalvm.polyglot.Value;
import org.jspecify.annotations.Nullable;

/** A link as scripts see it: a live handle with its ends, or the fourth argument of one call. */
public final class LinkObject extends EngineObject {
  private static final List<String> ENDS = List.of("a", "b");

  private final Link link;
  private final @Nullable BiFunction<Link, String, Object> handles;

  /**
   * {@code handles} gives a link's {@code a}, {@code b} or {@code ends}. Without that it is a
   * callback's argument, which the caller must {@link #expire}.
   */
  public LinkObject(
      ScriptErrors errors, Link link, @Nullable BiFunction<Link, String, Object> handles) {
    super(errors);
    this.link = link;
    this.handles = handles;
  }

  private Link link() {
    if (expired()) {
      throw new MoteException("a callback's link is valid only during its call");
    }
    return link;
  }

  @Override
  protected List<String> keys() {
    return handles == null
        ? link().names()
        : Stream.concat(
                (link().ends().size() == 2 ? ENDS : List.of("ends")).stream(),
                link().names().stream())
            .distinct()
            .toList();
  }

  @Override
  protected boolean has(String key) {
    return ParticleObject.RESERVED.contains(key)
        || (summary() == null && (isEnd(key) || keys().contains(key)));
  }

  /** A number that is called {@code ends} hides the particles. */
  private boolean isEnd(String key) {
    return handles != null
        && (ENDS.contains(key) || (key.equals("ends") && !link.names().contains(key)));
  }

  @Override
  protected Object read(String key) {
    if (handles != null && isEnd(key)) {
      return handles.apply(link, key);
    }
    return switch (key) {
      case "alive" -> summary() == null;
      case "remove" -> method(() -> link().remove());
      default -> link().get(key);
    };
  }

  @Override
  protected void write(String key, Value value) {
    link().set(key, JsValues.fieldValue(key, value));
  }

  @Override
  protected @Nullable String summary() {
    return expired() || !link.alive() ? "[Link: gone]" : null;
  }
}
