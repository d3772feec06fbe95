package dev.mote.script;

import dev.mote.api.Engine;
import dev.mote.api.MoteException;
import java.io.PrintStream;
import java.nio.file.Path;

/** Evaluates scripts against one engine. */
public final class ScriptHost implements AutoCloseable {
  private final Engine engine;

  public ScriptHost(Engine engine, PrintStream out) {
    this.engine = engine;
  }

  public void evaluate(Path file) {
    evaluate(file.toString(), "");
  }

  public void evaluate(String name, String text) {
    throw new MoteException("scripts cannot be evaluated yet");
  }

  public void step(long steps) {
    engine.world().orElseThrow().step(steps);
  }

  public void interrupt() {
    engine.interrupt();
  }

  @Override
  public void close() {}
}
