package dev.mote.script.objects;

import dev.mote.api.Link;
import dev.mote.api.MoteException;
import dev.mote.api.Particle;
import dev.mote.script.interop.EngineObject;
import dev.mote.script.interop.JsValues;
import dev.mote.script.interop.ScriptErrors;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.graalvm.polyglot.Value;
import org.jspecify.annotations.Nullable;

/** A link as scripts see it: a live handle with its ends, or the fourth argument of one call. */
public final class LinkObject extends EngineObject {
  private static final List<String> ENDS = List.of("a", "b");

  private final Link link;
  private final @Nullable Function<Particle, Object> handles;

  /**
   * With no way to make handles it is a callback's argument, which the caller must {@link #expire}.
   */
  public LinkObject(ScriptErrors errors, Link link, @Nullable Function<Particle, Object> handles) {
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
        : Stream.concat(ENDS.stream(), link().names().stream()).toList();
  }

  @Override
  protected boolean has(String key) {
    return ParticleObject.RESERVED.contains(key) || (summary() == null && keys().contains(key));
  }

  @Override
  protected Object read(String key) {
    if (handles != null && ENDS.contains(key)) {
      return handles.apply(key.equals("a") ? link.a() : link.b());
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
