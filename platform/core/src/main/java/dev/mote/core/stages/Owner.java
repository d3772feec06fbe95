package dev.mote.core.stages;

import dev.mote.api.MoteException;
import dev.mote.core.parallel.ContextLoader;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One use of a plugin's behaviour, to which the stages that it defined belong. */
public final class Owner {
  private final String plugin;
  private final String behaviour;
  boolean hasDefined;

  public Owner(String plugin, String behaviour) {
    this.plugin = plugin;
    this.behaviour = behaviour;
  }

  public String plugin() {
    return plugin;
  }

  public String behaviour() {
    return behaviour;
  }

  /** Whether it ever defined a stage. */
  public boolean hasDefined() {
    return hasDefined;
  }

  /**
   * Runs code that calls one of the plugin's objects, with that object's class loader as the
   * context, and turns a fault of its own into an error that names it.
   */
  public <T extends @Nullable Object> T guard(Object called, Supplier<T> code) {
    try {
      return ContextLoader.call(called.getClass().getClassLoader(), code);
    } catch (MoteException refusal) {
      throw refusal;
    } catch (RuntimeException | LinkageError | AssertionError | StackOverflowError fault) {
      throw new MoteException(this + " failed: " + fault, null, fault);
    }
  }

  @Override
  public String toString() {
    return "the behaviour '" + behaviour + "' of the plugin '" + plugin + "'";
  }
}
