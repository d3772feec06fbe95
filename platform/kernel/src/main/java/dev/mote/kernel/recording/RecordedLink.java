package dev.mote.kernel.recording;

import dev.mote.api.Names;
import dev.mote.api.expr.Expr;
import dev.mote.api.expr.LinkExpr;
import dev.mote.kernel.call.EntrySlots;
import dev.mote.kernel.call.Iteration;
import dev.mote.kernel.call.Output;
import dev.mote.kernel.ir.Op;
import java.util.List;

/** The link of a stage over links, whose numbers come with the neighbour's. */
record RecordedLink(Recorder recorder, Iteration.Listed listed) implements LinkExpr {
  @Override
  public Expr get(String name) {
    if (!listed.numbers().contains(name)) {
      throw Names.unknown("link number", name, listed.numbers());
    }
    return recorder.value(Op.ENTRY, EntrySlots.number(listed.numbers().indexOf(name)));
  }

  @Override
  public void remove() {
    recorder.kind().checkUnlink();
    recorder.emit(new Output.BrokenLink(), List.of(recorder.value(Op.ENTRY, EntrySlots.TAG)));
  }
}
