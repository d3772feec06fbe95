package dev.mote.granular;

import dev.mote.api.Field;
import dev.mote.api.expr.Code;
import dev.mote.api.expr.Expr;
import dev.mote.api.expr.ParticleExpr;

/** The springs of a contact. */
sealed interface Elasticity {
  /**
   * The springs at one overlap. Each stiffness is the slope of its force.
   *
   * @param force the normal one
   */
  record Springs(Expr force, Expr normalStiffness, Expr tangentialStiffness) {}

  /** Takes the reduced radius, R₁R₂/(R₁ + R₂). */
  Springs at(Expr overlap, Expr radius);

  /** The power of the overlap to which the normal force is proportional. */
  double exponent();

  /** The square of the longest dt that suits a grain with little damping. */
  Expr longestStepSquared(ParticleExpr grain);

  /** A linear spring. With 2/7 of it along the surface, both ways have one period. */
  record Hooke(double stiffness) implements Elasticity {
    @Override
    public Springs at(Expr overlap, Expr radius) {
      Code code = overlap.code();
      return new Springs(
          overlap.mul(stiffness), code.constant(stiffness), code.constant(stiffness * 2 / 7));
    }

    @Override
    public double exponent() {
      return 1;
    }

    /** A tenth of the time for which two such grains touch, π√(m/2k). */
    @Override
    public Expr longestStepSquared(ParticleExpr grain) {
      double share = 0.1 * Math.PI;
      return grain.get(Field.MASS).mul(share * share / (2 * stiffness));
    }
  }

  /** Hertz's normal force and Mindlin's tangential stiffness, for two bodies of one material. */
  record Hertz(double youngs, double poisson) implements Elasticity {
    @Override
    public Springs at(Expr overlap, Expr radius) {
      Expr contactRadius = overlap.mul(radius).sqrt();
      Expr normal = contactRadius.mul(youngs / (1 - poisson * poisson));
      return new Springs(
          normal.mul(overlap).mul(2.0 / 3),
          normal,
          contactRadius.mul(4 * shearModulus() / (2 - poisson)));
    }

    @Override
    public double exponent() {
      return 1.5;
    }

    /** Three tenths of the Rayleigh time, πR√(ρ/G)/(0.1631ν + 0.8766). */
    @Override
    public Expr longestStepSquared(ParticleExpr grain) {
      double share = 0.3 * Math.PI / (0.1631 * poisson + 0.8766);
      Expr densityTimesRadiusSquared =
          grain.get(Field.MASS).div(grain.get(Field.RADIUS).mul(4 * Math.PI / 3));
      return densityTimesRadiusSquared.mul(share * share / shearModulus());
    }

    private double shearModulus() {
      return youngs / (2 * (1 + poisson));
    }
  }
}
