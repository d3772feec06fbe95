package dev.mote.core.pass;

import dev.mote.core.domain.Directory;
import dev.mote.core.parallel.Communicator;
import dev.mote.core.parallel.Workers;
import dev.mote.kernel.Kernel;
import dev.mote.kernel.Program;
import dev.mote.kernel.call.Workspace;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Runs the kernel of a {@link Pass}, on all threads. */
final class KernelRunner implements Workers.Task {
  /**
   * The lowest id on any rank that reached a {@code fail}.
   *
   * @param failure its number in the program
   * @param here whether that particle is on this rank
   */
  record Failed(long id, int failure, boolean here) {}

  private final Pass pass;
  private final Directory.Lookups lookups;
  private final Runnable runOnce = this::runOnce;
  private @Nullable Program program;
  private @Nullable Kernel kernel;

  KernelRunner(Pass pass) {
    this.pass = pass;
    lookups = pass.state.directory.newLookups();
    pass.uniforms.rowOfId = lookups;
  }

  @Nullable Failed run(Program current) {
    program = current;
    if (current.looksUp()) {
      lookups.run(
          Math.max(pass.selection.to(), pass.state.particles.count() + pass.state.domain.ghosts()),
          runOnce);
    } else {
      runOnce();
    }
    // An interruption also ends a kernel's loops, and leaves its results meaningless.
    pass.state.checkInterrupt();
    return firstFailure();
  }

  private void runOnce() {
    Program current = Objects.requireNonNull(program);
    Kernel compiled = pass.rule.kernel(pass.purpose);
    pass.inputs.readFor(current, compiled, pass.rule.iteration);
    pass.clear();
    current.read(pass.uniforms);
    kernel = pass.selection.traverse(compiled);
    for (int slot : compiled.outputSlots()) {
      pass.outputs.blank(slot);
    }
    pass.share(this);
  }

  @Override
  public void run(int worker, int begin, int end) {
    pass.state.checkInterrupt();
    int first = Math.max(pass.selection.from(), pass.firstChunk() + begin);
    Objects.requireNonNull(kernel)
        .run(
            pass.inputs.arrays,
            pass.outputs.arrays(),
            pass.uniforms,
            pass.selection.blocks(first),
            first,
            pass.firstChunk() + end,
            pass.workspaces[worker]);
  }

  private @Nullable Failed firstFailure() {
    Workspace failed = pass.workspaces[0];
    for (Workspace workspace : pass.workspaces) {
      failed = workspace.failedId < failed.failedId ? workspace : failed;
    }
    Communicator communicator = pass.state.communicator;
    long own = (long) failed.failedId;
    long least = -communicator.max(-own);
    if (least == Long.MAX_VALUE) {
      return null;
    }
    return new Failed(
        least, (int) communicator.max(own == least ? failed.failure : 0L), own == least);
  }
}
