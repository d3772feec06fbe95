package dev.mote.kernel.call;

import dev.mote.api.expr.Code;
import java.util.Objects;

/**
 * Java code that a kernel calls, for one lane at a time. A turn carries out the records here
 * directly.
 */
@FunctionalInterface
public interface HostCall {
  int MOST_ARGUMENTS = 16;

  double apply(double[] arguments, Workspace workspace);

  /** If not, what was read from live particles before it still holds after it. */
  default boolean mayChangeParticles() {
    return this instanceof Given(Code.JavaFunction function)
        ? !(function instanceof Harmless)
        : !(this instanceof Result || this instanceof FieldRead || this instanceof Existence);
  }

  /** A formula's function that is known to leave the particles alone. */
  @FunctionalInterface
  interface Harmless extends Code.JavaFunction {}

  /** (index): the row of a result of the search at a site. */
  record Result(int site) implements HostCall {
    @Override
    public double apply(double[] arguments, Workspace workspace) {
      return Objects.requireNonNull(workspace.searches).row(site, arguments[0]);
    }
  }

  /** A function from a formula. */
  record Given(Code.JavaFunction function) implements HostCall {
    @Override
    public double apply(double[] arguments, Workspace workspace) {
      double value = function.apply(arguments);
      if (workspace.live != null) {
        workspace.live.catchUp();
      }
      return value;
    }
  }

  /**
   * (row): a field of a live particle, by its index.
   *
   * @param sure whether the particle is sure to exist
   */
  record FieldRead(int field, boolean sure) implements HostCall {
    @Override
    public double apply(double[] arguments, Workspace workspace) {
      return Objects.requireNonNull(workspace.live).get((int) arguments[0], field);
    }
  }

  /**
   * (row, value): writes a field of a live particle, by its index. It gives 0 for a refusal.
   *
   * @param atBirth whether it is one of the first values of a new particle
   */
  record FieldWrite(int field, boolean atBirth) implements HostCall {
    @Override
    public double apply(double[] arguments, Workspace workspace) {
      LiveParticles live = Objects.requireNonNull(workspace.live);
      int row = (int) arguments[0];
      return (atBirth ? live.setUp(row, field, arguments[1]) : live.set(row, field, arguments[1]))
          ? 1
          : 0;
    }
  }

  /** (row): 1 if a live particle exists, and else 0. */
  record Existence() implements HostCall {
    @Override
    public double apply(double[] arguments, Workspace workspace) {
      return Objects.requireNonNull(workspace.live).exists((int) arguments[0]) ? 1 : 0;
    }
  }
}
