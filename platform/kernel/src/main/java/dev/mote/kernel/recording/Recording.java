package dev.mote.kernel.recording;

import dev.mote.api.Field;
import dev.mote.api.StageKind;
import dev.mote.kernel.Pairing;
import dev.mote.kernel.Program;
import java.util.List;
import java.util.Map;
import java.util.function.DoubleSupplier;
import java.util.function.Supplier;

/**
 * All that a formula did when it ran.
 *
 * @param variables how many there are, counted from 0
 * @param fields the variable that holds each field of p that the formula touches
 */
public record Recording(
    StageKind kind,
    Pairing pairing,
    int dimensions,
    Region body,
    int variables,
    Map<Field, Integer> fields,
    List<Field> writes,
    List<Field> neighbourReads,
    boolean removes,
    boolean looksUp,
    boolean loops,
    List<List<Field>> additions,
    List<Program.Failure> failures,
    List<DoubleSupplier> uniforms,
    List<Supplier<double[]>> tables) {
  /** The variable for what the callback gives. */
  public static final int RESULT = 0;

  /** The variable that is 1 once p is to be removed. */
  public static final int REMOVED = 1;

  /** The variable that counts random draws. */
  public static final int DRAWS = 2;

  /** How many variables every formula has. They start as 0. */
  public static final int FIXED_VARIABLES = 3;
}
