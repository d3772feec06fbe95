package dev.mote.core.selection;

import dev.mote.core.model.WorldState;
import dev.mote.core.topology.LinkSet;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The links of one set, oldest first. */
final class LinkedPairs extends GivenPairs {
  private @Nullable LinkSet listed;
  private long edits;
  private long arrangement;

  LinkedPairs(WorldState state, String set) {
    super(state, set);
  }

  @Override
  protected void update() {
    LinkSet set = Objects.requireNonNull(links());
    if (!state.communicator.any(
        !set.equals(listed)
            || edits != set.edits()
            || arrangement != state.particles.edits.arrangement())) {
      return;
    }
    begin(set.size());
    for (int link = 0; link < set.size(); link++) {
      if (set.alive(link)) {
        add(set.id(link, 0), set.id(link, 1), link);
      }
    }
    locate();
    listed = set;
    edits = set.edits();
    arrangement = state.particles.edits.arrangement();
  }
}
