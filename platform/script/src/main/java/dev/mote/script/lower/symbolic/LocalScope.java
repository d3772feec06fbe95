package dev.mote.script.lower.symbolic;

import dev.mote.script.graal.FunctionSource;
import dev.mote.script.graal.JsFunction;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The variables of one block, within those of the blocks and inlined functions around it. */
public final class LocalScope {
  /**
   * One inlined call.
   *
   * @param origin the outer function whose text this is part of, and whose closure it sees
   * @param self holds {@code this}
   * @param end where {@code return} jumps to
   */
  public record Call(
      FunctionSource source,
      JsFunction origin,
      List<Symbolic> arguments,
      LocalSlot self,
      JumpTarget end) {}

  private final @Nullable LocalScope parent;
  private final Call call;
  private final Map<String, LocalSlot> slots = new LinkedHashMap<>();

  public LocalScope(@Nullable LocalScope parent, Call call) {
    this.parent = parent;
    this.call = call;
  }

  public Call call() {
    return call;
  }

  public LocalScope inner() {
    return new LocalScope(this, call);
  }

  /** This block's own variables. */
  public Map<String, LocalSlot> slots() {
    return slots;
  }

  /** The variable of this name, or null if it is an outer one. */
  public @Nullable LocalSlot find(String name) {
    LocalSlot slot = slots.get(name);
    return slot != null || parent == null ? slot : parent.find(name);
  }
}
