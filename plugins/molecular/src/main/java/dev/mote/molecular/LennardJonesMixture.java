package dev.mote.molecular;

import dev.mote.api.Contribution;
import dev.mote.api.Field;
import dev.mote.api.MoteException;
import dev.mote.api.Require;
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

  private final double[] range;

  LennardJonesMixture(
      PairValues epsilons, PairValues sigmas, PairValues ranges, boolean geometric) {
    requireAlike("epsilon", epsilons, "sigma", sigmas);
    requireAlike("epsilon", epsilons, "range", ranges);
    requireAlike("sigma", sigmas, "range", ranges);
    int covered = Math.max(epsilons.types(), Math.max(sigmas.types(), ranges.types()));
    typed = covered > 0;
    types = Math.max(1, covered);
    DoubleBinaryOperator lengths =
        geometric ? LennardJonesMixture::geometricMean : (a, b) -> (a + b) / 2;
    epsilon = table(epsilons, types, LennardJonesMixture::geometricMean);
    sigma = table(sigmas, types, lengths);
    range = table(ranges, types, lengths);
    double smallestSigma = Arrays.stream(sigma).min().orElseThrow();
    for (int pair = 0; pair < range.length; pair++) {
      double least = ranges.types() == 0 ? smallestSigma : sigma[pair];
      if (range[pair] < least) {
        String between =
            ranges.types() == 0 ? "" : " between types " + pair / types + " and " + pair % types;
        throw Require.refusal(
            "range" + between + ", which is a distance and not a multiple of sigma,",
            "at least " + Require.text(least),
            range[pair]);
      }
    }
  }

  private static void requireAlike(
      String name, PairValues values, String otherName, PairValues other) {
    if (values.types() > 0 && other.types() > 0 && values.types() != other.types()) {
      throw new MoteException(
          name + " covers " + values.types() + " types, but " + otherName + " " + other.types());
    }
  }

  private static double geometricMean(double a, double b) {
    return Math.sqrt(a * b);
  }

  private static double[] table(PairValues values, int types, DoubleBinaryOperator mix) {
    return IntStream.range(0, types * types)
        .mapToDouble(pair -> values.between(pair / types, pair % types, mix))
        .toArray();
  }

  double longestRange() {
    return Arrays.stream(range).max().orElseThrow();
  }

  boolean hasOneRange() {
    return Arrays.stream(range).allMatch(one -> one == range[0]);
  }

  Expr energy(Expr r, ParticleExpr p, ParticleExpr q, boolean shiftsEachPair) {
    Code code = r.code();
    if (!typed) {
      Expr reduced = sigma[0] == 1 ? r : r.div(sigma[0]);
      return code.constant(4 * epsilon[0]).mul(reduced.pow(-12).sub(reduced.pow(-6)));
    }
    // Every pair is met from both sides, so q needs no check.
    Types.requireBelow(p, types, unknownType());
    Expr pair = p.get(Field.TYPE).mul(types).add(q.get(Field.TYPE));
    Expr energy = term(r, pair, 12).sub(term(r, pair, 6));
    if (shiftsEachPair) {
      double[] atRange = new double[range.length];
      Arrays.setAll(atRange, i -> 4 * epsilon[i] * (reduced(i, 12) - reduced(i, 6)));
      energy = energy.sub(code.table(() -> atRange).at(pair));
    }
    if (hasOneRange()) {
      return energy;
    }
    return r.lt(code.table(() -> range).at(pair)).select(energy, code.constant(0));
  }

  /** (σ/r)ⁿ at a pair's range. */
  private double reduced(int pair, int power) {
    return StrictMath.pow(sigma[pair] / range[pair], power);
  }

  /** 4ε(σ/r)ⁿ. */
  private Expr term(Expr r, Expr pair, int power) {
    double[] factors = new double[sigma.length];
    Arrays.setAll(factors, i -> 4 * epsilon[i] * StrictMath.pow(sigma[i], power));
    return r.code().table(() -> factors).at(pair).mul(r.pow(-power));
  }

  /** The energy and virial of the pairs beyond the range, where g(r) is taken to be 1. */
  Contribution tail(World world) {
    double[] counts = counts(world);
    int d = world.dimensions();
    double longest = longestRange();
    double repulsion = 0;
    double attraction = 0;
    for (int pair = 0; pair < sigma.length; pair++) {
      double weight =
          counts[pair / types]
              * counts[pair % types]
              * 4
              * epsilon[pair]
              * StrictMath.pow(range[pair] / longest, d);
      repulsion += weight * reduced(pair, 12) / (12 - d);
      attraction += weight * reduced(pair, 6) / (6 - d);
    }
    // Half of the unit sphere's surface, as each pair is counted twice.
    double scale = (d - 1) * Math.PI * StrictMath.pow(longest, d) / world.box().volume();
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
