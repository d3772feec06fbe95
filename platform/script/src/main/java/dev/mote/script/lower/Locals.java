package dev.mote.script.lower;

import com.oracle.truffle.js.runtime.builtins.JSFunctionObject;
import dev.mote.script.lower.Flow.Target;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The variables of one block, within those of the blocks and inlined functions around it. */
final class Locals {
  /**
   * One inlined call.
   *
   * @param origin the outer function whose text this is part of, and whose closure it sees
   * @param self holds {@code this}
   * @param end where {@code return} jumps to
   */
  record Call(
      Routine routine, JSFunctionObject origin, List<Term> arguments, Cell self, Target end) {}

  private final @Nullable Locals parent;
  private final Call call;
  private final Map<String, Cell> cells = new LinkedHashMap<>();

  Locals(@Nullable Locals parent, Call call) {
    this.parent = parent;
    this.call = call;
  }

  Call call() {
    return call;
  }

  Locals inner() {
    return new Locals(this, call);
  }

  /** This block's own variables. */
  Map<String, Cell> cells() {
    return cells;
  }

  /** The variable of this name, or null if it is an outer one. */
  @Nullable Cell find(String name) {
    Cell cell = cells.get(name);
    return cell != null || parent == null ? cell : parent.find(name);
  }
}
