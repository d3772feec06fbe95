package dev.mote.kernel.recording;

import dev.mote.api.Field;
import dev.mote.api.expr.Code;
import dev.mote.kernel.call.Effects;
import dev.mote.kernel.call.HostCall;
import dev.mote.kernel.call.Iteration;
import dev.mote.kernel.call.Output;
import java.util.List;
import java.util.Map;
import java.util.function.DoubleSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * All that a formula did when it ran.
 *
 * @param variables how many there are, counted from 0
 * @param fields the variable that holds each field of p that the formula touches
 */
public record Recording(
    Effects effects,
    Iteration iteration,
    int dimensions,
    Region body,
    int variables,
    Map<Field, Integer> fields,
    List<Field> writes,
    List<Field> neighbourReads,
    boolean removes,
    boolean looksUp,
    boolean searches,
    boolean loops,
    List<Output> outputs,
    List<HostCall> calls,
    List<Code.Transaction> transactions,
    List<Failure> failures,
    List<DoubleSupplier> uniforms,
    List<Supplier<double[]>> tables) {
  /** Whether its calls keep state from one to the next, so that it must take one row at a time. */
  public boolean isSequential() {
    return searches || iteration instanceof Iteration.Turns;
  }

  /** Whether it has values for each entry, so that each lane needs a list of its own. */
  public boolean usesEntries() {
    return iteration.isListed() || !effects.memory().isEmpty() || effects.weighted();
  }

  /** The variable for a number of the pair's memory. */
  public static int memory(int index) {
    return FIXED_VARIABLES + index;
  }

  /** What a {@code fail} in the formula reports. */
  public record Failure(String cause, @Nullable String place) {}

  /** The variable for what the callback gives. */
  public static final int RESULT = 0;

  /** The variable that is 1 once p is to be removed. */
  public static final int REMOVED = 1;

  /** The variable that counts random draws. */
  public static final int DRAWS = 2;

  /** How many variables every formula has. They start as 0. */
  public static final int FIXED_VARIABLES = 3;
}
