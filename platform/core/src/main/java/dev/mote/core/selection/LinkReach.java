package dev.mote.core.selection;

import dev.mote.api.StageSpec;
import dev.mote.core.model.WorldState;
import dev.mote.core.topology.LinkSet;

/**
 * Warns of a link that may be longer than half a wrapped box. Positions cannot tell such a link
 * from a shorter one the other way round, so this looks for one that is close to that length, or
 * should be beyond it at rest.
 */
public final class LinkReach {
  /** A link is close to the limit if this much longer it would be beyond it. */
  private static final double MARGIN = 1.25;

  /**
   * Large sets are looked at only now and then, since a link needs many steps to cross the margin.
   */
  private static final int LINKS_PER_RUN = 64;

  private static final int LONGEST_PAUSE = 32;

  private final WorldState state;
  private final StageSpec spec;
  private final LinkArms links;
  private long pause;

  public LinkReach(WorldState state, StageSpec spec, String set) {
    this.state = state;
    this.spec = spec;
    links = new LinkArms(state, set, spec.kind().linkSize());
  }

  /** Call it on every rank, whenever the stage runs. */
  public void check() {
    double sure = LinkArms.surelyShortest(state.box());
    if (pause-- > 0 || sure == Double.POSITIVE_INFINITY || !links.update()) {
      return;
    }
    LinkSet set = links.set();
    pause = Math.min(set.size() / LINKS_PER_RUN, LONGEST_PAUSE);
    if (state.communicator.any(anyTooLong(set.column(0), sure))) {
      pause = Long.MAX_VALUE;
      // It names no link, so that it is said once however often the world is measured.
      state.warnings.warnOnce(
          spec.place(),
          "a link of '%s' is close to half the wrapped box or longer, so stage '%s' may take it the wrong way round; use a larger box"
              .formatted(spec.links(), spec.name()));
    }
  }

  private boolean anyTooLong(double[] rests, double sure) {
    for (double[][] arm : links.arms) {
      for (int link = 0; link < links.count; link++) {
        double x = arm[0][link];
        double y = arm[1][link];
        double z = arm[2][link];
        double squared = x * x + y * y + z * z;
        double rest = links.size == 2 ? rests[(int) links.places[link]] : 0;
        double reach = Math.max(MARGIN * MARGIN * squared, rest * rest);
        if (reach > sure && squared > 0) {
          double scale = Math.sqrt(reach / squared);
          for (int axis = 0; axis < state.box().dimensions(); axis++) {
            if (state.box().imageShift(axis, scale * x, scale * y, scale * z) != 0) {
              return true;
            }
          }
        }
      }
    }
    return false;
  }
}
