package dev.mote.core.step;

import dev.mote.api.Checkpoint;
import dev.mote.core.model.ForceTally;
import dev.mote.core.parallel.Communicator;
import dev.mote.core.state.Differences;
import dev.mote.core.state.Store;
import dev.mote.kernel.call.Purpose;
import java.util.Arrays;
import java.util.stream.DoubleStream;
import org.jspecify.annotations.Nullable;

/**
 * The virial of the last evaluation of the forces. Force passes work it out only while a stage
 * keeps asking for it, so other scenes pay nothing.
 */
final class StoredVirial implements Store {
  private static final String ENTRY = "forces.virial";
  private static final String ASKED = "forces.virial.asked";
  private static final long NEVER = Long.MIN_VALUE;
  private static final double[] NONE = {};

  /** The last steps in which the total, and the parts by axis, were asked for. */
  private final long[] asked = {NEVER, NEVER};

  private final long[] savedAsked = asked.clone();

  /** Nothing, the total, or a part for each axis. */
  private double[] values = NONE;

  private double[] savedValues = NONE;

  void ask(boolean byAxis, long step) {
    asked[byAxis ? 1 : 0] = step;
  }

  int parts() {
    return values.length;
  }

  DoubleStream values() {
    return Arrays.stream(values);
  }

  /**
   * What an evaluation of the forces should fill, or null if this step and the last have not asked.
   */
  @Nullable ForceTally tally(long step, int dimensions) {
    if (asked[1] >= step - 1) {
      return new ForceTally(Purpose.ACT_WITH_DIAGONAL, dimensions);
    }
    return asked[0] >= step - 1 ? new ForceTally(Purpose.ACT_WITH_VIRIAL, dimensions) : null;
  }

  void store(@Nullable ForceTally tally, Communicator communicator) {
    if (tally == null) {
      values = NONE;
      Arrays.fill(asked, NEVER);
      return;
    }
    tally.combine(communicator);
    values = tally.purpose.givesVirial() ? new double[] {tally.virial()} : tally.diagonal();
  }

  @Override
  public void begin() {
    System.arraycopy(asked, 0, savedAsked, 0, asked.length);
    savedValues = values;
  }

  @Override
  public void rollBack() {
    System.arraycopy(savedAsked, 0, asked, 0, asked.length);
    values = savedValues;
  }

  @Override
  public void save(Checkpoint checkpoint) {
    if (values.length > 0) {
      checkpoint.putNumbers(ENTRY, values);
      checkpoint.putWholes(ASKED, asked.clone());
    }
  }

  @Override
  public Runnable restoring(Checkpoint checkpoint, Differences differences) {
    boolean has = checkpoint.has(ENTRY);
    double[] restored = has ? checkpoint.numbers(ENTRY) : NONE;
    long[] steps = has ? checkpoint.wholes(ASKED, 2) : new long[] {NEVER, NEVER};
    if (restored.length > 3) {
      throw Checkpoint.damaged(ENTRY, "has more values than a world has axes");
    }
    return () -> {
      values = restored;
      System.arraycopy(steps, 0, asked, 0, asked.length);
    };
  }
}
