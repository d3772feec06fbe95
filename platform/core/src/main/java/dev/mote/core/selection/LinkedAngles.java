package dev.mote.core.selection;

import dev.mote.api.Field;
import dev.mote.core.model.WorldState;
import dev.mote.core.parallel.Workers;
import dev.mote.core.particles.Buffers;
import dev.mote.core.topology.LinkSet;
import dev.mote.kernel.call.Iteration;
import dev.mote.kernel.call.Slots;
import dev.mote.kernel.call.Uniforms;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The links of three or four in one set, each of which is a row. Every rank that has an end of a
 * link works the link out, and keeps the forces on its own particles.
 */
final class LinkedAngles extends Selection implements Workers.Task {
  private final LinkArms links;
  private Iteration.EachLink iteration;
  private final double[][] forces = new double[3][0];
  private double[][] tensions = {};

  LinkedAngles(WorldState state, String set, int size) {
    super(state);
    links = new LinkArms(state, set, size);
    iteration = new Iteration.EachLink(size, List.of(), number -> links.set().column(number));
  }

  @Override
  public Iteration iteration() {
    List<String> numbers = links.set().names();
    if (!iteration.numbers().equals(numbers)) {
      iteration = new Iteration.EachLink(links.size, numbers, iteration.columns());
    }
    return iteration;
  }

  @Override
  public boolean select(Uniforms uniforms) {
    return links.update();
  }

  @Override
  public int to() {
    return links.count;
  }

  @Override
  public int rowOf(double id) {
    return Arrays.binarySearch(links.numbers, 0, links.count, id);
  }

  @Override
  public String subject(long id) {
    LinkSet set = links.set();
    return IntStream.range(0, set.size())
        .filter(set::alive)
        .skip(id - 1)
        .mapToObj(link -> "on the link of " + set.key(link).particles())
        .findFirst()
        .orElse("on a link");
  }

  @Override
  public int[] rowsInOrderOfId() {
    return IntStream.range(0, to()).toArray();
  }

  @Override
  public Buffers buffers() {
    return links.buffers;
  }

  @Override
  public void bind(double[][] inputs, List<Field> ofNeighbours) {
    inputs[Iteration.EachLink.NUMBER] = links.numbers;
    inputs[Iteration.EachLink.PLACE] = links.places;
    inputs[Iteration.EachLink.COUNTS] = links.counts;
    for (int arm = 0; arm < links.arms.length; arm++) {
      for (int axis = 0; axis < 3; axis++) {
        inputs[Slots.arm(arm, axis)] = links.arms[arm][axis];
      }
    }
  }

  /**
   * Adds the arms' tensions to the forces, link by link, so that no sum depends on the threads or
   * ranks.
   */
  @Override
  public void spread(double[][] outputs) {
    tensions = outputs;
    int dimensions = state.box().dimensions();
    for (int axis = 0; axis < dimensions; axis++) {
      forces[axis] = state.particles.write(Field.force(axis));
    }
    state.workers.run(dimensions, 1, state.workers.pays(links.count), this);
  }

  @Override
  public void run(int worker, int axis, int nextAxis) {
    double[] force = forces[axis];
    int[] rows = links.rows;
    int size = links.size;
    double[] first = tensions[Slots.arm(0, axis)];
    double[] second = tensions[Slots.arm(1, axis)];
    double[] last = tensions[Slots.arm(size - 2, axis)];
    for (int link = 0; link < links.count; link++) {
      add(force, rows[size * link], first[link]);
      add(force, rows[size * link + 1], second[link] - first[link]);
      if (size == 4) {
        add(force, rows[size * link + 2], last[link] - second[link]);
      }
      add(force, rows[size * link + size - 1], -last[link]);
    }
  }

  private static void add(double[] force, int row, double amount) {
    if (row >= 0) {
      force[row] += amount;
    }
  }
}
