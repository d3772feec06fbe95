package dev.mote.api;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What a {@link Callback} is given. It is reused, so keep neither it nor its particles. */
public interface Visit {
  /** The particle, with the callback's own writes. */
  Particle p();

  /** In a pair stage: the neighbour as the stage began, at its image nearest to p. Read-only. */
  Particle q();

  /** In a pair stage: the distance between p and q as the stage began. */
  double r();

  /** In a stage of the kind {@code ANGLE} or {@code DIHEDRAL}, which has no p: the link's angle. */
  default double angle() {
    throw new MoteException("only a potential over angles or dihedrals has an angle");
  }

  /**
   * In a stage over links: the link between p and q, whose {@code a} is p, or the numbers of the
   * link that has the angle. Otherwise null.
   */
  @Nullable Link link();

  /** In a stage with {@link StageSpec#withMemory}: what p keeps about q. Otherwise null. */
  default @Nullable PairMemory memory() {
    return null;
  }

  /**
   * In {@code spawn}: p's place among this step's new particles, from 0. In {@code eachCell}: the
   * cell's index.
   */
  int index();

  /** In {@code eachCell}, which has no p: the cell's value as the stage began. */
  double cellValue();

  /** In {@code eachCell}: the cell's centre. */
  double[] cellCenter();

  /** Uniform in [0, 1). It depends only on seed, step, stage name, the id or ids, and the draw. */
  double random();

  /** Standard normal, and as repeatable as {@link #random}. */
  double gaussian();

  /**
   * In {@code each}: adds a particle when the stage ends. An id and a force are ignored. When
   * taking turns it is added at once.
   */
  void add(Map<Field, Double> values);

  /**
   * Whether particles take turns. The world may then be changed by hand, and p is valid only during
   * the call.
   */
  boolean takesTurns();
}
