package dev.mote.core.selection;

import dev.mote.core.model.WorldState;
import dev.mote.kernel.call.Iteration;
import dev.mote.kernel.call.Uniforms;

/** Every particle, once. */
public final class AllParticles extends Selection {
  private final Iteration iteration;

  public AllParticles(WorldState state) {
    this(state, new Iteration.EachParticle());
  }

  public AllParticles(WorldState state, Iteration iteration) {
    super(state);
    this.iteration = iteration;
  }

  @Override
  public Iteration iteration() {
    return iteration;
  }

  @Override
  public boolean select(Uniforms uniforms) {
    return true;
  }
}
