package dev.mote.core.particles;

import dev.mote.api.Field;
import dev.mote.api.MoteException;
import dev.mote.api.Require;
import it.unimi.dsi.fastutil.ints.IntArrayList;

/** What a field may hold: positions and velocities are finite, and a mass is above 0. */
public final class Limits {
  private Limits() {}

  public static boolean allow(Field field, double value) {
    return isMass(field) ? value > 0 : !isMotion(field) || Double.isFinite(value);
  }

  /** Refuses a value that the field may not hold. */
  public static void check(Field field, double value) {
    if (!allow(field, value)) {
      throw refusal(field, value);
    }
  }

  /** Fails on the first particle that holds such a value. */
  public static void checkAll(Field field, Particles particles, BoundsScan scan) {
    if (isMass(field) || isMotion(field)) {
      IntArrayList rows =
          isMass(field)
              ? scan.outside(field, Double.MIN_VALUE, Double.POSITIVE_INFINITY)
              : scan.notFinite(field);
      if (rows.size() > 0) {
        int row = scan.first(rows);
        throw new ParticleFault(particles.id(row), refusal(field, particles.get(field, row)));
      }
    }
  }

  private static MoteException refusal(Field field, double value) {
    return Require.refusal(field.name(), isMass(field) ? "above 0" : "a finite number", value);
  }

  private static boolean isMass(Field field) {
    return field.index() == Field.MASS.index();
  }

  private static boolean isMotion(Field field) {
    return field.isPosition() || field.isVelocity();
  }
}
