package dev.mote.core.pass;

import dev.mote.core.model.Reporter;
import dev.mote.core.parallel.Workers;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Calls the callback of a {@link Pass}: a script's on one thread and in order of id, and plain Java
 * on all.
 */
final class CallbackRunner implements Workers.Task {
  private final Pass pass;
  private final Visitor[] visitors;

  CallbackRunner(Pass pass) {
    this.pass = pass;
    visitors =
        new Visitor
            [pass.rule.callback == null ? 0 : pass.rule.scripted ? 1 : pass.workspaces.length];
    Arrays.setAll(visitors, worker -> new Visitor(pass, pass.workspaces[worker]));
  }

  void visitAll() {
    visit(pass.rule.scripted ? pass.selection.rowsInOrderOfId() : null);
  }

  /** Visits some rows in order, or with null all rows on all threads. */
  void visit(int @Nullable [] rows) {
    pass.inputs.readAll();
    pass.clear();
    for (Visitor visitor : visitors) {
      visitor.start();
    }
    pass.state.communicator.setApart(true);
    Reporter outer = pass.state.reporter.get();
    pass.state.reporter.set(visitors[0]);
    try {
      if (rows == null) {
        pass.share(this);
      }
      for (int i = 0; rows != null && i < rows.length; i++) {
        visitors[0].visit(rows[i]);
      }
    } finally {
      pass.state.reporter.set(outer);
      pass.state.communicator.setApart(false);
    }
  }

  @Override
  public void run(int worker, int begin, int end) {
    pass.state.reporter.set(visitors[worker]);
    try {
      for (int row = Math.max(pass.selection.from(), pass.firstChunk() + begin);
          row < pass.firstChunk() + end;
          row++) {
        visitors[worker].visit(row);
      }
    } finally {
      pass.state.reporter.set(null);
    }
  }
}
