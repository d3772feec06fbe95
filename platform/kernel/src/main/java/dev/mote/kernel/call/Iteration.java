package dev.mote.kernel.call;

import dev.mote.api.Field;
import java.util.List;
import java.util.function.IntFunction;

/**
 * What a kernel calls its body for. The pair kinds say which entries of a block's list are a
 * particle's pairs.
 */
public sealed interface Iteration {
  /** Each particle. */
  record EachParticle() implements Iteration {}

  /** Each particle that is about to be added, which has an index among them. */
  record EachNewParticle() implements Iteration {}

  /** Each cell of a grid. Its value and its number, from 1, are in slots of their own. */
  record EachCell(String grid) implements Iteration {
    public static final int VALUE = Slots.site(0);
    public static final int NUMBER = Slots.site(1);

    @Override
    public int idSlot() {
      return NUMBER;
    }
  }

  /**
   * Each link of three or four ends, whose {@link Slots#arm}s the engine has found.
   *
   * @param columns gives the present values of one of the link's numbers, by {@link #PLACE}
   */
  record EachLink(int ends, List<String> numbers, IntFunction<double[]> columns)
      implements Iteration {
    /** The link's place among the living ones of its set, from 1. */
    public static final int NUMBER = Slots.site(0);

    public static final int PLACE = Slots.site(1);

    /** 1 if its energy and virial count here, and 0 if they do on another rank. */
    public static final int COUNTS = Slots.site(2);

    /**
     * Two arms are in line if the sine of their angle is below this. Rounding, and not the
     * positions, would then decide which plane they span.
     */
    public static final double IN_LINE = 1e-11;

    @Override
    public int idSlot() {
      return NUMBER;
    }
  }

  /**
   * One particle at a time, which is read and written through {@link LiveParticles}. A row is a
   * turn, and its only input is the id.
   *
   * @param settingUp whether they are new particles, which draw from the engine's stream
   */
  record Turns(boolean settingUp) implements Iteration {}

  /** The pairs closer than {@link Uniforms#range}. */
  record InRange() implements Iteration {}

  /** The pairs closer than the sum of the two radii. */
  record InContact() implements Iteration {}

  /**
   * Each entry is one side of a given pair, and has its own copy of q in the {@link EntrySlots}.
   *
   * @param numbers the names of a link's numbers; empty if the pairs are not links
   */
  record Listed(List<String> numbers) implements Iteration {}

  /**
   * Like {@link Listed}, but q is a point on a solid surface.
   *
   * @param contact whether the range is p's radius
   */
  record Walls(boolean contact) implements Iteration {}

  default boolean isOverPairs() {
    return this instanceof InRange || this instanceof InContact || isListed();
  }

  /** Whether the engine has found the pairs, and copied q for each. */
  default boolean isListed() {
    return this instanceof Listed || this instanceof Walls;
  }

  /** Whether the range is the sum of the radii. */
  default boolean isContact() {
    return this instanceof InContact || (this instanceof Walls walls && walls.contact());
  }

  /** The slot of the id by which a row draws random numbers, emits and fails. */
  default int idSlot() {
    return Slots.of(Field.ID);
  }

  /** Whether the body is given a link. */
  default boolean hasLink() {
    return this instanceof EachLink
        || (this instanceof Listed listed && !listed.numbers().isEmpty());
  }
}
