package dev.mote.core.selection;

import dev.mote.api.Exclusion;
import dev.mote.core.model.WorldState;
import dev.mote.core.topology.LinkSet;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The links of one set, oldest first. */
final class LinkedPairs extends GivenPairs {
  private final @Nullable ExcludedPairs excluded;
  private @Nullable LinkSet listed;
  private long edits;
  private long arrangement;

  /** Whether the pairs were given at a time when the set held no link to a removed particle. */
  private boolean whole;

  LinkedPairs(WorldState state, String set, @Nullable Exclusion exclusion) {
    super(state, set);
    excluded = exclusion == null ? null : new ExcludedPairs(state, exclusion, entries());
  }

  @Override
  protected void update() {
    LinkSet set = Objects.requireNonNull(links());
    boolean changed =
        (excluded != null && excluded.update()) || !set.equals(listed) || edits != set.edits();
    if (!state.communicator.any(changed || arrangement != state.particles.edits.arrangement())) {
      return;
    }
    // After a mere sort the pairs are the same, and only their rows are not.
    if (changed || !whole || state.links.mayDangle()) {
      give(set);
    }
    locate();
    if (excluded != null) {
      excluded.weigh(set, places());
    }
    listed = set;
    edits = set.edits();
    arrangement = state.particles.edits.arrangement();
  }

  private void give(LinkSet set) {
    whole = !state.links.mayDangle();
    begin(set.size());
    for (int link = 0; link < set.size(); link++) {
      long a = set.id(link, 0);
      long b = set.id(link, 1);
      if (set.alive(link) && (excluded == null || excluded.weight(a, b) != 0)) {
        add(a, b, link);
      }
    }
  }
}
