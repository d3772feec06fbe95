package dev.mote.api;

import java.util.List;
import java.util.Map;

/**
 * A world's named sets of links. A set holds links of one size: two, three or four ends. A link
 * goes when any of its particles does.
 */
public interface Links {
  /**
   * Links two particles, in place of any link that they had in this set. The number {@code rest}
   * defaults to their present distance.
   */
  Link link(String set, Particle a, Particle b, Map<String, Double> numbers);

  /**
   * Links two, three or four particles, in place of any link of this set with the same ends, in
   * this order or the reverse. The number {@code rest} defaults to their present distance, angle or
   * dihedral angle.
   */
  Link link(String set, List<Particle> ends, Map<String, Double> numbers);

  /** Breaks the link between two particles, and says whether there was one. */
  boolean unlink(String set, Particle a, Particle b);

  /** Breaks the links with these ends, in this order or the reverse, and says if there were any. */
  boolean unlink(String set, List<Particle> ends);

  /** How many ends the links of a set have. It is 2 if nothing was ever linked there. */
  int linkSize(String set);

  /** The names of the sets in which anything was ever linked, oldest first. */
  List<String> linkSets();

  /** The links of a set, oldest first. */
  List<Link> links(String set);

  /**
   * For drawing: the two ends of every link of two particles, as places in {@link World#peek}'s
   * arrays.
   */
  int[] linkEnds();
}
