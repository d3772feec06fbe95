package dev.mote.api;

import java.util.Arrays;
import java.util.Locale;

/** What happens at the two faces of the box along one axis. */
public enum Edge {
  /** Particles may leave, and go on interacting outside. */
  OPEN,
  /** The centre is mirrored at the face, and that velocity reversed. */
  WALL,
  /** Periodic. */
  WRAP;

  /** The word that scripts use. */
  public String word() {
    return name().toLowerCase(Locale.ROOT);
  }

  /** The edge with this {@link #word}. */
  public static Edge named(String word) {
    for (Edge edge : values()) {
      if (edge.word().equals(word)) {
        return edge;
      }
    }
    throw Names.unknown("edge", word, Arrays.stream(values()).map(Edge::word).toList());
  }
}
