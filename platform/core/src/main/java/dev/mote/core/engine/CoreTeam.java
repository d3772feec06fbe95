package dev.mote.core.engine;

import dev.mote.api.Team;
import dev.mote.core.parallel.Communicator;
import dev.mote.core.world.CoreWorld;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What a host sees of an engine's ranks. */
record CoreTeam(Communicator communicator, Supplier<@Nullable CoreWorld> present) implements Team {
  @Override
  public int size() {
    return communicator.size();
  }

  @Override
  public boolean leads() {
    return communicator.rank() == 0;
  }

  @Override
  public void together(Runnable work) {
    communicator.together(work);
  }

  @Override
  public void lead(Runnable work) {
    CoreWorld world = present.get();
    if (world != null) {
      world.reconcile();
    }
    communicator.lead(work, world == null ? (_, _, _) -> {} : world.service());
  }

  @Override
  public double agree(double value) {
    return communicator.broadcast(value);
  }
}
