package dev.mote.core;

import dev.mote.api.Field;
import dev.mote.api.MoteException;
import dev.mote.api.Names;
import dev.mote.core.particles.Particles;
import dev.mote.core.stages.Scene;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** A world's fields, as users name them. */
final class Fields {
  private static final Pattern IDENTIFIER = Pattern.compile("[\\p{L}_$][\\p{L}\\p{N}_$]*");

  private final Scene scene;
  private final Particles particles;

  Fields(Scene scene) {
    this.scene = scene;
    this.particles = scene.particles;
  }

  void requireAddable(String name) {
    if (Field.RESERVED.contains(name) || find(name).filter(Field::isBuiltIn).isPresent()) {
      throw new MoteException("cannot add a field '" + name + "': that name is built in");
    } else if (!IDENTIFIER.matcher(name).matches()) {
      throw new MoteException(
          "cannot add a field '" + name + "': use letters, digits and _, and start with a letter");
    }
  }

  Field add(String name, double initial) {
    requireAddable(name);
    find(name)
        .map(particles::initial)
        .ifPresent(old -> scene.world.onFailure(() -> particles.addField(name, old)));
    return particles.addField(name, initial);
  }

  /** Checks the names of a checkpoint's fields, and tells of those that this world lacks. */
  void checkSaved(List<String> names, Consumer<String> differs) {
    for (String name : names) {
      if (!name.startsWith("#") && find(name).isEmpty()) {
        requireAddable(name);
        differs.accept("the field '" + name + "' is added from the checkpoint");
      }
    }
  }

  Optional<Field> find(String name) {
    for (int index = 0; index < particles.fieldCount(); index++) {
      Field field = particles.field(index);
      if (field.name().equals(name) && !field.isHidden()) {
        return Optional.of(field);
      }
    }
    return Optional.empty();
  }

  Field named(String name) {
    return find(name).orElseThrow(() -> unknown(name));
  }

  private MoteException unknown(String name) {
    String hint = Names.suggestion(name, visible().stream().map(Field::name).toList());
    boolean addable = hint.isEmpty() && !Field.RESERVED.contains(name);
    return new MoteException(
        "unknown field '" + name + "'" + (addable ? "; add it with field('" + name + "')" : hint));
  }

  List<Field> visible() {
    return IntStream.range(0, particles.fieldCount())
        .mapToObj(particles::field)
        .filter(field -> !field.isHidden())
        .toList();
  }
}
