package dev.mote.script;

import dev.mote.api.Field;
import dev.mote.api.MoteException;
import dev.mote.api.Names;
import dev.mote.api.Particle;
import dev.mote.api.World;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BooleanSupplier;
import org.graalvm.polyglot.Value;
import org.jspecify.annotations.Nullable;

/** A particle as scripts see it: a live handle, or the p or q of one call to a callback. */
final class ParticleHandle extends LiveMembers {
  /** The members that are not fields. */
  static final Set<String> RESERVED = Set.of("alive", "remove");

  private final World world;
  private final Particle particle;

  /**
   * Keeps a live handle's page in {@link Handles} from being collected. A borrowed one has none.
   */
  private final @Nullable Object page;

  /** Whether changes are to be passed over, as when a file is applied again. */
  private final BooleanSupplier frozen;

  private boolean expired;

  private ParticleHandle(
      Errors errors,
      World world,
      Particle particle,
      @Nullable Object page,
      BooleanSupplier frozen) {
    super(errors);
    this.frozen = frozen;
    this.world = world;
    this.particle = particle;
    this.page = page;
  }

  static ParticleHandle live(
      Errors errors, World world, Particle particle, Object page, BooleanSupplier frozen) {
    return new ParticleHandle(errors, world, particle, page, frozen);
  }

  /** A callback's argument, which the caller must {@link #expire}. */
  static ParticleHandle borrowed(Errors errors, World world, Particle view) {
    return new ParticleHandle(errors, world, view, null, () -> false);
  }

  static Particle of(String what, Value value) {
    if (!(Values.proxy(value) instanceof ParticleHandle handle)) {
      throw Values.refusal(what, "a particle", value);
    }
    return handle.particle();
  }

  /** A field that scripts may name. */
  static Field field(World world, String name) {
    if (name.startsWith("#")) {
      throw Names.unknown("field", name, world.fields().stream().map(Field::name).toList());
    }
    return world.field(name);
  }

  void expire() {
    expired = true;
  }

  boolean isBorrowed() {
    return page == null;
  }

  boolean isAlive() {
    return !expired && particle.alive();
  }

  Particle particle() {
    if (expired) {
      throw new MoteException(
          "p and q are valid only during their call: keep p.id, and use particle(id) later");
    }
    return particle;
  }

  @Override
  List<String> keys() {
    // Reading the id makes one that is gone say so.
    particle().id();
    return world.fields().stream().map(Field::name).toList();
  }

  @Override
  boolean has(String key) {
    if (RESERVED.contains(key)) {
      return true;
    }
    if (!isBorrowed() && !isAlive()) {
      return false;
    }
    Optional<Field> field = expired ? Optional.empty() : world.findField(key);
    return field.isPresent() && !field.get().isHidden();
  }

  @Override
  Object read(String key) {
    return switch (key) {
      case "alive" -> isAlive();
      case "remove" -> method(this::remove);
      default -> particle().get(field(world, key));
    };
  }

  @Override
  void write(String key, Value value) {
    if (RESERVED.contains(key)) {
      throw new MoteException(key + " is read-only");
    }
    if (!frozen.getAsBoolean()) {
      particle().set(field(world, key), Values.fieldValue(key, value));
    }
  }

  private void remove() {
    if (!frozen.getAsBoolean()) {
      particle().remove();
    }
  }

  @Override
  @Nullable String absence() {
    return expired || (!isBorrowed() && !isAlive()) ? "[Particle: gone]" : null;
  }
}
