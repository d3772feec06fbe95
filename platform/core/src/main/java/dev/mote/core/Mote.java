package dev.mote.core;

import dev.mote.api.Engine;

/** Where a program that embeds mote begins. */
public final class Mote {
  private Mote() {}

  /** An engine with the default settings. Close it to end its threads. */
  public static Engine engine() {
    return engine(Engine.Settings.defaults());
  }

  public static Engine engine(Engine.Settings settings) {
    return new CoreEngine(settings);
  }
}
