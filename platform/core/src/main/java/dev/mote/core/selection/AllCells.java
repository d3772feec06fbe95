package dev.mote.core.selection;

import dev.mote.api.Field;
import dev.mote.core.grids.GridValues;
import dev.mote.core.model.WorldState;
import dev.mote.core.parallel.Communicator;
import dev.mote.core.parallel.SoleCommunicator;
import dev.mote.core.particles.Buffers;
import dev.mote.kernel.call.Iteration;
import dev.mote.kernel.call.Uniforms;
import java.util.List;
import java.util.stream.IntStream;

/** Every cell of a grid. Each rank visits them all. */
public final class AllCells extends Selection {

  private static final Communicator ALONE = new SoleCommunicator();

  private final String name;
  private final Iteration iteration;
  private double[] numbers = {};

  public AllCells(WorldState state, String name) {
    super(state);
    this.name = name;
    iteration = new Iteration.EachCell(name);
  }

  public GridValues grid() {
    return state.grids.named(name).writable();
  }

  @Override
  public Iteration iteration() {
    return iteration;
  }

  @Override
  public boolean select(Uniforms uniforms) {
    if (numbers.length != buffers().capacity()) {
      numbers = IntStream.rangeClosed(1, buffers().capacity()).asDoubleStream().toArray();
    }
    uniforms.firstId = 1;
    return true;
  }

  @Override
  public int to() {
    return grid().cells.count();
  }

  @Override
  public int rowOf(double id) {
    return (int) id - 1;
  }

  @Override
  public int[] rowsInOrderOfId() {
    return IntStream.range(0, to()).toArray();
  }

  @Override
  public Buffers buffers() {
    return grid().buffers();
  }

  @Override
  public Communicator sharers() {
    return ALONE;
  }

  @Override
  public void bind(double[][] inputs, List<Field> ofNeighbours) {
    inputs[Iteration.EachCell.VALUE] = grid().read();
    inputs[Iteration.EachCell.NUMBER] = numbers;
  }
}
