package dev.mote.core.step;

import dev.mote.api.Columns;
import dev.mote.api.Stage;
import dev.mote.core.model.WorldState;
import dev.mote.core.stages.DefinedStage;
import java.util.function.Consumer;

/** A stage whose body is plain Java that works on whole columns. */
final class ColumnStage extends DefinedStage {
  private final ColumnAccess columns;
  private final Consumer<Columns> body;

  ColumnStage(Definition definition, WorldState state, Forces forces, Consumer<Columns> body) {
    super(definition);
    this.body = body;
    columns = new ColumnAccess(state, forces, spec.kind(), definition.owner());
  }

  @Override
  protected void doRun() {
    if (columns.particles.rows.total() > 0) {
      columns.lend();
      try (var _ = columns.state.guard.freeze()) {
        body.accept(columns);
      }
      columns.checkWritten();
    }
  }

  @Override
  protected Stage.Runs doCompile() {
    return Stage.Runs.JAVA;
  }

  @Override
  public DefinedStage on(WorldState snapshot) {
    return new ColumnStage(definition, snapshot, columns.forces, body);
  }
}
