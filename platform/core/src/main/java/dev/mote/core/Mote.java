package dev.mote.core;

import dev.mote.api.Engine;
import dev.mote.api.MoteException;
import dev.mote.core.domain.Decomposition;
import dev.mote.core.domain.SingleProcess;
import dev.mote.core.engine.CoreEngine;
import dev.mote.core.parallel.Ranks;
import java.util.ServiceLoader;

/** Where a program that embeds mote begins. */
public final class Mote {
  private Mote() {}

  /** An engine with the default settings. Close it to end its threads. */
  public static Engine engine() {
    return engine(Engine.Settings.defaults());
  }

  public static Engine engine(Engine.Settings settings) {
    return new CoreEngine(settings, new SingleProcess());
  }

  /**
   * One of several engines that share each world. All must be given the same calls. It needs the
   * jar {@code mote-cluster}.
   */
  public static Engine engine(Engine.Settings settings, Ranks ranks) {
    if (ranks == null || ranks.size() == 1) {
      return engine(settings);
    }
    Decomposition.Provider cluster =
        ServiceLoader.load(Decomposition.Provider.class, Mote.class.getClassLoader())
            .findFirst()
            .orElseThrow(
                () -> new MoteException("several ranks need mote-cluster on the class path"));
    return new CoreEngine(settings, cluster.among(ranks));
  }
}
