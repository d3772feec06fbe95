package dev.mote.kernel;

import dev.mote.api.Field;
import dev.mote.api.World;
import dev.mote.api.expr.Code;
import dev.mote.api.expr.Formula;
import dev.mote.kernel.call.Effects;
import dev.mote.kernel.call.HostCall;
import dev.mote.kernel.call.Iteration;
import dev.mote.kernel.call.Output;
import dev.mote.kernel.call.Slots;
import dev.mote.kernel.call.Uniforms;
import dev.mote.kernel.recording.Recorder;
import dev.mote.kernel.recording.Recording;
import java.util.Arrays;
import java.util.List;
import java.util.function.BooleanSupplier;

/** What a formula does in one kind of stage, ready for {@link Kernel#compile}. Immutable. */
public final class Program {
  /** Kernels read the first element in place of a missing one, so there must be a first. */
  private static final double[] EMPTY_TABLE = {Double.NaN};

  private final Recording recording;

  private Program(Recording recording) {
    this.recording = recording;
  }

  /** Runs the formula once. What it assumes is appended to the list, even if it then throws. */
  public static Program record(
      Formula formula,
      World world,
      Effects effects,
      Iteration iteration,
      List<BooleanSupplier> assumptions) {
    return new Program(Recorder.record(formula, world, effects, iteration, assumptions));
  }

  /** The fields of p that it may change, by index. For a law, that is the force. */
  public List<Field> writes() {
    return recording.writes();
  }

  /** The columns that it reads through q. The position that q shows comes from the sites. */
  public List<Field> neighbourReads() {
    return recording.neighbourReads();
  }

  /** For turns: notes by field whether it reads that from any particle. */
  public void findLiveReads(boolean[] reads) {
    Arrays.fill(reads, false);
    for (HostCall call : recording.calls()) {
      if (call instanceof HostCall.FieldRead read) {
        reads[read.field()] = true;
      }
    }
  }

  /** For turns: whether it may give another type to a particle that it has not just added. */
  public boolean mayChangeTypes() {
    for (HostCall call : recording.calls()) {
      if (call instanceof HostCall.FieldWrite(int field, boolean atBirth)
          ? field == Field.TYPE.index() && !atBirth
          : call instanceof HostCall.Given && call.mayChangeParticles()) {
        return true;
      }
    }
    return false;
  }

  /** Whether it fills {@link Slots#REMOVED}. */
  public boolean removes() {
    return recording.removes();
  }

  /** Whether it needs {@link Uniforms#rowOfId}, and may then read any row of any input. */
  public boolean looksUp() {
    return recording.looksUp();
  }

  /** Whether it makes queries, and may then read any row of any input. */
  public boolean searches() {
    return recording.searches();
  }

  public List<Output> outputs() {
    return recording.outputs();
  }

  public List<Code.Transaction> transactions() {
    return recording.transactions();
  }

  public List<Recording.Failure> failures() {
    return recording.failures();
  }

  /** Reads the present values of its uniforms and tables. */
  public void read(Uniforms into) {
    into.outputs = recording.outputs();
    into.calls = recording.calls();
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
