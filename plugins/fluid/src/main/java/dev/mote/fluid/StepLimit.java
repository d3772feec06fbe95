package dev.mote.fluid;

import dev.mote.api.Require;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;

/** Warns once for each dt that breaks the limit of sound, of viscosity or of gravity. */
final class StepLimit implements Runnable {
  private final Liquid liquid;
  private final double[] warned;

  StepLimit(Liquid liquid) {
    this.liquid = liquid;
    warned = liquid.world.memory("sph.warned", 1);
  }

  @Override
  public void run() {
    double h = liquid.smoothing.length();
    double viscous = 0.125 * h * h / Math.abs(liquid.viscosity.last());
    double falling = 0.25 * Math.sqrt(h / Math.abs(liquid.gravity.last()));
    double limit = Math.min(0.4 * h / liquid.soundSpeed, Math.min(viscous, falling));
    double dt = liquid.world.options().dt();
    if (dt > limit && dt != warned[0]) {
      warned[0] = dt;
      BigDecimal advice = BigDecimal.valueOf(limit).round(new MathContext(2, RoundingMode.DOWN));
      liquid.world.warn(
          "dt "
              + Require.text(dt)
              + " is too large for sph, which may blow up; use at most "
              + advice.stripTrailingZeros().toPlainString());
    }
  }
}
