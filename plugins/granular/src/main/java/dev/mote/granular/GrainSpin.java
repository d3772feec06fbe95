package dev.mote.granular;

import dev.mote.api.Field;
import dev.mote.api.World;
import dev.mote.api.expr.Code;
import dev.mote.api.expr.Expr;
import dev.mote.api.expr.ParticleExpr;
import java.util.List;

/** The grains' angular velocities, and the torques that change them. */
final class GrainSpin {
  private static final List<String> AXES = List.of("x", "y", "z");

  private final World world;
  private final List<Integer> axes;
  private final List<Field> omega;
  private final List<Field> torque;

  GrainSpin(World world) {
    this.world = world;
    axes = VectorExpr.angularAxes(world.dimensions());
    omega =
        AXES.stream()
            .map(axis -> "omega" + axis)
            .map(name -> world.findField(name).orElseGet(() -> world.addField(name, 0)))
            .toList();
    torque = AXES.stream().map(axis -> world.hiddenField("granular.torque" + axis)).toList();
  }

  List<Field> omegas() {
    return axes.stream().map(omega::get).toList();
  }

  List<Field> torques() {
    return axes.stream().map(torque::get).toList();
  }

  VectorExpr of(ParticleExpr grain) {
    return VectorExpr.of(axes, axis -> grain.get(omega.get(axis)));
  }

  void addTorque(ParticleExpr grain, VectorExpr amount) {
    amount.addTo(grain, torque::get);
  }

  /**
   * A leapfrog kick by the last step's torque. Verlet's forces then see the spin and the velocity
   * at the same half step. The torque is used up, so that it does not act again while move is off.
   */
  void advance(ParticleExpr grain) {
    Code code = grain.code();
    Expr radius = grain.get(Field.RADIUS);
    Expr inertia = grain.get(Field.MASS).mul(radius).mul(radius).mul(0.4);
    Expr gain =
        inertia
            .gt(0)
            .select(code.uniform(() -> world.options().dt()).div(inertia), code.constant(0));
    for (int axis : axes) {
      grain.add(omega.get(axis), grain.get(torque.get(axis)).mul(gain));
      grain.set(torque.get(axis), 0);
    }
  }
}
