package dev.mote.core.query;

import dev.mote.core.particles.Particles;
import dev.mote.core.particles.RowWatcher;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * The index of all particles: one tree after a step, and smaller ones for the rows changed by hand
 * since. Trees of like size merge, as the digits of a binary counter carry (Bentley and Saxe), so a
 * script that changes and asks by turns never rebuilds the whole for each change.
 */
final class Forest implements RowWatcher {
  private final Particles particles;
  private final List<Tree> trees = new ArrayList<>();
  private final List<Integer> waiting = new ArrayList<>();

  /**
   * For each changed row: the place of the tree with its true entry. The others are in the first.
   */
  private final Map<Integer, Integer> homes = new HashMap<>();

  private volatile boolean current;

  Forest(Particles particles) {
    this.particles = particles;
  }

  @Override
  public void rowChanged(int row) {
    current = false;
    if (trees.isEmpty()) {
      return;
    }
    if (homes.size() > 64 + particles.count() / 8) {
      allChanged();
    } else if (!Integer.valueOf(-1).equals(homes.put(row, -1))) {
      waiting.add(row);
    }
  }

  @Override
  public void allChanged() {
    current = false;
    trees.clear();
    waiting.clear();
    homes.clear();
  }

  /** The trees, brought up to date. Several threads may ask at once. */
  List<Tree> trees() {
    if (!current) {
      update();
    }
    return trees;
  }

  /** Whether an entry of the tree in a place still tells the truth about its row. */
  boolean holds(int place, int row) {
    return homes.isEmpty() || (row < particles.count() && homes.getOrDefault(row, 0) == place);
  }

  private synchronized void update() {
    if (trees.isEmpty() && particles.count() > 0) {
      int[] rows = new int[particles.count()];
      Arrays.setAll(rows, row -> row);
      trees.add(new Tree(particles, rows));
    } else if (!waiting.isEmpty()) {
      plantWaiting();
    }
    current = true;
  }

  private void plantWaiting() {
    while (trees.size() > 1 && trees.getLast().rows.length <= 2 * waiting.size()) {
      int place = trees.size() - 1;
      IntStream.of(trees.removeLast().rows).filter(row -> holds(place, row)).forEach(waiting::add);
    }
    int[] rows = new int[waiting.size()];
    int length = 0;
    for (int row : waiting) {
      if (row < particles.count()) {
        rows[length++] = row;
      }
      // A row that is gone has no tree, and no longer waits for one.
      homes.put(row, row < particles.count() ? trees.size() : -2);
    }
    waiting.clear();
    if (length > 0) {
      trees.add(new Tree(particles, Arrays.copyOf(rows, length)));
    }
  }
}
