package dev.mote.molecular;

import dev.mote.api.Contribution;
import dev.mote.api.Field;
import dev.mote.api.MoteException;
import dev.mote.api.World;
import dev.mote.api.expr.Code;
import dev.mote.api.expr.Expr;
import dev.mote.api.expr.ParticleExpr;
import java.util.Arrays;
import java.util.function.DoubleBinaryOperator;
import java.util.stream.IntStream;

/** The Lennard-Jones coefficients of every pair of types, and what follows from them. */
final class LennardJonesMixture {
  private final boolean typed;
  private final int types;
  private final double[] epsilon;
  private final double[] sigma;

  LennardJonesMixture(PairValues epsilons, PairValues sigmas, boolean geometric) {
    if (epsilons.types() > 0 && sigmas.types() > 0 && epsilons.types() != sigmas.types()) {
      throw new MoteException(
          "epsilon covers " + epsilons.types() + " types, but sigma " + sigmas.types());
    }
    typed = epsilons.types() > 0 || sigmas.types() > 0;
    types = Math.max(1, Math.max(epsilons.types(), sigmas.types()));
    epsilon = table(epsilons, types, LennardJonesMixture::geometricMean);
    sigma =
        table(
            sigmas, types, geometric ? LennardJonesMixture::geometricMean : (a, b) -> (a + b) / 2);
  }

  private static double geometricMean(double a, double b) {
    return Math.sqrt(a * b);
  }

  private static double[] table(PairValues values, int types, DoubleBinaryOperator mix) {
    return IntStream.range(0, types * types)
        .mapToDouble(pair -> values.between(pair / types, pair % types, mix))
        .toArray();
  }

  double smallestSigma() {
    return Arrays.stream(sigma).min().orElseThrow();
  }

  Expr energy(Expr r, ParticleExpr p, ParticleExpr q) {
    Code code = r.code();
    if (!typed) {
      Expr reduced = sigma[0] == 1 ? r : r.div(sigma[0]);
      return code.constant(4 * epsilon[0]).mul(reduced.pow(-12).sub(reduced.pow(-6)));
    }
    // Every pair is met from both sides, so q needs no check.
    Expr type = p.get(Field.TYPE);
    code.when(
        type.ge(0).and(type.lt(types)).and(type.eq(type.floor())).not(),
        () -> code.fail(unknownType(), null));
    Expr pair = type.mul(types).add(q.get(Field.TYPE));
    return term(r, pair, 12).sub(term(r, pair, 6));
  }

  /** 4ε(σ/r)ⁿ. */
  private Expr term(Expr r, Expr pair, int power) {
    double[] factors = new double[sigma.length];
    Arrays.setAll(factors, i -> 4 * epsilon[i] * StrictMath.pow(sigma[i], power));
    return r.code().table(() -> factors).at(pair).mul(r.pow(-power));
  }

  /** The energy and virial of the pairs beyond the range, where g(r) is taken to be 1. */
  Contribution tail(World world, double range) {
    double[] counts = counts(world);
    int d = world.dimensions();
    double repulsion = 0;
    double attraction = 0;
    for (int pair = 0; pair < sigma.length; pair++) {
      double weight = counts[pair / types] * counts[pair % types] * 4 * epsilon[pair];
      repulsion += weight * StrictMath.pow(sigma[pair] / range, 12) / (12 - d);
      attraction += weight * StrictMath.pow(sigma[pair] / range, 6) / (6 - d);
    }
    // Half of the unit sphere's surface, as each pair is counted twice.
    double scale = (d - 1) * Math.PI * StrictMath.pow(range, d) / world.box().volume();
    return new Contribution(
        scale * (repulsion - attraction), scale * (12 * repulsion - 6 * attraction));
  }

  private double[] counts(World world) {
    if (!typed) {
      return new double[] {(double) world.count()};
    }
    double[] counts = new double[types];
    double[] column = world.peek(Field.TYPE);
    for (int row = 0; row < world.count(); row++) {
      int type = (int) column[row];
      if (type != column[row] || type < 0 || type >= types) {
        throw new MoteException(unknownType());
      }
      counts[type]++;
    }
    return counts;
  }

  private String unknownType() {
    return "a particle's type has no epsilon and sigma: they cover types 0 to " + (types - 1);
  }
}
