package dev.mote.script.objects;

import dev.mote.api.Field;
import dev.mote.api.MoteException;
import dev.mote.api.Names;
import dev.mote.api.Particle;
import dev.mote.api.Point;
import dev.mote.api.World;
import dev.mote.script.interop.EngineObject;
import dev.mote.script.interop.JsValues;
import dev.mote.script.interop.Located;
import dev.mote.script.interop.ScriptErrors;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BooleanSupplier;
import org.graalvm.polyglot.Value;
import org.jspecify.annotations.Nullable;

/** A particle as scripts see it: a live handle, or the p or q of one call to a callback. */
public final class ParticleObject extends EngineObject implements Located {
  /** The members that are not fields. */
  public static final Set<String> RESERVED = Set.of("alive", "remove");

  private final World world;
  private final Particle particle;

  /**
   * Keeps a live handle's page in {@link ParticleObjectCache} from being collected. A borrowed one
   * has none.
   */
  private final @Nullable Object page;

  /** Whether changes are to be passed over, as when a file is applied again. */
  private final BooleanSupplier frozen;

  private ParticleObject(
      ScriptErrors errors,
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

  static ParticleObject live(
      ScriptErrors errors, World world, Particle particle, Object page, BooleanSupplier frozen) {
    return new ParticleObject(errors, world, particle, page, frozen);
  }

  /** A callback's argument, which the caller must {@link #expire}. */
  public static ParticleObject borrowed(ScriptErrors errors, World world, Particle view) {
    return new ParticleObject(errors, world, view, null, () -> false);
  }

  public static Particle of(String what, Value value) {
    if (!(JsValues.proxy(value) instanceof ParticleObject handle)) {
      throw JsValues.refusal(what, "a particle", value);
    }
    return handle.particle();
  }

  @Override
  public double[] position() {
    Particle live = particle();
    double[] position = new double[world.dimensions()];
    Arrays.setAll(position, axis -> live.get(Field.position(axis)));
    return position;
  }

  /** Reads a point: a particle, or an array with a number for each axis. */
  public static double[] point(World world, String what, Value value) {
    if (JsValues.proxy(value) instanceof ParticleObject handle) {
      return handle.position();
    }
    if (!value.hasArrayElements()) {
      throw JsValues.refusal(what, "an array of coordinates or a particle", value);
    }
    double[] position = JsValues.numbers(what, value);
    world.box().requireOnePerAxis(what, position.length);
    return position;
  }

  /** Reads a point for a query, which passes over a particle that is given as its point. */
  public static Point place(World world, Value value) {
    return JsValues.proxy(value) instanceof ParticleObject handle
        ? Point.of(handle.particle())
        : Point.of(point(world, "a point", value));
  }

  /** A field that scripts may name. */
  public static Field field(World world, String name) {
    if (name.startsWith("#")) {
      throw Names.unknown("field", name, world.fields().stream().map(Field::name).toList());
    }
    return world.field(name);
  }

  public boolean isBorrowed() {
    return page == null;
  }

  boolean standsFor(Particle other) {
    return !expired() && particle.equals(other);
  }

  boolean isAlive() {
    return !expired() && particle.alive();
  }

  public Particle particle() {
    if (expired()) {
      throw new MoteException(
          "p and q are valid only during their call: keep p.id, and use particle(id) later");
    }
    return particle;
  }

  @Override
  protected List<String> keys() {
    // Reading the id makes one that is gone say so.
    particle().id();
    return world.fields().stream().map(Field::name).toList();
  }

  @Override
  protected boolean has(String key) {
    if (RESERVED.contains(key)) {
      return true;
    }
    if (!isBorrowed() && !isAlive()) {
      return false;
    }
    Optional<Field> field = expired() ? Optional.empty() : world.findField(key);
    return field.isPresent() && !field.get().isHidden();
  }

  @Override
  protected Object read(String key) {
    return switch (key) {
      case "alive" -> isAlive();
      case "remove" -> method(this::remove);
      default -> particle().get(field(world, key));
    };
  }

  @Override
  protected void write(String key, Value value) {
    if (RESERVED.contains(key)) {
      throw new MoteException(key + " is read-only");
    }
    if (!frozen.getAsBoolean()) {
      particle().set(field(world, key), JsValues.fieldValue(key, value));
    }
  }

  private void remove() {
    if (!frozen.getAsBoolean()) {
      particle().remove();
    }
  }

  @Override
  protected @Nullable String summary() {
    return expired() || (!isBorrowed() && !isAlive()) ? "[Particle: gone]" : null;
  }

  @Override
  protected String noun() {
    return "a particle";
  }
}
