package dev.mote.script;

import dev.mote.api.Checkpoint;
import java.util.HashSet;
import java.util.Set;
import org.graalvm.polyglot.PolyglotException;
import org.graalvm.polyglot.Value;
import org.graalvm.polyglot.proxy.ProxyExecutable;
import org.jspecify.annotations.Nullable;

/**
 * The global {@code state} in checkpoints. It does not pass the {@link Gate}, since the checkpoint
 * that follows Ctrl-C must not itself be interrupted.
 */
final class StateCargo implements Checkpoint.Cargo {
  private final Session session;
  private final Set<String> warned = new HashSet<>();
  private @Nullable Value code;

  StateCargo(Session session) {
    this.session = session;
  }

  private Value code() {
    if (code == null) {
      ProxyExecutable isLive = values -> values[0].isProxyObject();
      code = session.prelude().load("cargo.js", isLive);
    }
    return code;
  }

  @Override
  public String pack() {
    try {
      Value packed = code().invokeMember("pack", session.prelude().call("state"));
      Value foreign = packed.getMember("foreign");
      if (foreign.getArraySize() > 0 && warned.add(foreign.getArrayElement(0).asString())) {
        session
            .engine()
            .settings()
            .warnings()
            .accept(
                foreign.getArrayElement(0).asString()
                    + " is not plain JSON, so checkpoints leave it out");
      }
      return packed.getMember("text").asString();
    } catch (PolyglotException thrown) {
      throw session.errors().translate(thrown);
    }
  }

  @Override
  public Runnable unpack(String text) {
    try {
      Value merge = code().invokeMember("unpack", text);
      return () -> {
        session.prelude().call("setState", merge.execute(session.prelude().call("state")));
        session.state().forgetSnapshot();
      };
    } catch (PolyglotException thrown) {
      throw thrown.isInterrupted()
          ? Interrupter.interruption()
          : Checkpoint.damaged("cargo.state", "is not a state");
    }
  }
}
