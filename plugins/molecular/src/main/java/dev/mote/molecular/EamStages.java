package dev.mote.molecular;

import dev.mote.api.Contribution;
import dev.mote.api.Field;
import dev.mote.api.Rule;
import dev.mote.api.StageKind;
import dev.mote.api.StageSpec;
import dev.mote.api.World;
import dev.mote.api.expr.Expr;
import dev.mote.api.expr.ParticleExpr;
import dev.mote.api.expr.Spline;
import java.util.ArrayList;
import java.util.List;

/**
 * The energy Σ F(ρ) + Σ φ(r), where an atom's density ρ is the sum of f(r) over its neighbours.
 *
 * <p>Two stages find each atom's ρ and F′(ρ). With those held fixed, the pair potential φ + (F′ of
 * p + F′ of q)·f has the true forces and virial. It counts F′ρ in place of F, so each atom shares
 * the difference among its pairs, as a constant.
 */
final class EamStages {
  private final World world;
  private final double range;
  private final int types;

  /** How many densities an atom gives: one, or one for each type of neighbour. */
  private final int hosts;

  private final Spline embedding;
  private final Spline density;
  private final Spline pairTimesDistance;
  private final Field sum;
  private final Field neighbours;
  private final Field slope;
  private final Field share;

  /** Takes the file's element for each type. */
  EamStages(World world, EamTables tables, List<Integer> elements) {
    this.world = world;
    range = tables.range();
    types = elements.size();
    boolean byHost = tables.densities().getFirst().size() > 1;
    hosts = byHost ? types : 1;
    List<double[]> densities = new ArrayList<>();
    List<double[]> pairs = new ArrayList<>();
    for (int a : elements) {
      List<double[]> given = tables.densities().get(a);
      densities.addAll(byHost ? elements.stream().map(given::get).toList() : given);
      elements.forEach(b -> pairs.add(tables.pair(a, b)));
    }
    embedding =
        spline(tables.densityStep(), elements.stream().map(tables.embeddings()::get).toList());
    density = spline(tables.distanceStep(), densities);
    pairTimesDistance = spline(tables.distanceStep(), pairs);
    sum = world.hiddenField("eam.density");
    neighbours = world.hiddenField("eam.neighbours");
    slope = world.hiddenField("eam.slope");
    share = world.hiddenField("eam.share");
  }

  private static Spline spline(double step, List<double[]> curves) {
    return Spline.local(0, (curves.getFirst().length - 1) * step, curves);
  }

  void define() {
    world.define(
        StageSpec.of(StageKind.PAIR_FORCE, "eam-density")
            .withRange(range)
            .withReset(sum, 0)
            .withReset(neighbours, 0),
        Rule.ofPair((r, p, q) -> {
          p.add(sum, density(q, p, r));
          p.add(neighbours, 1);
        }));
    world.force("eam-embedding", this::embed);
    Rule alone = new Rule.Compiled(code -> code.result(energyAlone(code.p())));
    world.define(
        StageSpec.of(StageKind.POTENTIAL, "eam")
            .withRange(range)
            .withContribution(() -> new Contribution(world.total(alone), 0)),
        Rule.ofLaw(this::pairEnergy));
  }

  private Expr density(ParticleExpr source, ParticleExpr host, Expr r) {
    if (types == 1) {
      return density.at(r);
    }
    Expr type = source.get(Field.TYPE);
    return density.at(hosts == 1 ? type : type.mul(hosts).add(host.get(Field.TYPE)), r);
  }

  /** F(0), which an atom has even with no pair to share it among. */
  private Expr energyAlone(ParticleExpr p) {
    return embedding.at(p.get(Field.TYPE), p.code().constant(0));
  }

  private void embed(ParticleExpr p) {
    String covered = types == 1 ? "only type 0" : "types 0 to " + (types - 1);
    Types.requireBelow(
        p,
        types,
        "its type has no element: eam covers "
            + covered
            + "; name one for each type in the option 'elements'");
    Expr type = p.get(Field.TYPE);
    Expr rho = p.get(sum);
    p.set(slope, embedding.slope(type, rho));
    Expr rest = embedding.at(type, rho).sub(energyAlone(p)).sub(p.get(slope).mul(rho));
    p.set(share, rest.div(p.get(neighbours).max(1)));
  }

  private Expr pairEnergy(Expr r, ParticleExpr p, ParticleExpr q) {
    Expr pair =
        types == 1
            ? pairTimesDistance.at(r)
            : pairTimesDistance.at(p.get(Field.TYPE).mul(types).add(q.get(Field.TYPE)), r);
    Expr embedded =
        types == 1
            ? p.get(slope).add(q.get(slope)).mul(density.at(r))
            : p.get(slope).mul(density(q, p, r)).add(q.get(slope).mul(density(p, q, r)));
    // A pair's energy is the mean of what its two sides give, so ranks need not exchange shares.
    return pair.div(r).add(embedded).add(p.get(share).mul(2));
  }
}
