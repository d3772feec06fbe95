package dev.mote.core.world;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.stream.IntStream;

/**
 * A world's names for types once a frame has added its own.
 *
 * @param types the world's type for each of the frame's
 */
record Species(List<String> names, List<Integer> types) {
  /** Several types may share a name, as kinds of carbon do; they are matched in order. */
  static Species merge(List<String> known, List<String> arriving) {
    Map<String, Queue<Integer>> unmatched = new HashMap<>();
    for (int type = 0; type < known.size(); type++) {
      unmatched.computeIfAbsent(known.get(type), _ -> new ArrayDeque<>()).add(type);
    }
    List<String> names = new ArrayList<>(known);
    List<Integer> types = new ArrayList<>();
    for (String name : arriving) {
      Queue<Integer> matches = unmatched.get(name);
      if (matches != null && !matches.isEmpty()) {
        types.add(matches.remove());
      } else {
        types.add(names.size());
        names.add(name);
      }
    }
    return new Species(List.copyOf(names), types);
  }

  boolean keepsNumbers() {
    return IntStream.range(0, types.size()).allMatch(type -> types.get(type) == type);
  }

  /** A frame's column of types, as the world numbers them. */
  double[] translate(double[] column) {
    return Arrays.stream(column)
        .map(type ->
            type >= 0 && type < types.size() && type == (int) type ? types.get((int) type) : type)
        .toArray();
  }
}
