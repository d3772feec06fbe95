package dev.mote.script;

import dev.mote.api.Link;
import dev.mote.api.MoteException;
import dev.mote.api.Particle;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.graalvm.polyglot.Value;
import org.jspecify.annotations.Nullable;

/** A link as scripts see it: a live handle with its ends, or the fourth argument of one call. */
final class LinkObject extends LiveMembers {
  private static final List<String> ENDS = List.of("a", "b");

  private final Link link;
  private final @Nullable Function<Particle, Object> handles;
  private boolean expired;

  /**
   * With no way to make handles it is a callback's argument, which the caller must {@link #expire}.
   */
  LinkObject(Errors errors, Link link, @Nullable Function<Particle, Object> handles) {
    super(errors);
    this.link = link;
    this.handles = handles;
  }

  void expire() {
    expired = true;
  }

  private Link link() {
    if (expired) {
      throw new MoteException("a callback's link is valid only during its call");
    }
    return link;
  }

  @Override
  List<String> keys() {
    return handles == null
        ? link().names()
        : Stream.concat(ENDS.stream(), link().names().stream()).toList();
  }

  @Override
  boolean has(String key) {
    return ParticleHandle.RESERVED.contains(key) || (absence() == null && keys().contains(key));
  }

  @Override
  Object read(String key) {
    if (handles != null && ENDS.contains(key)) {
      return handles.apply(key.equals("a") ? link.a() : link.b());
    }
    return switch (key) {
      case "alive" -> absence() == null;
      case "remove" -> method(() -> link().remove());
      default -> link().get(key);
    };
  }

  @Override
  void write(String key, Value value) {
    link().set(key, Values.fieldValue(key, value));
  }

  @Override
  @Nullable String absence() {
    return expired || !link.alive() ? "[Link: gone]" : null;
  }
}
