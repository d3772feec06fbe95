package dev.mote.viewer;

import java.util.ArrayDeque;
import java.util.Deque;

/** Measures steps a second over the last second, or over the last step if that took longer. */
final class StepRateMeter {
  private static final long WINDOW_NANOS = 1_000_000_000;

  private record Mark(long step, long nanos) {}

  private final Deque<Mark> marks = new ArrayDeque<>();
  private long world;

  void note(long world, long step, long nanos, boolean running) {
    if (!running || world != this.world) {
      marks.clear();
    }
    this.world = world;
    if (marks.isEmpty() || marks.getLast().step() != step) {
      marks.add(new Mark(step, nanos));
    }
    while (marks.size() > 2 && nanos - marks.getFirst().nanos() > WINDOW_NANOS) {
      marks.removeFirst();
    }
  }

  double rate() {
    if (marks.size() < 2) {
      return 0;
    }
    Mark first = marks.getFirst();
    Mark last = marks.getLast();
    return 1e9 * (double) (last.step() - first.step()) / (double) (last.nanos() - first.nanos());
  }
}
