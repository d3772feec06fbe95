package dev.mote.kernel.call;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What one thread's kernels report besides their columns. */
public final class Workspace {
  public final EmittedRows emitted = new EmittedRows();

  /** The rest of the world, as this thread's kernels reach it. The engine sets these. */
  public @Nullable Searches searches;

  public @Nullable LiveParticles live;

  private final List<Output.Reduce> reductions = new ArrayList<>();
  private final List<Accumulator> accumulators = new ArrayList<>();

  /** The lowest id that reached a {@code fail}, or infinity. */
  public double failedId = Double.POSITIVE_INFINITY;

  /** Which of the program's failures that particle reached first. */
  public int failure;

  /** The back end's own memory for this thread. */
  public @Nullable Object scratch;

  @SuppressWarnings("ReferenceEquality") // It spares a kernel the call of equals.
  public Accumulator accumulator(Output.Reduce output) {
    for (int i = 0; i < reductions.size(); i++) {
      if (reductions.get(i) == output) {
        return accumulators.get(i);
      }
    }
    int known = reductions.indexOf(output);
    if (known >= 0) {
      reductions.set(known, output);
      return accumulators.get(known);
    }
    reductions.add(output);
    accumulators.add(new Accumulator(output.reduction()));
    return accumulators.getLast();
  }

  /** Lets go of the targets of an earlier program. */
  public void forgetTargets() {
    reductions.clear();
    accumulators.clear();
  }

  public void clear() {
    for (int i = 0; i < accumulators.size(); i++) {
      accumulators.get(i).clear();
    }
    emitted.clear();
    failedId = Double.POSITIVE_INFINITY;
  }
}
