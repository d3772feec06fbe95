package dev.mote.kernel.backend.jvm;

import dev.mote.api.Field;
import dev.mote.kernel.backend.MachineCode;
import dev.mote.kernel.call.NeighbourBlocks;
import dev.mote.kernel.call.Slots;
import dev.mote.kernel.call.Uniforms;
import dev.mote.kernel.call.Workspace;
import dev.mote.kernel.cpu.Simd;
import dev.mote.kernel.ir.Graph;
import dev.mote.kernel.passes.TurnBody;
import dev.mote.kernel.passes.TurnLowering;
import dev.mote.kernel.recording.Recording;
import dev.mote.kernel.recording.Transcript;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The kernel of a stage that takes turns, with the formula's own branches. Each call of Java has a
 * site of its own there, so the JVM can inline it.
 */
public abstract class TurnCode implements MachineCode {
  private static final HiddenClasses<Optional<TurnCode>> RECENT = new HiddenClasses<>();

  /** How many values its parts may hand to each other. */
  private final int shared;

  TurnCode(int shared) {
    this.shared = shared;
  }

  /** Generates the code, or finds it among recent ones. Null if the formula needs a graph. */
  public static @Nullable MachineCode of(Recording recording) {
    return RECENT.find(Transcript.of(recording), () -> generate(recording)).orElse(null);
  }

  public static boolean anyGenerated() {
    return !RECENT.isEmpty();
  }

  private static Optional<TurnCode> generate(Recording recording) {
    TurnBody body = TurnLowering.lower(new Graph(Simd.FUSED), recording);
    byte[] bytes = body == null ? null : TurnWriter.write(body);
    return bytes == null
        ? Optional.empty()
        : Optional.of(HiddenClasses.define(bytes, TurnCode.class));
  }

  /** Takes one turn. What it returns matters only between its parts. */
  abstract int take(TurnFrame frame, double id);

  @Override
  public final boolean vectorised() {
    return false;
  }

  @Override
  public final void run(
      double[][] inputs,
      double[][] outputs,
      Uniforms uniforms,
      NeighbourBlocks blocks,
      int from,
      int to,
      Workspace workspace) {
    TurnFrame frame = TurnFrame.of(workspace, uniforms, shared);
    double[] ids = inputs[Slots.of(Field.ID)];
    for (int turn = from; turn < to; turn++) {
      take(frame, ids[turn]);
    }
  }
}
