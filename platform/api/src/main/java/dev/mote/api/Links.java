package dev.mote.api;

import java.util.List;
import java.util.Map;

/** A world's named sets of links. A link goes when either of its particles does. */
public interface Links {
  /**
   * Links two particles, in place of any link that they had in this set. The number {@code rest}
   * defaults to their present distance.
   */
  Link link(String set, Particle a, Particle b, Map<String, Double> numbers);

  /** Breaks the link between two particles, and says whether there was one. */
  boolean unlink(String set, Particle a, Particle b);

  /** The names of the sets in which anything was ever linked, oldest first. */
  List<String> linkSets();

  /** The links of a set, oldest first. */
  List<Link> links(String set);

  /**
   * For drawing: the two ends of every link of every set, as places in {@link World#peek}'s arrays.
   */
  int[] linkEnds();
}
