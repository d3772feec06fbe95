package dev.mote.viewer;

import dev.mote.api.World;
import java.util.Map;
import java.util.WeakHashMap;

/** Numbers worlds from 1, so that a page can tell a new one from the one that it was showing. */
final class WorldNumbers {
  private final Map<World, Long> numbers = new WeakHashMap<>();
  private long last;

  synchronized long of(World world) {
    return numbers.computeIfAbsent(world, _ -> ++last);
  }
}
