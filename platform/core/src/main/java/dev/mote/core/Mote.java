package dev.mote.core;

import dev.mote.api.Engine;
import dev.mote.core.parallel.Crew;
import dev.mote.core.parallel.Ranks;

/** Where a program that embeds mote begins. */
public final class Mote {
  private Mote() {}

  /** An engine with the default settings. Close it to end its threads. */
  public static Engine engine() {
    return engine(Engine.Settings.defaults());
  }

  public static Engine engine(Engine.Settings settings) {
    return new CoreEngine(settings, new Crew(null));
  }

  /** One of several engines that share each world. All must be given the same calls. */
  public static Engine engine(Engine.Settings settings, Ranks ranks) {
    return new CoreEngine(settings, new Crew(ranks));
  }
}
