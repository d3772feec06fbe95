package dev.mote.core.integrators;

import dev.mote.api.Field;
import dev.mote.api.Motion;

/** A motion that can look over each chunk of rows just after a task has written it. */
public interface FusedMotion extends Motion {
  /**
   * Like {@link #parallel}, for a task after which the arrays in hand are written no more.
   *
   * @param last whether the velocities are then those of the step's end
   */
  void update(RowTask task, boolean last);

  /** The value of a constant column, for which {@link #read} would fill an array. */
  double constant(Field field);
}
