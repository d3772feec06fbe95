package dev.mote.kernel.recording;

import dev.mote.api.Names;
import dev.mote.api.expr.Expr;
import dev.mote.api.expr.LinkExpr;
import dev.mote.kernel.call.EntrySlots;
import dev.mote.kernel.call.Iteration;
import dev.mote.kernel.call.Output;
import dev.mote.kernel.ir.Op;
import java.util.List;

/**
 * The link of a stage over links. A pair's numbers come with the neighbour's; an angle's are looked
 * up.
 */
record RecordedLink(Recorder recorder, Iteration iteration) implements LinkExpr {
  @Override
  public Expr get(String name) {
    if (iteration instanceof Iteration.EachLink links) {
      int number = number(name, links.numbers());
      return recorder
          .table(() -> links.columns().apply(number))
          .at(recorder.value(Op.OWN, Iteration.EachLink.PLACE));
    }
    return recorder.value(
        Op.ENTRY, EntrySlots.number(number(name, ((Iteration.Listed) iteration).numbers())));
  }

  private static int number(String name, List<String> names) {
    if (!names.contains(name)) {
      throw Names.unknown("link number", name, names);
    }
    return names.indexOf(name);
  }

  @Override
  public void remove() {
    recorder.kind().checkUnlink();
    recorder.emit(new Output.BrokenLink(), List.of(recorder.value(Op.ENTRY, EntrySlots.TAG)));
  }
}
