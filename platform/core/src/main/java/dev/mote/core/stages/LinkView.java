package dev.mote.core.stages;

import dev.mote.api.Field;
import dev.mote.api.Link;
import dev.mote.api.Names;
import dev.mote.api.StageKind;
import dev.mote.kernel.call.Iteration;
import dev.mote.kernel.call.Workspace;
import java.util.List;

/** The link between p and q, as a callback sees it. */
record LinkView(Pass pass, Workspace workspace, View a, View b) implements Link {
  private Iteration.Listed slots() {
    return (Iteration.Listed) pass.pairing;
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
    return pass.inputs.arrays[slots().numberSlot(number)][b.row];
  }

  @Override
  public void set(String name, double value) {
    throw StageKind.readOnly("the link", "write " + name);
  }

  /** Reports it as a kernel does: p's id, a call's number, and the link's place. */
  @Override
  public void remove() {
    a.kind.checkUnlink();
    workspace.append(a.get(Field.ID));
    workspace.append(0);
    workspace.append(pass.inputs.arrays[slots().linkSlot()][b.row]);
  }

  @Override
  public boolean alive() {
    return true;
  }
}
