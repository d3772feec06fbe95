package dev.mote.core.step;

import dev.mote.api.Grid;
import dev.mote.api.MoteException;
import dev.mote.api.Require;
import dev.mote.api.Rule;
import dev.mote.api.Stage;
import dev.mote.core.model.WorldState;
import dev.mote.core.pass.Pass;
import dev.mote.core.selection.AllCells;
import dev.mote.core.stages.DefinedStage;
import dev.mote.kernel.call.Slots;
import java.util.Arrays;

/** The stage {@code eachCell}. */
final class CellStage extends DefinedStage {
  private final AllCells cells;
  private final Pass pass;

  CellStage(Definition definition, WorldState state, Rule rule) {
    super(definition);
    Grid grid = spec.grid();
    if (grid == null || !state.world.grids().contains(grid)) {
      throw new MoteException("eachCell '" + name() + "' needs a grid of this world");
    }
    cells = new AllCells(state, grid.name());
    cells.grid(); // Refuses a route.
    pass = new Pass(cells, spec, rule);
  }

  @Override
  protected void doRun() {
    pass.run();
    cells.grid().replace(pass.outputs.take(Slots.ENERGY));
    pass.reports.deliver();
  }

  @Override
  protected Stage.Runs doCompile() {
    return pass.runs();
  }

  @Override
  protected String subject(long id) {
    return "in the cell at "
        + Arrays.stream(cells.grid().cells.center((int) id - 1)).mapToObj(Require::text).toList();
  }
}
