package dev.mote.core.pass;

import dev.mote.core.model.WorldState;
import dev.mote.kernel.call.Iteration;
import dev.mote.kernel.call.Uniforms;

/** Every particle, once. */
public final class AllParticles extends Selection {
  private static final Iteration ITERATION = new Iteration.EachParticle();

  public AllParticles(WorldState state) {
    super(state);
  }

  @Override
  Iteration iteration() {
    return ITERATION;
  }

  @Override
  boolean select(Uniforms uniforms) {
    return true;
  }
}
