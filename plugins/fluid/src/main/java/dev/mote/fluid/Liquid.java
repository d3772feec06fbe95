package dev.mote.fluid;

import dev.mote.api.Field;
import dev.mote.api.Require;
import dev.mote.api.World;
import dev.mote.api.expr.Expr;
import dev.mote.api.expr.ParticleExpr;
import dev.mote.api.plugin.Options;
import java.util.List;
import java.util.function.DoubleSupplier;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** The constants of one liquid, and the fields that its stages share. */
final class Liquid {
  /** Monaghan's α, for the default viscosity. */
  private static final double ALPHA = 0.1;

  final World world;
  final int dimensions;
  final double spacing;
  final double restDensity;
  final double soundSpeed;
  final double volume;
  final double mass;
  final WendlandKernel smoothing;
  final LiveNumber viscosity;
  final LiveNumber gravity;
  final Field density;
  final Field pressure;

  /** How fast the motion raises the density. */
  final Field compression;

  /** What the acoustic damper adds to the pressure. */
  final Field damping;

  /** The force of the pressure on a particle, which is −volume · ∇pressure. */
  final List<Field> push;

  /** {@link #push} as the last step left it. */
  final List<Field> lastPush;

  /** An option that may be a script's function, which is slow to call. */
  static final class LiveNumber implements DoubleSupplier {
    private final DoubleSupplier source;
    private double last = Double.NaN;

    LiveNumber(DoubleSupplier source) {
      this.source = source;
    }

    @Override
    public double getAsDouble() {
      last = source.getAsDouble();
      return last;
    }

    /** The value that a stage last read. */
    double last() {
      return Double.isNaN(last) ? getAsDouble() : last;
    }
  }

  Liquid(World world, Options options) {
    this.world = world;
    dimensions = world.dimensions();
    spacing = options.get(Sph.SPACING);
    restDensity = options.get(Sph.DENSITY);
    soundSpeed = options.get(Sph.SOUND_SPEED);
    volume = spacing * spacing * (dimensions == 3 ? spacing : 1);
    mass = Require.positive("the mass that density and spacing give", restDensity * volume);
    smoothing = new WendlandKernel(spacing, dimensions);
    double calming = ALPHA * smoothing.length() * soundSpeed / (2 * (dimensions + 2));
    viscosity = new LiveNumber(options.find(Sph.VISCOSITY).orElse(() -> calming));
    gravity = new LiveNumber(options.get(Sph.GRAVITY));
    density = world.addField("density", restDensity);
    pressure = world.addField("pressure", 0);
    compression = world.hiddenField("sph.compression");
    damping = world.hiddenField("sph.damping");
    push = hiddenVector("sph.push");
    lastPush = hiddenVector("sph.lastPush");
  }

  List<Field> hiddenVector(String name) {
    return IntStream.range(0, dimensions)
        .mapToObj(axis -> world.hiddenField(name + "XYZ".charAt(axis)))
        .toList();
  }

  /** Pressure / density², of which a pair's two values add up to its repulsion. */
  Expr load(ParticleExpr p) {
    return p.get(pressure).add(p.get(damping)).div(p.get(density).mul(p.get(density)));
  }

  /** Adds to one component of the force of the pressure. */
  void addPush(ParticleExpr p, int axis, Expr force) {
    p.add(Field.force(axis), force);
    p.add(push.get(axis), force);
  }

  Expr dot(IntFunction<Expr> a, IntFunction<Expr> b) {
    return IntStream.range(0, dimensions)
        .mapToObj(axis -> a.apply(axis).mul(b.apply(axis)))
        .reduce(Expr::add)
        .orElseThrow();
  }

  /** The way from q to p. */
  static IntFunction<Expr> apart(ParticleExpr p, ParticleExpr q) {
    return axis -> p.get(Field.position(axis)).sub(q.get(Field.position(axis)));
  }

  /** The velocity of p as q sees it. */
  static IntFunction<Expr> relativeVelocity(ParticleExpr p, ParticleExpr q) {
    return axis -> p.get(Field.velocity(axis)).sub(q.get(Field.velocity(axis)));
  }
}
