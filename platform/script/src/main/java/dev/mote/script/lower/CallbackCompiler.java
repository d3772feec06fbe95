package dev.mote.script.lower;

import dev.mote.api.World;
import dev.mote.api.expr.Formula;
import dev.mote.api.expr.NotCompilable;
import dev.mote.script.graal.ContextInspector;
import dev.mote.script.graal.JsFunction;
import dev.mote.script.graal.VariableHashes;
import dev.mote.script.lower.outer.DirectMembers;
import dev.mote.script.lower.outer.OuterEditor;
import java.util.function.BiConsumer;
import java.util.function.Function;
import org.graalvm.polyglot.Context;
import org.graalvm.polyglot.Value;
import org.graalvm.polyglot.proxy.Proxy;
import org.jspecify.annotations.Nullable;

/** Turns the functions of one JavaScript context into formulas. */
public final class CallbackCompiler {
  private final ContextInspector inspector;
  private final BiConsumer<World, Runnable> onFailure;

  /**
   * {@code meaning} gives the live particle, {@link DirectMembers} or {@link Intrinsic} of a proxy,
   * and {@code onFailure} takes what undoes a change to an outer value.
   */
  public CallbackCompiler(
      Context context,
      Function<Proxy, @Nullable Object> meaning,
      BiConsumer<World, Runnable> onFailure) {
    this.onFailure = onFailure;
    this.inspector = new ContextInspector(context, StandardFunctions.names(), meaning);
  }

  /** For the script's variables as they are now. */
  public VariableHashes variableHashes() {
    return new VariableHashes(inspector);
  }

  /**
   * The formula of a callback, whose parameters follow the kind of stage. Building it throws {@link
   * NotCompilable} outside the subset. Use it only on the thread that may use the context.
   */
  public Formula formula(Value function) {
    Object callback = inspector.unwrap(function);
    Object kind = inspector.classify(callback);
    return code -> {
      if (!(kind instanceof JsFunction || kind instanceof Intrinsic)) {
        throw new NotCompilable("it is a built-in function or a proxy", null);
      }
      inspector.context().enter();
      try {
        World world = code.world();
        OuterEditor editor =
            new OuterEditor(inspector.context(), undo -> onFailure.accept(world, undo));
        new Translation(code, inspector, editor, callback).run();
      } finally {
        inspector.context().leave();
      }
    };
  }
}
