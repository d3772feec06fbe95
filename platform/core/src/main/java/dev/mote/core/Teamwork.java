package dev.mote.core;

import dev.mote.api.Team;
import dev.mote.core.parallel.Crew;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What a host sees of an engine's ranks. */
record Teamwork(Crew crew, Supplier<@Nullable CoreWorld> present) implements Team {
  @Override
  public int size() {
    return crew.size();
  }

  @Override
  public boolean leads() {
    return crew.rank() == 0;
  }

  @Override
  public void together(Runnable work) {
    crew.together(work);
  }

  @Override
  public void lead(Runnable work) {
    CoreWorld world = present.get();
    if (world != null) {
      world.reconcile();
    }
    crew.lead(work, world == null ? (_, _, _) -> {} : world.readings());
  }

  @Override
  public double agree(double value) {
    boolean alone = !crew.isSplit() || crew.isLeading();
    return alone ? value : Objects.requireNonNull(crew.fromOwner(leads(), value));
  }
}
