package dev.mote.core.pass;

import dev.mote.api.Field;
import dev.mote.api.Link;
import dev.mote.api.Names;
import dev.mote.api.StageKind;
import dev.mote.kernel.call.EntrySlots;
import dev.mote.kernel.call.Iteration;
import dev.mote.kernel.call.Output;
import dev.mote.kernel.call.Workspace;
import java.util.List;

/** The link between p and q, as a callback sees it. */
record LinkView(Pass pass, Workspace workspace, ParticleView a, NeighbourView b) implements Link {
  private static final Output BROKEN = new Output.BrokenLink();

  private Iteration.Listed slots() {
    return (Iteration.Listed) pass.rule.iteration;
  }

  @Override
  public List<String> names() {
    return slots().numbers();
  }

  @Override
  public double get(String name) {
    int number = names().indexOf(name);
    if (number < 0) {
      throw Names.unknown("link number", name, names());
    }
    return b.ofEntry(EntrySlots.number(number));
  }

  @Override
  public void set(String name, double value) {
    throw StageKind.readOnly("the link", "write " + name);
  }

  @Override
  public void remove() {
    a.kind.checkUnlink();
    workspace.emitted.begin(BROKEN, a.get(Field.ID));
    workspace.emitted.append(b.ofEntry(EntrySlots.TAG));
  }

  @Override
  public boolean alive() {
    return true;
  }
}
