package dev.mote.granular;

import dev.mote.api.MoteException;
import dev.mote.api.plugin.Option;
import dev.mote.api.plugin.Options;
import java.util.List;
import java.util.Optional;

/**
 * What the options say of the contacts.
 *
 * @param damping the share of critical damping that gives the restitution
 * @param tangentialDamping the dashpots of sliding and rolling, over the normal one
 */
record GrainMaterial(
    Elasticity elasticity,
    Coefficient damping,
    Coefficient friction,
    Coefficient rolling,
    Coefficient cohesion,
    double tangentialDamping,
    Optional<Long> wallType) {
  private static final double USUAL_POISSON = 0.3;

  static GrainMaterial of(Options options) {
    Elasticity elasticity = elasticity(options);
    Optional<Long> wallType = options.find(Granular.WALL_TYPE);
    for (Option<Coefficient> option :
        List.of(Granular.RESTITUTION, Granular.FRICTION, Granular.ROLLING, Granular.COHESION)) {
      if (options.get(option) instanceof Coefficient.Matrix matrix
          && wallType.orElse(0L) >= matrix.types()) {
        throw new MoteException(
            "wallType is not in the matrix of "
                + option.name()
                + ", which has types 0 to "
                + (matrix.types() - 1));
      }
    }
    return new GrainMaterial(
        elasticity,
        options
            .get(Granular.RESTITUTION)
            .map(wanted -> Restitution.dampingRatio(wanted, elasticity.exponent())),
        options.get(Granular.FRICTION),
        options.get(Granular.ROLLING),
        options.get(Granular.COHESION),
        options.get(Granular.TANGENTIAL_DAMPING),
        wallType);
  }

  private static Elasticity elasticity(Options options) {
    Optional<Double> stiffness = options.find(Granular.STIFFNESS);
    Optional<Double> youngs = options.find(Granular.YOUNGS);
    Optional<Double> poisson = options.find(Granular.POISSON);
    if (options.get(Granular.MODEL).equals("hooke")) {
      if (youngs.isPresent() || poisson.isPresent()) {
        throw new MoteException(
            "granular's model 'hooke' takes stiffness, and not youngs or poisson");
      }
      return new Elasticity.Hooke(options.get(Granular.STIFFNESS));
    }
    if (stiffness.isPresent()) {
      throw new MoteException(
          "granular's model 'hertz' takes youngs and poisson; for stiffness, add model: 'hooke'");
    }
    return new Elasticity.Hertz(options.get(Granular.YOUNGS), poisson.orElse(USUAL_POISSON));
  }

  /** Whether a contact can give a torque. */
  boolean turnsGrains() {
    return !friction.isZero() || !rolling.isZero();
  }
}
