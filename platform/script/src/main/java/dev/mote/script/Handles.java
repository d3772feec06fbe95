package dev.mote.script;

import dev.mote.api.Particle;
import dev.mote.api.World;
import java.lang.ref.WeakReference;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Gives each particle one handle for as long as a script holds it, so that {@code ===} works. */
final class Handles {
  private static final int FIRST_SWEEP = 1 << 12;

  private final Errors errors;
  private @Nullable World owner;
  private Map<Long, WeakReference<ParticleHandle>> byId = new HashMap<>();
  private int nextSweep = FIRST_SWEEP;

  Handles(Errors errors) {
    this.errors = errors;
  }

  ParticleHandle of(World world, Particle particle) {
    if (!world.equals(owner)) {
      owner = world;
      byId = new HashMap<>();
    }
    Long id = particle.id();
    WeakReference<ParticleHandle> known = byId.get(id);
    ParticleHandle handle = known == null ? null : known.get();
    // An id comes again if the step or the add that gave it out was undone.
    if (handle == null || !handle.isAlive()) {
      handle = ParticleHandle.live(errors, world, particle);
      byId.put(id, new WeakReference<>(handle));
      sweepIfDue();
    }
    return handle;
  }

  /** Sweeping when the table has doubled keeps the cost for each handle constant. */
  private void sweepIfDue() {
    if (byId.size() >= nextSweep) {
      byId.values().removeIf(reference -> reference.refersTo(null));
      nextSweep = Math.max(FIRST_SWEEP, 2 * byId.size());
    }
  }
}
