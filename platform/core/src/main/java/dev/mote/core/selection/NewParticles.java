package dev.mote.core.selection;

import dev.mote.core.model.WorldState;
import dev.mote.kernel.call.Iteration;
import dev.mote.kernel.call.Uniforms;
import java.util.stream.IntStream;

/**
 * This rank's share of some particles that are about to be added. They wait in the first free rows.
 */
public final class NewParticles extends Selection {
  private static final Iteration ITERATION = new Iteration.EachNewParticle();

  private long firstId;
  private int own;

  public NewParticles(WorldState state) {
    super(state);
  }

  /** Sets up this many over all ranks, and returns how many of them are here. */
  public int reserve(long count) {
    // The ranks take turns at the odd ones.
    int ranks = state.communicator.size();
    long turn = (state.communicator.rank() + state.clock.step()) % ranks;
    int before = (int) (count * turn / ranks);
    own = (int) (count * (turn + 1) / ranks) - before;
    firstId = state.particles.ids.take(count);
    state.particles.rows.prepare(own, firstId + before);
    return own;
  }

  @Override
  public Iteration iteration() {
    return ITERATION;
  }

  @Override
  public boolean select(Uniforms uniforms) {
    uniforms.firstId = (double) firstId;
    return true;
  }

  @Override
  public int from() {
    return state.particles.count();
  }

  @Override
  public int to() {
    return from() + own;
  }

  @Override
  public int rowOf(double id) {
    return from() + (int) ((long) id - state.particles.id(from()));
  }

  @Override
  public int[] rowsInOrderOfId() {
    return IntStream.range(from(), to()).toArray();
  }
}
