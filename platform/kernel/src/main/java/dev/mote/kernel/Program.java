package dev.mote.kernel;

import dev.mote.api.Field;
import dev.mote.api.StageKind;
import dev.mote.api.World;
import dev.mote.api.expr.Formula;
import dev.mote.kernel.recording.Recorder;
import dev.mote.kernel.recording.Recording;
import java.util.List;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** What a formula does in one kind of stage, ready for {@link Kernel#compile}. Immutable. */
public final class Program {
  /** Kernels read the first element in place of a missing one, so there must be a first. */
  private static final double[] EMPTY_TABLE = {Double.NaN};

  /** What a {@code fail} in the formula reports. */
  public record Failure(String cause, @Nullable String place) {}

  private final Recording recording;

  private Program(Recording recording) {
    this.recording = recording;
  }

  /** Runs the formula once. What it assumes is appended to the list, even if it then throws. */
  public static Program record(
      Formula formula, World world, StageKind kind, List<BooleanSupplier> assumptions) {
    return record(formula, world, kind, new Pairing.Range(), assumptions);
  }

  /** The same, for pairs that are chosen in any way. */
  public static Program record(
      Formula formula,
      World world,
      StageKind kind,
      Pairing pairing,
      List<BooleanSupplier> assumptions) {
    return new Program(Recorder.record(formula, world, kind, pairing, assumptions));
  }

  /** The fields of p that it may change, by index. For a law, that is the force. */
  public List<Field> writes() {
    return recording.writes();
  }

  /** The columns that it reads through q. The position that q shows comes from the sites. */
  public List<Field> neighbourReads() {
    return recording.neighbourReads();
  }

  /** Whether it fills {@link Slots#REMOVED}. */
  public boolean removes() {
    return recording.removes();
  }

  /** Whether it needs {@link Uniforms#rowOfId}, and may then read any row of any input. */
  public boolean looksUp() {
    return recording.looksUp();
  }

  /** For each call that adds a particle, the fields that it gives. */
  public List<List<Field>> additions() {
    return recording.additions();
  }

  public List<Failure> failures() {
    return recording.failures();
  }

  /** Reads the present values of its uniforms and tables. */
  public void read(Uniforms into) {
    int values = recording.uniforms().size();
    int tables = recording.tables().size();
    if (into.values.length < values) {
      into.values = new double[values];
    }
    if (into.tables.length < tables) {
      into.tables = new double[tables][];
    }
    for (int i = 0; i < values; i++) {
      into.values[i] = recording.uniforms().get(i).getAsDouble();
    }
    for (int i = 0; i < tables; i++) {
      double[] table = recording.tables().get(i).get();
      into.tables[i] = table.length == 0 ? EMPTY_TABLE : table;
    }
  }

  Recording recording() {
    return recording;
  }
}
