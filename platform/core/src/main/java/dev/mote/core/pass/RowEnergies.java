package dev.mote.core.pass;

import dev.mote.api.Box;
import dev.mote.api.Field;
import dev.mote.api.MoteException;
import dev.mote.core.topology.LinkShape;
import dev.mote.kernel.call.Iteration;
import dev.mote.kernel.call.Purpose;
import dev.mote.kernel.call.Slots;
import java.util.function.DoubleUnaryOperator;

/**
 * Works out, by calling back, the potentials whose rows have no pairs: those of one body, and of
 * angles.
 */
final class RowEnergies {
  /** A particle's step, as a share of the box, which is the only length that is known. */
  private static final double STEP_IN_BOX = 0x1p-20;

  private final Pass pass;
  private final OwnView row;
  private final DoubleUnaryOperator energy;

  /** {@code energy} calls back with an angle, which a potential of one body ignores. */
  RowEnergies(Pass pass, OwnView row, DoubleUnaryOperator energy) {
    this.pass = pass;
    this.row = row;
    this.energy = energy;
  }

  void visit() {
    if (pass.rule.iteration instanceof Iteration.EachLink links) {
      visitLink(links.ends());
    } else if (pass.purpose == Purpose.MEASURE) {
      row.store(Slots.ENERGY, ofParticle());
    } else {
      pushParticle(pass.state.box());
    }
  }

  private double ofParticle() {
    double value = energy.applyAsDouble(0);
    if (Double.isNaN(value)) {
      throw new MoteException(
          "the energy is NaN; note that a potential with no range or links is given the particle p, and not r");
    }
    return value;
  }

  private void pushParticle(Box box) {
    for (int axis = 0; axis < box.dimensions(); axis++) {
      double x = row.get(Field.position(axis));
      double length = Math.max(box.size(axis), Math.abs(x) / 1024);
      double h = Math.scalb(STEP_IN_BOX, Math.getExponent(length));
      double slope;
      row.varied = Slots.of(Field.position(axis));
      try {
        slope =
            Slopes.of(this::ofParticleAt, x, h, Double.NEGATIVE_INFINITY, Double.POSITIVE_INFINITY);
      } finally {
        row.varied = -1;
      }
      row.store(Slots.of(Field.force(axis)), row.get(Field.force(axis)) - slope);
    }
  }

  private double ofParticleAt(double coordinate) {
    row.trial = coordinate;
    return ofParticle();
  }

  private void visitLink(int ends) {
    double[][] arms = new double[ends - 1][3];
    for (int i = 0; i < 3 * arms.length; i++) {
      arms[i / 3][i % 3] = pass.inputs.arrays[Slots.arm(i / 3, i % 3)][row.row];
    }
    double angle = LinkShape.angle(arms);
    double[][] tensions =
        LinkShape.tensions(
            arms, Slopes.of(energy, angle, Slopes.STEP, ends == 3 ? 0 : -Math.PI, Math.PI));
    boolean counts = row.stored(Iteration.EachLink.COUNTS) > 0;
    if (counts && pass.purpose == Purpose.MEASURE) {
      row.store(Slots.ENERGY, energy.applyAsDouble(angle));
    }
    int dimensions = pass.state.box().dimensions();
    for (int axis = 0; axis < dimensions; axis++) {
      for (int arm = 0; arm < arms.length; arm++) {
        row.store(Slots.arm(arm, axis), tensions[arm][axis]);
      }
      for (int along = 0; counts && along < dimensions; along++) {
        if (pass.purpose.givesVirial(along, axis)) {
          double virial = 0;
          for (int arm = 0; arm < arms.length; arm++) {
            virial -= arms[arm][along] * tensions[arm][axis];
          }
          row.store(Slots.virial(along, axis), virial);
        }
      }
    }
  }
}
