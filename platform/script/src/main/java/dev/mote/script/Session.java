package dev.mote.script;

import dev.mote.api.Engine;
import dev.mote.api.MoteException;
import dev.mote.api.World;
import java.util.Optional;
import org.graalvm.polyglot.Context;
import org.jspecify.annotations.Nullable;

/** The parts that all globals share: one engine, and one JavaScript context with its helpers. */
final class Session {
  private final Engine engine;
  private final Context context;
  private final Prelude prelude;
  private final Scripts scripts;
  private final Formatter formatter;
  private final Errors errors;
  private final ScriptState state;
  private final Handles handles;
  private final Callbacks callbacks;
  private final Revisions revisions = new Revisions(this);
  private final VariableWatch variables = new VariableWatch(this);
  private final Gate gate;
  private boolean worldBarred;
  private ScriptHost.@Nullable Stepping stepping;

  Session(Engine engine, Context context, Interrupter interrupter) {
    this.engine = engine;
    this.context = context;
    prelude = new Prelude(context);
    Places places = new Places(prelude);
    scripts = new Scripts(context, places);
    formatter = new Formatter(prelude);
    errors = new Errors(context, prelude, places, formatter, interrupter);
    state = new ScriptState(prelude);
    handles = new Handles(errors, revisions::skipping);
    callbacks = new Callbacks(context, errors, state);
    gate = new Gate(this, interrupter);
  }

  /** The present world, for a call that cannot do without one. */
  World world() {
    requireWorldAllowed();
    Optional<World> world = engine.world();
    if (world.isEmpty()) {
      throw new MoteException("there is no world yet: call world({ size: [width, height] }) first");
    }
    return world.get();
  }

  /** Runs the top level of a behaviour's file, whose stages would belong to no plugin. */
  void withoutWorld(Runnable code) {
    worldBarred = true;
    try {
      code.run();
    } finally {
      worldBarred = false;
    }
  }

  void requireWorldAllowed() {
    if (worldBarred) {
      throw new MoteException("a behaviour can use the world only from its apply function");
    }
  }

  void step(long steps) {
    if (revisions.skipping()) {
      return;
    }
    World world = world();
    if (!world.stepping()) {
      state.forgetSnapshot();
    }
    world.step(steps);
  }

  /** The steps that a script asks for itself. */
  void stepForScript(long steps) {
    if (stepping == null || revisions.skipping()) {
      step(steps);
    } else {
      // This refuses a call from inside a stage.
      step(0);
      stepping.take(world(), steps, () -> step(1));
    }
  }

  void stepWith(ScriptHost.@Nullable Stepping stepping) {
    this.stepping = stepping;
  }

  Gate gate() {
    return gate;
  }

  Revisions revisions() {
    return revisions;
  }

  VariableWatch variables() {
    return variables;
  }

  Engine engine() {
    return engine;
  }

  Context context() {
    return context;
  }

  Prelude prelude() {
    return prelude;
  }

  Scripts scripts() {
    return scripts;
  }

  Formatter formatter() {
    return formatter;
  }

  Errors errors() {
    return errors;
  }

  ScriptState state() {
    return state;
  }

  Handles handles() {
    return handles;
  }

  Callbacks callbacks() {
    return callbacks;
  }
}
