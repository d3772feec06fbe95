package dev.mote.core;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mote.api.Box;
import dev.mote.api.Clusters;
import dev.mote.api.Edge;
import dev.mote.api.Particle;
import dev.mote.api.World;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ClustersTest {
  @RegisterExtension final Worlds worlds = new Worlds();

  /** The ranges lie below, near and above the threshold of percolation. */
  @ParameterizedTest
  @CsvSource({"WRAP, 0.3", "WRAP, 0.58", "WALL, 0.58", "OPEN, 1"})
  void theyAreWhatAFloodFinds(Edge edge, double range) {
    World world = worlds.crowd(3, 5000, edge);
    world.particles().stream().filter(p -> p.id() % 37 == 0).forEach(Particle::remove);
    String before = world.hash();
    Clusters found = world.clusters(range);

    List<List<Integer>> groups = flood(world, range);
    groups.sort(Comparator.comparingInt(group -> -group.size()));
    int[] labels = new int[(int) world.count()];
    for (int label = 0; label < groups.size(); label++) {
      for (int place : groups.get(label)) {
        labels[place] = label;
      }
    }
    assertThat(found.sizes()).isEqualTo(groups.stream().mapToInt(List::size).toArray());
    assertThat(found.labels()).isEqualTo(labels);
    assertThat(world.hash()).isEqualTo(before);
  }

  private static List<List<Integer>> flood(World world, double range) {
    double[][] points = Worlds.positions(world);
    Box box = world.box();
    boolean[] reached = new boolean[points.length];
    List<List<Integer>> groups = new ArrayList<>();
    for (int first = 0; first < points.length; first++) {
      if (reached[first]) {
        continue;
      }
      reached[first] = true;
      List<Integer> group = new ArrayList<>(List.of(first));
      for (int i = 0; i < group.size(); i++) {
        double[] here = points[group.get(i)];
        for (int other = first; other < points.length; other++) {
          double dx = Math.abs(here[0] - points[other][0]);
          boolean near = dx < range || dx > box.size(0) - range;
          if (near && !reached[other] && box.distance(here, points[other]) < range) {
            reached[other] = true;
            group.add(other);
          }
        }
      }
      groups.add(group);
    }
    return groups;
  }

  @Test
  void anEmptyWorldHasNoneAndABadRangeIsRefused() {
    World world = worlds.crowd(1, 0, Edge.WRAP);
    assertThat(world.clusters(1).count()).isZero();
    assertThatThrownBy(() -> world.clusters(Double.NaN)).hasMessageContaining("range");
  }
}
