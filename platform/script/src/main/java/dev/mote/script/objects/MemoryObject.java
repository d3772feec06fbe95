package dev.mote.script.objects;

import dev.mote.api.MoteException;
import dev.mote.api.PairMemory;
import dev.mote.script.interop.EngineObject;
import dev.mote.script.interop.JsValues;
import dev.mote.script.interop.ScriptErrors;
import java.util.List;
import org.graalvm.polyglot.Value;
import org.jspecify.annotations.Nullable;

/** What p keeps about q, as the fourth argument of one call. The caller must {@link #expire} it. */
public final class MemoryObject extends EngineObject {
  private final PairMemory memory;

  public MemoryObject(ScriptErrors errors, PairMemory memory) {
    super(errors);
    this.memory = memory;
  }

  private PairMemory memory() {
    if (expired()) {
      throw new MoteException("a pair's memory is valid only during its call");
    }
    return memory;
  }

  @Override
  protected List<String> keys() {
    return memory().names();
  }

  @Override
  protected boolean has(String key) {
    return !expired() && keys().contains(key);
  }

  @Override
  protected Object read(String key) {
    return memory().get(key);
  }

  @Override
  protected void write(String key, Value value) {
    memory().set(key, JsValues.fieldValue(key, value));
  }

  @Override
  protected @Nullable String summary() {
    return expired() ? "[Memory: gone]" : null;
  }
}
